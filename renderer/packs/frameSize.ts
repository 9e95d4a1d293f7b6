import type { Size } from '#shared/base/geometry'
import { InputError, isError } from '#shared/base/problems'
import { sliceByGrid } from '#shared/imaging/slicing/slicing'
import { slicesFrom } from '#shared/sprite/arrangement'
import { starterAnimation } from '#shared/sprite/create'
import { isFrameFolder, setStripCell, slicesOfAnimations } from '#shared/sprite/edits/regroup'
import { reslice } from '#shared/sprite/edits/slices'
import { hasFrameMetadata } from '#shared/sprite/fields'
import { slicesShownBy } from '#shared/sprite/lookup'
import type { Animation, AnimationId, SheetSource, Source, Sprite } from '#shared/sprite/model'
import { call } from '../bridge/call'
import { readImage } from '../canvas/images'
import type { Draft } from './drafts'

/** The sheets and folders behind these animations. Other sources say for themselves what their frames are. */
export function recuttableSources(sprite: Sprite, ids: AnimationId[]): Source[] {
  const shown = new Set(slicesOfAnimations(sprite, ids).map(({ source }) => source))
  return sprite.sources.filter(
    (source) => shown.has(source.id) && (source.kind === 'sheet' || isFrameFolder(sprite, source)),
  )
}

/** Cuts the images of these animations again. Without a `cell`, each is one frame. */
export async function withFrameSize(
  { name, content }: Draft,
  ids: AnimationId[],
  cell: Size | undefined,
): Promise<Sprite> {
  const sources = recuttableSources(content, ids)
  let sprite = setStripCell(content, ids, cell)
  for (const source of sources) if (source.kind === 'sheet') sprite = await recutSheet(sprite, source, cell)
  if (sources.every(({ kind }) => kind === 'sheet')) return sprite

  const files = new Set(slicesOfAnimations(content, ids).map(({ picture }) => picture.file))
  const refreshed = await call('refresh', { document: { name, file: null, content: sprite } })
  const failure = refreshed.problems.find((problem) => isError(problem) && files.has(problem.file))
  if (failure) throw InputError.from(failure)
  const result = refreshed.content?.kind === 'sprite' ? refreshed.content : sprite
  const uncut = cell && result.slices.find(({ picture }) => files.has(picture.file) && !picture.rect)
  if (uncut) throw new InputError(uncut.picture.file, 'packs.cellTooLarge', { ...cell })
  return result
}

async function recutSheet(sprite: Sprite, source: SheetSource, cell: Size | undefined): Promise<Sprite> {
  const image = await readImage({ file: source.path })
  const { width, height } = cell ?? image
  const none = { x: 0, y: 0 }
  const slicing = sliceByGrid(image, { width, height, margin: none, spacing: none }, source.colorKey)
  if (slicing.frames.length === 0) throw new InputError(source.path, 'packs.cellTooLarge', { width, height })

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
