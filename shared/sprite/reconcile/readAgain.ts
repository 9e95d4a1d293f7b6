import { byId, groupBy } from '../../base/collections'
import type { Slice, SliceId, SliceTrace, Source, Sprite } from '../model'
import { adoptIds, type ClaimId, type Layout } from './adoptIds'
import type { Growth } from './growAnimation'
import { matchSlices } from './matchSlices'
import { knownTraces, traceOf } from './seen'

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
  const known = knownTraces(sprite, source)
  const lost = lostTraces(sprite, source, known)
  const traces = new Map(fresh.slices.map((slice) => [traceOf(slice), slice]))
  const { oldIds, guessed, lanes } = matchSlices(known, lost, [...traces.keys()], source.kind)
  const adopted = new Map(
    Array.from(traces, ([trace, slice]) => [
      trace,
      { ...slice, id: oldIds.get(trace) ?? claim(slice.id), source: source.id },
    ]),
  )
  const slicesOf = (some: SliceTrace[]): Slice[] => some.flatMap((trace) => adopted.get(trace) ?? [])
  const idsOf = (slices: { id: SliceId }[]): SliceId[] => slices.map(({ id }) => id)
  const slices = [...adopted.values()]

  const isSheet = source.kind === 'sheet'
  const base = (!isSheet && source.seen) || NO_LAYOUT
  const sliceIds = new Map(Array.from(adopted, ([trace, { id }]) => [trace.id, id]))
  const rows = isSheet ? [...groupBy(slices, ({ picture }) => picture.rect?.y).values()] : []
  const present = byId(slices)
  return {
    base,
    theirs: isSheet ? NO_LAYOUT : adoptIds(fresh, sliceIds, base, sprite, claim),
    slices,
    runs: [...lanes.map(slicesOf), ...rows].map(idsOf),
    added: new Set(idsOf(slicesOf([...traces.keys()].filter((trace) => !oldIds.has(trace))))),
    returned: new Set(idsOf(lost).filter((id) => present.has(id))),
    guessed: slicesOf(guessed),
  }
}

function lostTraces({ strays = [] }: Sprite, source: Source, known: SliceTrace[]): SliceTrace[] {
  const traces = byId(strays.filter((stray) => stray.source === source.id).flatMap(({ slices }) => slices))
  for (const { id } of known) traces.delete(id)
  return [...traces.values()]
}
