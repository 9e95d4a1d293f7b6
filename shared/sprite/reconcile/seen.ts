import { intersection, type Rect } from '../../base/geometry'
import { compareCodes } from '../../base/names'
import { isCellOf } from '../../imaging/grid'
import type { Seen, Slice, SliceTrace, Source, Sprite } from '../model'

export function traceOf({ id, name, hash, picture: { index, rect } }: Slice): SliceTrace {
  return {
    id,
    ...(name !== undefined && { name }),
    ...(hash && { hash }),
    ...(index !== undefined && { index }),
    ...(rect && { rect }),
  }
}

export function seenIn({ directions, pivot, animations, slices }: Omit<Seen, 'slices'> & Pick<Sprite, 'slices'>): Seen {
  return { directions, ...(pivot && { pivot }), animations, slices: sortedById(slices.map(traceOf)) }
}

/** Notes that all of a freshly imported sprite came from its source, so that later edits are known as the designer's. */
export function rememberSource(sprite: Sprite): Sprite {
  const [source, ...others] = sprite.sources
  if (!source || source.seen || others.length > 0) return sprite
  // A sheet says nothing about animations: all of them are the designer's.
  const seen = seenIn(source.kind === 'sheet' ? { directions: [], animations: [], slices: sprite.slices } : sprite)
  return { ...sprite, sources: [{ ...source, seen }] }
}

/** Every picture of the source that the sprite knows: those it has, and those that the designer left out. */
export function knownTraces(sprite: Sprite, source: Source): SliceTrace[] {
  const kept = sprite.slices.filter((slice) => slice.source === source.id).map(traceOf)
  return sortedById([...kept, ...leftOutTraces(sprite, source)])
}

/** For saving: a slice that the sprite still has speaks for itself. */
export function withoutImpliedTraces(sprite: Sprite): Sprite {
  return withTraces(sprite, leftOutTraces)
}

/** Call it before deleting slices that were cut in the editor, or the next reading takes them for new. */
export function withAllTraces(sprite: Sprite): Sprite {
  return withTraces(sprite, knownTraces)
}

function withTraces(sprite: Sprite, tracesOf: (sprite: Sprite, source: Source) => SliceTrace[]): Sprite {
  const sources = sprite.sources.map((source) =>
    source.seen ? { ...source, seen: { ...source.seen, slices: tracesOf(sprite, source) } } : source,
  )
  return { ...sprite, sources }
}

function leftOutTraces({ slices }: Sprite, source: Source): SliceTrace[] {
  const own = slices.filter((slice) => slice.source === source.id)
  const kept = new Set(own.map(({ id }) => id))
  const traces = source.seen?.slices.filter(({ id }) => !kept.has(id)) ?? []
  if (source.kind === 'linked') return traces
  // The cells of a way of cutting that the designer gave up were not left out: they were replaced.
  const { grid } = source
  const isCovered = (rect: Rect): boolean => own.some(({ picture }) => picture.rect && intersection(picture.rect, rect))
  return traces.filter(({ rect }) => rect && (!grid || isCellOf(grid, rect)) && !isCovered(rect))
}

function sortedById(traces: SliceTrace[]): SliceTrace[] {
  return traces.toSorted((a, b) => compareCodes(a.id, b.id))
}
