// Aseprite's sheet data does not say which options made it. Only the frames' names tell what each one shows.

import { range } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import { InputError } from '../../base/problems'
import type { Tag } from '../../codecs/aseprite/file'
import type { AtlasFrame, AtlasTimeline } from './atlas'

/** One picture of the sheet. */
export interface Sample {
  frame: AtlasFrame
  /** Of the sprite's file. Empty where the names do not say. */
  title: string
  /** Under Split Layers. */
  layer?: string
  /** Under Split Tags, or where one tag was chosen. */
  tag?: string
  /** From the start of that tag, or else of the sprite. Ignore Empty leaves gaps. */
  number: number
}

/** `{title} ({layer}) #{tag} {frame}.{extension}`, where each of the middle three may be absent. */
const DEFAULT_NAME = /^(.+?)(?: #(.*?))?(?: (\d+))?\.(?:aseprite|ase|gif|)$/i
const LAST_NUMBER = /(\d+)(?=\D*$)/

export function endOf(tags: Tag[]): number {
  return tags.reduce((end, { to }) => Math.max(end, to + 1), 0)
}

/** Undefined where the frames have no tags and no numbers of Aseprite's, so that they group as any atlas's do. */
export function samplesOf(frames: AtlasFrame[], timeline: AtlasTimeline, file: string): Sample[] | undefined {
  const samples = byDefaultNames(frames, timeline)
  if (samples) return samples
  const { tags } = timeline
  if (tags.length === 0) return undefined
  const found = byNumbers(frames) ?? byTagNames(frames, tags) ?? byPosition(frames, tags)
  if (!found) throw new InputError(file, 'import.aseSheetNames')
  return found
}

function byDefaultNames(frames: AtlasFrame[], { tags, layers }: AtlasTimeline): Sample[] | undefined {
  const tagNames = new Set(tags.map(({ name }) => name))
  const samples = frames.flatMap((frame): Sample | [] => {
    const [, title, tag, number] = DEFAULT_NAME.exec(frame.name) ?? []
    if (title === undefined) return []
    // A tag of one frame has no number after it.
    const isTagsNumber = tag !== undefined && !tagNames.has(tag) && tagNames.has(`${tag} ${number}`)
    if (isTagsNumber) return { frame, title, tag: `${tag} ${number}`, number: 0 }
    return { frame, title, tag, number: Number(number ?? 0) }
  })
  const titles = [...new Set(samples.map(({ title }) => title))]
  // `{tag} {frame}.{extension}` and `{title}_{tag} {frame}.{extension}` only look like the default.
  const areTags = titles.every((title) => tags.some(({ name }) => name !== '' && title.endsWith(name)))
  if (samples.length < frames.length || (areTags && (titles.length > 1 || endOf(tags) > frames.length)))
    return undefined

  const listed = layers.map(({ name }) => name)
  const splits = new Map(titles.map((title) => [title, splitLayer(title, listed)]))
  const namesakes = groupBy(splits.values(), (split) => split?.title)
  return samples.map((sample) => {
    const split = splits.get(sample.title)
    // Unless layers are listed, `hero (1)` by itself is more likely a copy of a file.
    const isLayer = split && (listed.length > 0 || namesakes.get(split.title)?.length !== 1)
    return isLayer ? { ...sample, ...split } : sample
  })
}

function splitLayer(text: string, listed: string[]): { title: string; layer: string } | undefined {
  const layer = listed.length > 0 ? listed.find((name) => text.endsWith(` (${name})`)) : / \(([^(]*)\)$/.exec(text)?.[1]
  return layer === undefined ? undefined : { title: text.slice(0, -` (${layer})`.length), layer }
}

function numberOf({ name }: AtlasFrame): number {
  return Number(LAST_NUMBER.exec(name)?.[0])
}

/** Names that differ only by `{frame}`. */
function byNumbers(frames: AtlasFrame[]): Sample[] | undefined {
  const labels = new Set(frames.map(({ name }) => name.replace(LAST_NUMBER, '')))
  const numbers = frames.map(numberOf)
  const areRising = numbers[0] === 0 && numbers.every((number, index) => number > (numbers[index - 1] ?? -1))
  const areBare = [...labels].every((label) => !/\p{L}/u.test(label))
  // With words in them, they may be one tag's frames, counted from its start.
  if (labels.size > 1 || !areRising || (!areBare && numbers.at(-1) === frames.length - 1)) return undefined
  return frames.map((frame) => ({ frame, title: '', number: numberOf(frame) }))
}

/** Whole tags, one after another, that are not where the sprite has them. */
function byTagNames(frames: AtlasFrame[], tags: Tag[]): Sample[] | undefined {
  const unused = new Set(tags.filter(({ from, to }) => from <= to).sort((a, b) => b.name.length - a.name.length))
  const samples: Sample[] = []
  let isInPlace = endOf(tags) <= frames.length
  while (samples.length < frames.length) {
    const start = samples.length
    const runOf = ({ from, to }: Tag): AtlasFrame[] => frames.slice(start, start + to - from + 1)
    const fits = (tag: Tag): boolean =>
      start + tag.to - tag.from < frames.length && runOf(tag).every(({ name }) => name.includes(tag.name))
    const tag = [...unused].find(fits)
    if (!tag) return undefined
    unused.delete(tag)
    isInPlace &&= tag.from === start
    for (const [number, frame] of runOf(tag).entries()) samples.push({ frame, title: '', tag: tag.name, number })
  }
  return isInPlace ? undefined : samples
}

/** Past the last tag, numbers that start again belong to another layer or sprite. */
function byPosition(frames: AtlasFrame[], tags: Tag[]): Sample[] | undefined {
  const [end, numbers] = [endOf(tags), frames.map(numberOf)]
  if (end > frames.length) return undefined
  const restarts = range(end, frames.length).some((at) => Number(numbers[at]) <= Number(numbers[at - 1]))
  return restarts ? undefined : frames.map((frame, number) => ({ frame, title: '', number }))
}

/**
 * Gives each of several sprites its own tags, which are listed in one row without their owners. Each sprite's are in the
 * order of their starts and lie within it. Of the splits that allow, the one that leaves fewest frames untagged is taken.
 * Undefined where there is none, or a tie.
 */
export function shareTags(tags: Tag[], sprites: { title: string; length: number }[]): Tag[][] | undefined {
  const named = sprites.map(({ title }) => tags.filter(({ name }) => ownerOf(name, sprites) === title))
  if (named.flat().length === tags.length) return named

  interface Split {
    untagged: number
    isTied: boolean
    shares: Tag[][]
  }
  // By how many tags they have given out.
  let best = new Map<number, Split>([[0, { untagged: 0, isTied: false, shares: [] }]])
  for (const { length } of sprites) {
    const next = new Map<number, Split>()
    for (const [start, before] of best) {
      for (let [end, covered, reach] = [start, 0, 0]; ; end++) {
        const [untagged, rival] = [before.untagged + length - covered, next.get(end)]
        if (rival?.untagged === untagged) rival.isTied = true
        else if (!rival || untagged < rival.untagged) {
          next.set(end, { untagged, isTied: before.isTied, shares: [...before.shares, tags.slice(start, end)] })
        }
        const [tag, previous] = [tags[end], end > start ? tags[end - 1] : undefined]
        if (!tag || tag.to >= length || tag.from < (previous?.from ?? 0)) break
        covered += Math.max(0, tag.to + 1 - Math.max(tag.from, reach))
        reach = Math.max(reach, tag.to + 1)
      }
    }
    best = next
  }
  const split = best.get(tags.length)
  return split?.isTied ? undefined : split?.shares
}

/** For a `--tagname-format` that starts with `{title}`. */
function ownerOf(tag: string, sprites: { title: string }[]): string | undefined {
  const titles = sprites.map(({ title }) => title).filter((title) => tag.startsWith(title))
  return titles.sort((a, b) => b.length - a.length)[0]
}
