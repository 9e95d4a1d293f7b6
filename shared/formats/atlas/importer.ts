import { groupBy } from '../../base/collections'
import type { Point } from '../../base/geometry'
import { compareNaturally, stemOf } from '../../base/names'
import { InputError } from '../../base/problems'
import type { FileSlice, Timeline } from '../../codecs/aseprite/file'
import type { Format, Imported, Importer } from '../../convert/format'
import { buildSprite, renamingWarnings, sliceFrom, type SliceDraft } from '../../convert/grouping/buildSprite'
import { groupFrames } from '../../convert/grouping/groupFrames'
import type { NamedImage } from '../../convert/grouping/runs'
import { refuseHugeFrames } from '../../convert/hugeInput'
import { linkedSourceOf } from '../../convert/linkFrames'
import { animationsOf, spritePivotOf } from '../../convert/timeline/animations'
import { createSprite } from '../../sprite/create'
import type { AtlasTimeline } from './atlas'
import { cutPage } from './cutPage'
import { isAtlas, readPacks, type Pack } from './readAtlas'

const IMAGE_EXTENSION = /\.(png|bmp|webp|jpe?g|gif|tga|psd|svg|ase|aseprite)$/i

/** A packer's data file, whose frame names group as folders do. */
export const atlasImporter: Importer = {
  accepts: ({ bytes }) => isAtlas(bytes),

  async import(file, host) {
    const { path } = file
    const packs = await readPacks(file, host)
    const frames = packs.flatMap(({ pages }) => pages.flatMap((page) => page.frames))
    const sizes = frames.map(({ frame, rect }) => frame ?? rect)
    refuseHugeFrames(sizes, path)
    const cutPages = []
    for (const { pages, dataFile } of packs) {
      const filled = pages.filter(({ frames }) => frames.length > 0)
      for (const page of filled) cutPages.push(await cutPage(page, dataFile, pages.length === 1, host))
    }
    const cuts = cutPages.flatMap((page) => page.cuts)
    if (cuts.length === 0) throw new InputError(path, 'import.atlasEmpty')
    const [{ timeline }] = packs
    const { documents, problems } = timeline ? byTags(cuts, timeline, path) : byNames(cuts, packs)
    return { documents, problems: [...cutPages.flatMap((page) => page.problems), ...problems] }
  },
}

export const atlas: Format = { name: 'atlas', title: 'Texture atlas', importers: [atlasImporter] }

function byNames(cuts: SliceDraft[], packs: [Pack, ...Pack[]]): Imported {
  const [{ dataFile: path }] = packs
  const named = withUniqueNames(cuts)
  const listed = listedAnimations(named, packs)
  const taken = new Set(listed.flatMap((item) => item.cuts))
  const singles = named.filter((cut) => !taken.has(cut)).map((cut) => ({ ...artNamed(cut.name), cuts: [cut] }))
  // The files of a multipack are numbered: `hero-0.json`, `hero-1.json`.
  const stem = packs.length > 1 ? stemOf(path).replace(/(?<=.)[-_]\d+$/, '') : stemOf(path)
  const characters = groupFrames([...listed, ...singles], { name: stem, parentName: '', mayLeaveOut: false })
  const documents = characters.map(({ name, folders, states }) => {
    return { name, file: null, content: buildSprite(linkedSourceOf(path, folders), states, (item) => item.cuts) }
  })
  return { documents, problems: characters.flatMap(({ states }) => renamingWarnings(states, path)) }
}

/** The file's own lists of frames, apart from those that a packer made from the names, which say no more than they do. */
function listedAnimations(cuts: SliceDraft[], packs: Pack[]): (NamedImage & { cuts: SliceDraft[] })[] {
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
function byTags(cuts: SliceDraft[], { tags, slices: fileSlices, layers }: AtlasTimeline, path: string): Imported {
  const source = linkedSourceOf(path)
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
  return { documents: [{ name: stemOf(path), file: null, content }], problems }
}

/** A slice's pivot is a whole pixel. Where it is the frames' anchor rounded, as in our exports, the anchor is meant. */
function withExactPivot(slice: FileSlice, anchor: Point | undefined): FileSlice {
  if (!anchor || slice.name !== 'pivot') return slice
  const isAnchor = (pivot?: Point): boolean => pivot?.x === Math.round(anchor.x) && pivot.y === Math.round(anchor.y)
  return { ...slice, keys: slice.keys.map((key) => (isAnchor(key.pivot) ? { ...key, pivot: anchor } : key)) }
}

/** An array of frames may repeat a name. Its namesakes are numbered, which makes them a run. */
function withUniqueNames(cuts: SliceDraft[]): SliceDraft[] {
  const named = cuts.map((cut) => ({ ...cut, name: cut.name.normalize('NFC') }))
  const namesakes = groupBy(named, ({ name }) => name)
  return named.map((cut, index) => {
    const isRepeated = (namesakes.get(cut.name)?.length ?? 0) > 1
    return isRepeated ? { ...cut, name: `${cut.name.replace(IMAGE_EXTENSION, '')} #${index + 1}` } : cut
  })
}
