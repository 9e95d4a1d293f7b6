import { byId, groupBy } from '../../collections'
import type { Slice, SliceId, SliceMark, Source, Sprite } from '../model'
import { adoptIds, type ClaimId, type Layout } from './adoptIds'
import type { Growth } from './growAnimation'
import { matchSlices } from './matchSlices'
import { knownMarks, markOf } from './seen'

/** A source as it is now, told in the ids of the sprite that links it. */
export interface Reading extends Growth {
  base: Layout
  theirs: Layout

  slices: Slice[]
  /** Lost earlier, and back. */
  returned: Set<SliceId>
  guessed: Slice[]
}

const NO_LAYOUT: Layout = { directions: [], animations: [] }

export function readAgain(sprite: Sprite, source: Source, fresh: Sprite, claim: ClaimId): Reading {
  const known = knownMarks(sprite, source)
  const lost = lostMarks(sprite, source, known)
  const marks = new Map(fresh.slices.map((slice) => [markOf(slice), slice]))
  const { oldIds, guessed, lanes } = matchSlices(known, lost, [...marks.keys()], source.kind)
  const adopted = new Map(
    Array.from(marks, ([mark, slice]) => [
      mark,
      { ...slice, id: oldIds.get(mark) ?? claim(slice.id), source: source.id },
    ]),
  )
  const slicesOf = (some: SliceMark[]): Slice[] => some.flatMap((mark) => adopted.get(mark) ?? [])
  const idsOf = (slices: { id: SliceId }[]): SliceId[] => slices.map(({ id }) => id)
  const slices = [...adopted.values()]

  const isSheet = source.kind === 'sheet'
  const base = (!isSheet && source.seen) || NO_LAYOUT
  const sliceIds = new Map(Array.from(adopted, ([mark, { id }]) => [mark.id, id]))
  const rows = isSheet ? [...groupBy(slices, ({ picture }) => picture.rect?.y).values()] : []
  const present = byId(slices)
  return {
    base,
    theirs: isSheet ? NO_LAYOUT : adoptIds(fresh, sliceIds, base, sprite, claim),
    slices,
    runs: [...lanes.map(slicesOf), ...rows].map(idsOf),
    added: new Set(idsOf(slicesOf([...marks.keys()].filter((mark) => !oldIds.has(mark))))),
    returned: new Set(idsOf(lost).filter((id) => present.has(id))),
    guessed: slicesOf(guessed),
  }
}

function lostMarks({ strays = [] }: Sprite, source: Source, known: SliceMark[]): SliceMark[] {
  const marks = byId(strays.filter((stray) => stray.source === source.id).flatMap(({ slices }) => slices))
  for (const { id } of known) marks.delete(id)
  return [...marks.values()]
}
