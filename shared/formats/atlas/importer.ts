import { round } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import { areaOf, type Point, type Size } from '../../base/geometry'
import { compareNaturally, stemOf } from '../../base/names'
import { InputError, warning, type Problem } from '../../base/problems'
import type { FileSlice, Timeline } from '../../codecs/aseprite/file'
import { ImageLoader } from '../../codecs/imageLoader'
import { type Format, type Imported, type Importer } from '../../convert/format'
import { buildSprite, renamingWarnings, sliceFrom, type SliceDraft } from '../../convert/grouping/buildSprite'
import { groupFrames } from '../../convert/grouping/groupFrames'
import type { NamedImage } from '../../convert/grouping/runs'
import { keepGrouping, type LinkOptions } from '../../convert/grouping/known'
import { refuseHugeFrames } from '../../convert/hugeInput'
import { linkedSourceOf } from '../../convert/linkFrames'
import { animationsOf, spritePivotOf } from '../../convert/timeline/animations'
import type { Host } from '../../host/host'
import { cutPicture, type Overlay, type Picture } from '../../imaging/picture'
import { hashImage } from '../../imaging/trim'
import type { NamedDocument } from '../../project/documents'
import { createSprite } from '../../sprite/create'
import type { LinkedSource } from '../../sprite/model'
import { hasTrimmedBackground, spritesIn } from './asepriteSheet'
import {
  IMAGE_EXTENSION,
  withUniqueNames,
  type AtlasFrame,
  type AtlasPage,
  type AtlasTimeline,
  type AtlasFile,
} from './atlas'
import { findImage, isAtlas, readPacks } from './readAtlas'

/** A packer's data file, whose frame names group as folders do. */
export const atlasImporter: Importer = {
  accepts: ({ bytes }) => isAtlas(bytes),

  async import(file, host, { known, sliceNames, colorKey }: LinkOptions) {
    const { path } = file
    const packs = await readPacks(file, host)
    const [first] = packs
    const warnings: Problem[] = []
    const packed = packs.flatMap(({ pages }) => pages.flatMap((page) => page.frames))
    if (packed.length === 0) throw new InputError(path, 'import.atlasEmpty')
    const sprites = spritesIn(
      packs.length > 1 ? { ...first, aseprite: undefined } : first,
      packed,
      warnings,
      sliceNames,
    )
    const frames = sprites.flatMap((sprite) => sprite.frames)
    const sizes = frames.map(({ frame, rect }) => frame ?? rect)
    refuseHugeFrames(sizes, path)
    const cutPages: SliceDraft[][] = []
    for (const pack of packs) {
      // Aseprite's sheet is one page.
      for (const page of pack.aseprite && packs.length === 1 ? [{ ...pack.pages[0], frames }] : pack.pages)
        if (page.frames.length > 0) cutPages.push(await cutPage(page, pack, host, warnings, colorKey ?? undefined))
    }
    const cuts = cutPages.flat()
    if (await hasTrimmedBackground(first, cuts, host)) {
      // A sprite that has work on it must go on opening.
      if (!sliceNames) throw new InputError(path, 'import.aseSheetBackground')
      warnings.push(warning(path, 'import.aseSheetBackground'))
    }
    const results = sprites.map(({ title, timeline, loops, frames: { length } }) => {
      const own = cuts.splice(0, length)
      if (timeline) return byTags(own, timeline, path, title)
      return loops ? looping(byNames(own, packs, known)) : byNames(own, packs, known)
    })
    const scale = first.pages[0]?.scale
    if (scale !== undefined && scale !== 1)
      warnings.push(warning(path, 'import.atlasScale', { scale, inverse: round(1 / scale, 3) }))
    const link = { ...(colorKey && { options: { colorKey } }), ...(scale && { scale }) }
    return {
      documents: results.flatMap(({ documents }) => documents.map((each) => withLink(each, link))),
      problems: [...warnings, ...results.flatMap((each) => each.problems)],
    }
  },
}

export const atlas: Format = { name: 'atlas', title: 'Texture atlas', importers: [atlasImporter] }

/** What the next refresh must know. */
function withLink(
  { content, ...document }: NamedDocument,
  link: Pick<LinkedSource, 'options' | 'scale'>,
): NamedDocument {
  if (content.kind !== 'sprite') return { ...document, content }
  const sources = content.sources.map((source) => ({ ...source, ...link }))
  return { ...document, content: { ...content, sources } }
}

function byNames(cuts: SliceDraft[], packs: [AtlasFile, ...AtlasFile[]], known: LinkOptions['known']): Imported {
  const [{ dataFile: path, name: own = stemOf(path.replace(/(?<=\.atlas)\.txt$/i, '')) }] = packs
  const named = withUniqueNames(cuts)
  const listed = listedAnimations(named, packs)
  const taken = new Set(listed.flatMap((item) => item.cuts))
  const singles = named.filter((cut) => !taken.has(cut)).map((cut) => ({ ...artNamed(cut.name), cuts: [cut] }))
  // The files of a multipack are numbered: `hero-0.json`, `hero-1.json`.
  const stem = packs.length > 1 ? own.replace(/(?<=.)[-_]\d+$/, '') : own
  const guessed = groupFrames([...listed, ...singles], { name: stem, parentName: '', mayLeaveOut: false })
  // Lists may share frames, and the file says how they group.
  const characters =
    listed.length > 0 ? guessed : keepGrouping(guessed, singles, ({ cuts: [cut] }) => cut && known?.get(cut.name))
  const documents = characters.map(({ name, folders, states }) => {
    return { name, file: null, content: buildSprite(linkedSourceOf(path, folders), states, (item) => item.cuts) }
  })
  return { documents, problems: characters.flatMap(({ states }) => renamingWarnings(states, path)) }
}

/** As Aseprite plays a file without tags. */
function looping({ documents, problems }: Imported): Imported {
  const looped = documents.map(({ content, ...document }) => {
    if (content.kind !== 'sprite') return { ...document, content }
    const animations = content.animations.map((animation) => ({ ...animation, mode: 'loop' as const }))
    return { ...document, content: { ...content, animations } }
  })
  return { documents: looped, problems }
}

/** The file's own lists of frames, apart from those that a packer made from the names, which say no more than they do. */
function listedAnimations(cuts: SliceDraft[], packs: AtlasFile[]): (NamedImage & { cuts: SliceDraft[] })[] {
  const byName = new Map(cuts.map((cut) => [cut.name, cut]))
  const lists = new Map(packs.flatMap((pack) => pack.lists ?? []))
  return [...lists].flatMap(([name, frames]) => {
    const isInOrder = frames.every((frame, index) => compareNaturally(frames[index - 1] ?? '', frame) < 0)
    const shown = frames.flatMap((frame) => byName.get(frame.normalize('NFC')) ?? [])
    const isNews = !isInOrder || !frames.every((frame) => frame.startsWith(name))
    return isNews && shown.length > 0 ? { ...artNamed(name), isStrip: true, cuts: shown } : []
  })
}

function artNamed(path: string): NamedImage {
  const steps = path.split(/[/\\]/).filter((step) => !/^\.{0,2}$/.test(step))
  return { folders: steps.slice(0, -1), name: steps.at(-1)?.replace(IMAGE_EXTENSION, '') ?? '' }
}

/** Tags, slices and user data mean what they do in an `.aseprite` file. */
function byTags(
  cuts: SliceDraft[],
  { tags, slices: fileSlices, layers }: AtlasTimeline,
  path: string,
  title?: string,
): Imported {
  const source = linkedSourceOf(path, title === undefined ? [] : [title])
  const slices = withUniqueNames(cuts).map((cut) => sliceFrom(cut, source))
  const cels = layers.flatMap((layer, index) => layer.cels.map((content) => ({ index, content })))
  const celsByFrame = groupBy(cels, ({ content }) => content.frame)
  const timeline: Timeline = {
    path,
    width: slices[0]?.width ?? 0,
    height: slices[0]?.height ?? 0,
    tags,
    slices: fileSlices.map((slice) => withExactPivot(slice, cuts[0]?.pivot)),
    layers: layers.map(({ name }, index) => ({ name, index })),
    frames: slices.map((_, frame) => ({ cels: new Map(celsByFrame.get(frame)?.map((cel) => [cel.index, cel])) })),
  }
  const { animations, problems } = animationsOf(timeline, slices)
  const pivot = spritePivotOf(timeline) ?? cuts[0]?.pivot
  const content = createSprite({ sources: [source], slices, animations, ...(pivot && { pivot }) })
  return { documents: [{ name: title ?? stemOf(path), file: null, content }], problems }
}

/** A slice's pivot is a whole pixel. Where it is the frames' anchor rounded, as in our exports, the anchor is meant. */
function withExactPivot(slice: FileSlice, anchor: Point | undefined): FileSlice {
  if (!anchor || slice.name !== 'pivot') return slice
  const isAnchor = (pivot?: Point): boolean => pivot?.x === Math.round(anchor.x) && pivot.y === Math.round(anchor.y)
  return { ...slice, keys: slice.keys.map((key) => (isAnchor(key.pivot) ? { ...key, pivot: anchor } : key)) }
}

/** Finds a page's image, and cuts and hashes its frames. A warning joins `problems` if it is not the image named. */
async function cutPage(
  page: AtlasPage,
  pack: AtlasFile,
  host: Host,
  problems: Problem[],
  colorKey: string | undefined,
): Promise<SliceDraft[]> {
  const file = await findImage(page, pack, host, problems)
  const image = await new ImageLoader(host).image({ file, colorKey })
  return page.frames.map((stated, index): SliceDraft => {
    const { rect } = stated
    const frame = page.isYUp ? { ...stated, rect: { ...rect, y: image.height - rect.y - rect.height } } : stated
    host.progress(index, page.frames.length)
    const { name, pivot, durationMs } = frame
    for (const layer of [frame, ...(frame.overlays ?? [])]) refuseOutside(layer, image, pack.dataFile)
    const picture = {
      ...pictureOf(frame, file),
      ...(colorKey && { colorKey }),
      ...(page.isPremultiplied && { premultiplied: true }),
    }
    const pixels = cutPicture(image, picture)
    const { width, height } = pixels
    return { name, picture, width, height, hash: hashImage(pixels), ...(durationMs && { durationMs }), pivot }
  })
}

function pictureOf({ rect, rotated, frame, overlays }: AtlasFrame, file: string): Picture {
  const size = frame && { ...frame, width: Math.max(1, frame.width), height: Math.max(1, frame.height) }
  // Nothing lies outside the page, so that is where an empty frame is cut from.
  const part =
    areaOf(rect) > 0 ? { rect, ...(rotated && { rotated }) } : { rect: { x: -1, y: -1, width: 1, height: 1 } }
  return { file, ...part, ...(size && { frame: size }), ...(overlays && { overlays: overlays.map(overlayOf) }) }
}

function overlayOf({ rect, frame, blendMode }: AtlasFrame & { blendMode: number }): Overlay {
  return { rect, at: { x: frame?.x ?? 0, y: frame?.y ?? 0 }, ...(blendMode > 0 && { blendMode }) }
}

function refuseOutside({ name, rect }: AtlasFrame, { width, height }: Size, dataFile: string): void {
  if (rect.x >= 0 && rect.y >= 0 && rect.x + rect.width <= width && rect.y + rect.height <= height) return
  throw new InputError(dataFile, 'import.atlasOutside', { name, width, height })
}
