import type { Seen, Slice, SliceMark, Source, Sprite } from '../model'

export function markOf({ id, name, hash, picture: { index, rect } }: Slice): SliceMark {
  // An atlas moves its rectangles whenever it is packed; only a nameless slice is known by its place.
  const place = index === undefined ? (name === undefined ? rect && { rect } : {}) : { index }
  return { id, ...(name !== undefined && { name }), ...(hash !== undefined && { hash }), ...place }
}

export function seenIn({ directions, pivot, animations, slices }: Sprite): Seen {
  return { directions, ...(pivot && { pivot }), animations, slices: sortedById(slices.map(markOf)) }
}

/** Notes that all of a freshly imported sprite came from its source, so that later edits are known as the designer's. */
export function rememberSource(sprite: Sprite): Sprite {
  const [source, ...others] = sprite.sources
  if (!source || source.seen || others.length > 0) return sprite
  return { ...sprite, sources: [{ ...source, seen: seenIn(sprite) }] }
}

/** Every picture of the source that the sprite knows: those it has, and those that the designer left out. */
export function knownMarks(sprite: Sprite, source: Source): SliceMark[] {
  const kept = sprite.slices.filter((slice) => slice.source === source.id).map(markOf)
  return sortedById([...kept, ...leftOutMarks(sprite, source)])
}

/** For saving: a slice that the sprite still has speaks for itself. */
export function withoutImpliedMarks(sprite: Sprite): Sprite {
  return withMarks(sprite, leftOutMarks)
}

export function withAllMarks(sprite: Sprite): Sprite {
  return withMarks(sprite, knownMarks)
}

function withMarks(sprite: Sprite, marksOf: (sprite: Sprite, source: Source) => SliceMark[]): Sprite {
  const sources = sprite.sources.map((source) =>
    source.seen ? { ...source, seen: { ...source.seen, slices: marksOf(sprite, source) } } : source,
  )
  return { ...sprite, sources }
}

function leftOutMarks({ slices }: Sprite, { seen }: Source): SliceMark[] {
  const kept = new Set(slices.map(({ id }) => id))
  return seen?.slices.filter(({ id }) => !kept.has(id)) ?? []
}

function sortedById(marks: SliceMark[]): SliceMark[] {
  return marks.toSorted((a, b) => Number(a.id > b.id) - Number(a.id < b.id))
}
