// Undoes the options of Aseprite's sheet export, to give the sprites as their own files would.

import { range } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import { areaOf } from '../../base/geometry'
import { checkLimit } from '../../base/limits'
import { stemOf } from '../../base/names'
import { InputError, warning, type Problem } from '../../base/problems'
import type { Tag } from '../../codecs/aseprite/file'
import { BLEND_MODE_NAMES } from '../../imaging/blend'
import { endOf, samplesOf, shareTags, type Sample } from './asepriteNames'
import type { AtlasFrame, AtlasSprite, AtlasTimeline } from './atlas'

/** Before 1.2.35 and 1.3-beta15, Ignore Empty moved the tags to suit the frames that were left. */
const SHIFTS_TAGS = /^1\.([01]\b|2(\.([12]?\d|3[0-4])\b|-)|3-beta(\d|1[0-4])\b)/

interface Sheet {
  file: string
  version: string
  timeline: AtlasTimeline
  warnings: Problem[]
}

/** A sprite without a timeline is several files' frames, each of which is one animation. */
export function spritesOfSheet(frames: AtlasFrame[], sheet: Sheet): AtlasSprite[] {
  const { file, timeline } = sheet
  const hasUserData = timeline.slices.length > 0 || timeline.layers.some(({ cels }) => cels.some((cel) => cel.userData))
  const samples = samplesOf(frames, timeline, file)
  if (!samples) return [{ frames, timeline: hasUserData ? timeline : undefined }]
  const byTitle = [...groupBy(samples, ({ title }) => title)]
  const [only, ...others] = byTitle
  if (!only) return []
  if (others.length === 0) return [spriteOf(only[1], timeline.tags, sheet)]

  if (hasUserData) throw new InputError(file, 'import.aseSheetSharedSlices')
  const shares = samples.every(({ tag }) => tag !== undefined)
    ? sharesByName(byTitle, timeline.tags)
    : shareTags(
        timeline.tags,
        byTitle.map(([title, own]) => ({ title, length: lengthOf(own) })),
      )
  if (!shares) throw new InputError(file, 'import.aseSheetSharedTags')
  const sprites = byTitle.map(([title, own], index) => ({ ...spriteOf(own, shares[index] ?? [], sheet), title }))
  const hasTags = timeline.tags.length > 0 || samples.some(({ tag }) => tag !== undefined)
  return hasTags ? sprites : [{ frames: sprites.flatMap((sprite) => sprite.frames) }]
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

  const tags: Tag[] = []
  const shown = new Set<number>()
  const byNumber = new Map<number, Sample[]>()
  for (const [name, own] of groupBy(samples, ({ tag }) => tag)) {
    const length = lengthOf(own)
    const all = name === undefined ? tagsOfWhole(own, listed, sheet) : [tagOfPart(name, length, listed, tags)]
    const [start, end] = [name === undefined ? 0 : (all[0]?.from ?? 0), endOf(all)]
    // Frames that are missing at the end were either empty or outside a range, and a range is counted from zero again.
    const isUnclear = end > start + length && (!hasGaps || all.some(({ from }) => from >= start + length))
    if (isUnclear) throw new InputError(file, 'import.aseSheetRange')
    checkLimit('frames', shown.size + Math.max(length, end - start), file)
    for (const number of range(start, Math.max(end, start + length))) shown.add(number)
    for (const [number, layers] of groupBy(own, (sample) => start + sample.number)) byNumber.set(number, layers)
    for (const tag of all) tags.push(tag)
  }

  const numbers = [...shown].sort((a, b) => a - b)
  const order = layerOrder(samples, timeline)
  let previous = stated[0].frame
  const frames = numbers.map((number) => {
    const layers = byNumber.get(number)
    return layers ? (previous = stacked(layers, order, sheet)) : blankLike(previous, `${title} ${number}.aseprite`)
  })
  const count = numbers.length - byNumber.size
  if (count > 0) warnings.push(warning(file, 'import.aseSheetEmpty', { count }))
  const whole = plainTag(title || stemOf(file), 0, numbers.length)
  return { frames, timeline: narrowed({ ...timeline, tags: tags.length > 0 ? tags : [whole] }, numbers) }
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

/** Tags need not be listed. One that is not goes after all the others. */
function tagOfPart(name: string, length: number, listed: Tag[], before: Tag[]): Tag {
  return tagNamed(name, listed) ?? plainTag(name, endOf([...listed, ...before]), length)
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
  return { name, rect: { x: 0, y: 0, width: 0, height: 0 }, frame: { x: 0, y: 0, width, height }, durationMs, pivot }
}

/** The timeline of only these frames, which are in order. */
function narrowed({ tags, slices, layers }: AtlasTimeline, numbers: number[]): AtlasTimeline {
  const positions = new Map(numbers.map((number, position) => [number, position]))
  const positionFrom = (frame: number): number => positions.get(frame) ?? numbers.filter((each) => each < frame).length
  return {
    tags: tags.map((tag) => ({ ...tag, from: positionFrom(tag.from), to: positionFrom(tag.to + 1) - 1 })),
    slices: slices.map((slice) => ({
      ...slice,
      keys: slice.keys.map((key) => ({ ...key, frame: positionFrom(key.frame) })),
    })),
    layers: layers.map((layer) => ({
      ...layer,
      cels: layer.cels.flatMap((cel) => (positions.has(cel.frame) ? { ...cel, frame: positionFrom(cel.frame) } : [])),
    })),
  }
}
