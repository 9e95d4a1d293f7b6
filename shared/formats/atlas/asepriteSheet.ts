// Undoes the options of Aseprite's sheet export, to give the sprites as their own files would.

import { range } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import { areaOf } from '../../base/geometry'
import { checkLimit } from '../../base/limits'
import { stemOf } from '../../base/names'
import { InputError, warning, type Problem } from '../../base/problems'
import type { SliceKey, Tag } from '../../codecs/aseprite/file'
import { ImageLoader } from '../../codecs/imageLoader'
import type { Host } from '../../host/host'
import { BLEND_MODE_NAMES } from '../../imaging/blend'
import { pixelsOf } from '../../imaging/image'
import type { Picture } from '../../imaging/picture'
import { endOf, samplesOf, shareTags, type Sample } from './asepriteNames'
import { withUniqueNames, type AtlasFrame, type AtlasSprite, type AtlasTimeline, type AtlasFile } from './atlas'

/** Before 1.2.35 and 1.3-beta15, Ignore Empty moved the tags to suit the frames that were left. */
const SHIFTS_TAGS = /^1\.([01]\b|2(\.([12]?\d|3[0-4])\b|-)|3-beta(\d|1[0-4])\b)/

const BACKGROUND = 'Background'
const NOWHERE = { x: 0, y: 0, width: 0, height: 0 }

interface Sheet {
  file: string
  version: string
  timeline: AtlasTimeline
  warnings: Problem[]
}

/**
 * The sprites of a data file that may have Aseprite's timeline. `linked` are the names of the frames that a document
 * has from it. One that has the sheet's pictures as they lie keeps them so, since its work is on them.
 */
export function spritesIn(
  pack: AtlasFile,
  frames: AtlasFrame[],
  warnings: Problem[],
  linked = new Set<string>(),
): AtlasSprite[] {
  const { dataFile: file, timeline, aseprite } = pack
  const hasTimeline =
    timeline &&
    (timeline.tags.length > 0 || timeline.slices.length > 0 || timeline.layers.some(({ cels }) => cels.length > 0))
  const asTheyLie = [{ frames, timeline: hasTimeline ? timeline : undefined }]
  if (!aseprite || !timeline) return asTheyLie

  const isLinked = ({ name }: AtlasFrame): boolean => linked.has(name.normalize('NFC'))
  try {
    if (aseprite.losesFrames || frames.some(isGridCell)) throw new InputError(file, 'import.aseSheetRepeats')
    const sheet: Sheet = { file, version: aseprite.version, timeline, warnings: [] }
    const sprites = spritesOfSheet(frames, sheet)
    const linksLayers = (frame: AtlasFrame): boolean => [frame, ...(frame.overlays ?? [])].filter(isLinked).length > 1
    const own = sprites.filter((sprite) => sprite.frames.some(isLinked))
    if (own.length > 1 || sprites.some((sprite) => sprite.frames.some(linksLayers))) return asTheyLie
    warnings.push(...sheet.warnings)
    return sprites
  } catch (error) {
    const areAllLinked = linked.size === frames.length && withUniqueNames(frames).every(isLinked)
    if (error instanceof InputError && areAllLinked) return asTheyLie
    throw error
  }
}

/**
 * Trimming takes the colour of a Background layer's corner for empty, and the sheet keeps no trace of it. The data does
 * not mark that layer either, but it has that name and leaves no pixel clear.
 */
export async function hasTrimmedBackground(
  { aseprite, timeline }: AtlasFile,
  cuts: { name: string; picture: Picture }[],
  host: Host,
): Promise<boolean> {
  if (!aseprite) return false
  const isListed = timeline?.layers[0]?.name === BACKGROUND
  const trimmed = cuts.filter(({ name, picture }) => picture.frame && (isListed || name.includes(` (${BACKGROUND})`)))
  const images = new ImageLoader(host)
  for (const {
    picture: { file, rect },
  } of trimmed) {
    if (!pixelsOf(await images.picture({ file, rect })).every((pixel) => pixel >>> 24 === 255)) return false
  }
  return trimmed.length > 0
}

/** Split Grid gives a cell's place in the whole sprite as its place in the cell. */
function isGridCell({ rect, frame }: AtlasFrame): boolean {
  return frame !== undefined && rect.width > 0 && (frame.x >= frame.width || frame.y >= frame.height)
}

function spritesOfSheet(frames: AtlasFrame[], sheet: Sheet): AtlasSprite[] {
  const { file, timeline } = sheet
  const hasUserData = timeline.slices.length > 0 || timeline.layers.some(({ cels }) => cels.some((cel) => cel.userData))
  const samples = samplesOf(frames, timeline, file)
  if (!samples && lengthByMetadata(timeline) > frames.length) throw new InputError(file, 'import.aseSheetRange')
  if (!samples) return [{ frames, timeline: hasUserData ? timeline : undefined, loops: true }]
  const byTitle = [...groupBy(samples, ({ title }) => title)]
  const [only, ...others] = byTitle
  if (!only) return []
  // One sprite's tags are in the order of their starts.
  const areTagsShared =
    only[0] === '' && timeline.tags.some(({ from }, at) => from < (timeline.tags[at - 1]?.from ?? 0))
  const isSplit = samples.some(({ tag }) => tag !== undefined)
  if (hasUserData && (others.length > 0 || (areTagsShared && isSplit)))
    throw new InputError(file, 'import.aseSheetSharedSlices')
  if (others.length === 0) {
    const sprite = spriteOf(only[1], timeline.tags, sheet)
    if (!isSplit && lengthByMetadata(timeline) > sprite.frames.length)
      throw new InputError(file, 'import.aseSheetRange')
    return [sprite]
  }

  const shares = samples.every(({ tag }) => tag !== undefined)
    ? sharesByName(byTitle, timeline.tags)
    : shareTags(
        timeline.tags,
        byTitle.map(([title, own]) => ({ title, length: lengthOf(own) })),
      )
  if (!shares) throw new InputError(file, 'import.aseSheetSharedTags')
  const sprites = byTitle.map(([title, own], index) => ({ ...spriteOf(own, shares[index] ?? [], sheet), title }))
  const hasTags = timeline.tags.length > 0 || isSplit
  return hasTags ? sprites : [{ frames: sprites.flatMap((sprite) => sprite.frames), loops: true }]
}

/** How many frames the sprite has at least. Slices and cels are listed whole, whichever frames were exported. */
function lengthByMetadata({ slices, layers }: AtlasTimeline): number {
  const marks = [...slices.flatMap(({ keys }) => keys), ...layers.flatMap(({ cels }) => cels)]
  return marks.reduce((length, { frame }) => Math.max(length, frame + 1), 0)
}

function lengthOf(samples: Sample[]): number {
  return samples.reduce((length, { number }) => Math.max(length, number + 1), 0)
}

/** Under Split Tags, each sprite takes the first tags that are left with its frames' names. */
function sharesByName(sprites: [string, Sample[]][], tags: Tag[]): Tag[][] {
  let left = tags
  return sprites.map(([, samples]) => {
    const own = [...new Set(samples.map(({ tag }) => tag))].flatMap((name) => tagNamed(name, left) ?? [])
    left = left.filter((tag) => !own.includes(tag))
    return own
  })
}

/** `--tagname-format` changes the listed names, but not those in the frames' names. */
function tagNamed(name: string | undefined, tags: Tag[]): Tag | undefined {
  if (name === undefined) return undefined
  return tags.find((tag) => tag.name === name) ?? tags.find((tag) => tag.name.endsWith(name))
}

function spriteOf(stated: [Sample, ...Sample[]], listed: Tag[], sheet: Sheet): AtlasSprite {
  const { file, timeline, warnings } = sheet
  const [{ title }] = stated
  const samples = withoutOffset(stated, listed)
  const series = [...groupBy(samples, ({ layer, tag }) => JSON.stringify([layer, tag])).values()]
  const hasGaps = series.some((own) => new Set(own.map(({ number }) => number)).size < lengthOf(own))

  const order = layerOrder(samples, timeline)
  const tags: Tag[] = []
  const frames: AtlasFrame[] = []
  // Of each of those frames in the sprite's own file, which slices and cels go by.
  const numbers: number[] = []
  let [previous, count] = [stated[0].frame, 0]
  for (const [name, own] of groupBy(samples, ({ tag }) => tag)) {
    const length = lengthOf(own)
    const all =
      name === undefined ? tagsOfWhole(own, listed, sheet) : [tagNamed(name, listed) ?? plainTag(name, 0, length)]
    const start = name === undefined ? 0 : (all[0]?.from ?? 0)
    const wanted = Math.max(length, endOf(all) - start)
    // Frames that are missing at the end were either empty or outside a range, and a range is counted from zero again.
    const isUnclear = wanted > length && (!hasGaps || all.some(({ from }) => from >= start + length))
    if (isUnclear) throw new InputError(file, 'import.aseSheetRange')
    checkLimit('frames', frames.length + wanted, file)
    checkLimit('boxes', (frames.length + wanted) * timeline.slices.length, file)
    const shift = frames.length - start
    for (const tag of all) tags.push({ ...tag, from: tag.from + shift, to: tag.to + shift })
    const byNumber = groupBy(own, ({ number }) => number)
    count += wanted - byNumber.size
    for (const number of range(wanted)) {
      const layers = byNumber.get(number)
      const blankName = `${title}${name === undefined ? '' : ` #${name}`} ${number}.aseprite`
      frames.push(layers ? (previous = stacked(layers, order, sheet)) : blankLike(previous, blankName))
      numbers.push(start + number)
    }
  }
  if (count > 0) warnings.push(warning(file, 'import.aseSheetEmpty', { count }))
  if (tags.length === 0) tags.push(plainTag(title || stemOf(file), 0, frames.length))
  return { frames, timeline: { ...renumbered(timeline, numbers), tags } }
}

/** A sprite of one frame has no number but that in its title, and `{frame1}` counts from one. */
function withoutOffset(samples: [Sample, ...Sample[]], tags: Tag[]): Sample[] {
  const [first] = samples
  const isLone = samples.length === 1 && first.tag === undefined && endOf(tags) <= 1
  const isFromOne = endOf(tags) === samples.length && samples.every(({ number }, index) => number === index + 1)
  return isLone || isFromOne ? samples.map((sample) => ({ ...sample, number: sample.number - first.number })) : samples
}

function plainTag(name: string, from: number, length: number): Tag {
  return { name, from, to: from + length - 1, repeat: 0, reverse: false, pingPong: false }
}

function tagsOfWhole(samples: Sample[], tags: Tag[], { version }: Sheet): Tag[] {
  if (!SHIFTS_TAGS.test(version) || samples.some(({ layer }) => layer !== undefined)) return tags
  const numberAt = (index: number): number => samples[index]?.number ?? index
  return tags.map((tag) => ({ ...tag, from: numberAt(tag.from), to: numberAt(tag.to) }))
}

/** Bottom first. */
function layerOrder(samples: Sample[], { layers }: AtlasTimeline): (string | undefined)[] {
  return [...new Set([...layers.map(({ name }) => name), ...samples.map(({ layer }) => layer)])]
}

/** One frame's layers as one picture. Each has its opacity in its pixels already. */
function stacked(samples: Sample[], order: (string | undefined)[], { file, timeline }: Sheet): AtlasFrame {
  const [bottom, ...above] = samples.toSorted((a, b) => order.indexOf(a.layer) - order.indexOf(b.layer))
  if (!bottom || above.some(({ layer }) => layer === undefined)) throw new InputError(file, 'import.aseSheetRepeats')
  if (above.length === 0) return bottom.frame
  const isReordered = timeline.layers.some(({ cels }) => cels.some(({ zIndex }) => zIndex))
  if (isReordered) throw new InputError(file, 'import.aseSheetZIndex')
  const overlays = above
    .filter(({ frame }) => areaOf(frame.rect) > 0)
    .map(({ frame, layer }) => {
      const mode = timeline.layers.find(({ name }) => name === layer)?.blendMode ?? 'normal'
      return { ...frame, blendMode: Math.max(0, BLEND_MODE_NAMES.indexOf(mode)) }
    })
  return { ...bottom.frame, overlays }
}

function blankLike({ rect, frame = rect, durationMs, pivot }: AtlasFrame, name: string): AtlasFrame {
  const { width, height } = frame
  return { name, rect: NOWHERE, frame: { x: 0, y: 0, width, height }, durationMs, pivot }
}

/** The slices and cels of these frames, in this order. */
function renumbered({ slices, layers }: AtlasTimeline, numbers: number[]): Omit<AtlasTimeline, 'tags'> {
  const positions = groupBy(numbers.keys(), (position) => numbers[position])
  function keysOf(keys: SliceKey[]): SliceKey[] {
    const held = numbers.map((number) => keys.findLast(({ frame }) => frame <= number))
    return held.flatMap((key, frame) => (key === held[frame - 1] ? [] : { rect: NOWHERE, ...key, frame }))
  }
  return {
    slices: slices.map((slice) => ({ ...slice, keys: keysOf(slice.keys) })),
    layers: layers.map((layer) => ({
      ...layer,
      cels: layer.cels.flatMap((cel) => positions.get(cel.frame)?.map((frame) => ({ ...cel, frame })) ?? []),
    })),
  }
}
