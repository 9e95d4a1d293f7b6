import { InputError, isError } from '#shared/base/problems'
import { plainGrid, type Grid } from '#shared/imaging/grid'
import { sliceByGrid } from '#shared/imaging/slicing/slicing'
import { slicesFrom } from '#shared/sprite/arrangement'
import { starterAnimation } from '#shared/sprite/create'
import { isFrameFolder, slicesOfAnimations, takeAnimations } from '#shared/sprite/edits/regroup'
import { reslice } from '#shared/sprite/edits/slices'
import { changeStripGrids, gridBehind, type GridChange } from '#shared/sprite/edits/stripGrids'
import { hasFrameMetadata } from '#shared/sprite/fields'
import { slicesShownBy } from '#shared/sprite/lookup'
import type { Animation, AnimationId, SheetSource, Source, Sprite } from '#shared/sprite/model'
import { call } from '../bridge/call'
import { readPicture } from '../canvas/images'
import { draftOf, type Choice, type SpriteDraft } from './drafts'

/** The sheets and folders behind these animations. Other sources say for themselves what their frames are. */
export function recuttableSources(sprite: Sprite, ids: AnimationId[]): Source[] {
  const shown = new Set(slicesOfAnimations(sprite, ids).map(({ source }) => source))
  return sprite.sources.filter(
    (source) => shown.has(source.id) && (source.kind === 'sheet' || isFrameFolder(sprite, source)),
  )
}

/** Cuts the images of these animations again. */
export async function withGridChanged(
  { name, content }: SpriteDraft,
  ids: AnimationId[],
  change: GridChange,
): Promise<Sprite> {
  const sources = recuttableSources(content, ids)
  let sprite = changeStripGrids(content, ids, change)
  for (const source of sources) if (source.kind === 'sheet') sprite = await resliceSource(sprite, source, change)
  if (sources.every(({ kind }) => kind === 'sheet')) return sprite

  const files = new Set(slicesOfAnimations(content, ids).map(({ picture }) => picture.file))
  const refreshed = await call('refresh', { document: { name, file: null, content: sprite } })
  const failure = refreshed.problems.find((problem) => isError(problem) && files.has(problem.file))
  if (failure) throw InputError.from(failure)
  const result = refreshed.content?.kind === 'sprite' ? refreshed.content : sprite
  const uncut = change && result.slices.find(({ picture }) => files.has(picture.file) && !picture.rect)
  if (uncut) throw givesNoFrames(uncut.picture.file, gridBehind(result, uncut))
  return result
}

/** Takes these pictures out of their sprites, and makes of each the sprite that it gives when opened by itself. */
export async function asSheets(
  drafts: SpriteDraft[],
  choice: Choice,
): Promise<{ rests: SpriteDraft[]; sheets: SpriteDraft[] }> {
  const rests = drafts.flatMap((draft) => {
    const ids = choice.get(draft.id)
    const content = ids ? takeAnimations(draft.content, ids).rest : draft.content
    return content ? { ...draft, content } : []
  })
  const sheets: SpriteDraft[] = []
  for (const { id, content } of drafts)
    for (const { picture } of slicesOfAnimations(content, choice.get(id) ?? []))
      sheets.push(...(await draftsFrom(picture.file, [...rests, ...sheets])))
  return { rests, sheets }
}

/** The sprites of a file that is opened by itself. */
export async function draftsFrom(file: string, others: SpriteDraft[]): Promise<SpriteDraft[]> {
  const { documents } = await call('importFile', { file })
  return documents.flatMap(({ name, content }) => (content.kind === 'sprite' ? draftOf(name, content, others) : []))
}

async function resliceSource(sprite: Sprite, source: SheetSource, change: GridChange): Promise<Sprite> {
  const image = await readPicture({ file: source.path })
  const [first] = slicesFrom(sprite, source.id)
  const grid = change && first ? { ...gridBehind(sprite, first), ...change } : plainGrid(image)
  const slicing = sliceByGrid(image, grid, source.colorKey)
  if (slicing.frames.length === 0) throw givesNoFrames(source.path, grid)

  const before = slicesFrom(sprite, source.id)
    .map(({ id }) => id)
    .join()
  const listsAll = (animation: Animation): boolean =>
    slicesShownBy(animation).join() === before &&
    animation.notifies.length === 0 &&
    !animation.frames.some(hasFrameMetadata)
  const lists = new Map(
    sprite.animations.filter(listsAll).map(({ id, frames }) => [id, frames[0]?.poses[0]?.direction]),
  )
  const resliced = reslice(sprite, { source, image }, slicing).sprite
  const animations = resliced.animations.map((animation) => {
    if (!lists.has(animation.id)) return animation
    return { ...animation, frames: starterAnimation(slicesFrom(resliced, source.id), lists.get(animation.id)).frames }
  })
  return { ...resliced, animations }
}

function givesNoFrames(file: string, { width, height }: Grid): InputError {
  return new InputError(file, 'packs.cellTooLarge', { width, height })
}
