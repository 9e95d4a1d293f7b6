import { groupBy } from '../../base/collections'
import { compareNaturally } from '../../base/names'
import type { SliceId, SliceTrace, Source } from '../model'
import { align } from './align'
import { Pairing } from './pairing'

/** A picture at a place in its source. A lane is a row of places that differ only by number, such as one folder. */
interface Spot {
  trace: SliceTrace
  hash: string | undefined
  place: string
  lane: string
}

export interface SliceMatch {
  /** The id that each fresh trace had before, if it had one. */
  oldIds: Map<SliceTrace, SliceId>
  /** Repainted beside an insertion or a removal, where the neighbour might as well be the one. */
  guessed: SliceTrace[]
  /** The fresh traces, lane by lane and in order. */
  lanes: SliceTrace[][]
}

const SAME_PIXELS = 2 ** 24
const SAME_PLACE = 4
/** Once files have been renumbered, a name only breaks ties. */
const SAME_PLACE_AFTER_RENUMBERING = 2 ** -12

/** Finds each known picture again: by pixels, then name, then position. `lost` ones may return, but only as they were. */
export function matchSlices(
  known: SliceTrace[],
  lost: SliceTrace[],
  fresh: SliceTrace[],
  kind: Source['kind'],
): SliceMatch {
  const [olds, ghosts, news] = [spotsOf(known, kind), spotsOf(lost, kind), spotsOf(fresh, kind)]
  const [oldLanes, newLanes] = [groupBy(olds, ({ lane }) => lane), groupBy(news, ({ lane }) => lane)]
  const pairing = new Pairing<Spot>()
  const byPixels = ({ hash }: Spot): string | undefined => hash

  for (const [lane, spots] of oldLanes) matchPixels(spots, newLanes.get(lane) ?? [], pairing)
  // A new lane waits its turn, or a backup copy of a folder would take the work from its repainted original.
  const inOldLanes = news.filter(({ lane }) => oldLanes.has(lane))
  pairing.addByKey([...olds, ...ghosts], inOldLanes, byPixels)
  const guessed = [...oldLanes].flatMap(([lane, spots]) => matchRepainted(spots, newLanes.get(lane) ?? [], pairing))

  for (const [lane, spots] of oldLanes) {
    const renamed = newLanes.has(lane) ? undefined : likeliestLane(spots, news, oldLanes, pairing)
    if (renamed === undefined) continue
    matchPixels(spots, newLanes.get(renamed) ?? [], pairing)
    guessed.push(...matchRepainted(spots, newLanes.get(renamed) ?? [], pairing))
  }
  pairing.addByKey([...olds, ...ghosts], news, byPixels).addByKey(ghosts, news, ({ place }) => place)

  return {
    oldIds: new Map(Array.from(pairing.oldOf, ([spot, old]) => [spot.trace, old.trace.id])),
    guessed: guessed.map(({ trace }) => trace),
    lanes: Array.from(newLanes.values(), (spots) => spots.map(({ trace }) => trace)),
  }
}

function spotsOf(traces: SliceTrace[], kind: Source['kind']): Spot[] {
  const spots = traces.map((trace): Spot => {
    const { name, index, rect, hash } = trace
    if (index !== undefined) return { trace, hash, place: String(index), lane: '' }
    if (kind === 'linked' && name !== undefined) return { trace, hash, place: name, lane: laneOf(name) }
    return { trace, hash, place: [rect?.y, rect?.x, rect?.width, rect?.height].join(), lane: '' }
  })
  return spots.sort((a, b) => compareNaturally(a.place, b.place))
}

function laneOf(name: string): string {
  return name.replace(/\d+(\.\d)?[^\d/]*$/, '')
}

/** Equal pictures pair in order, so that a held frame keeps its own work and not its twin's. */
function matchPixels(olds: Spot[], news: Spot[], pairing: Pairing<Spot>): void {
  const hasSamePixels = (old: Spot, fresh: Spot): boolean => old.hash !== undefined && old.hash === fresh.hash
  const isUntouched = olds.length === news.length && olds.every(({ hash }, index) => hash === news[index]?.hash)
  const score = (old: Spot, fresh: Spot): number =>
    (hasSamePixels(old, fresh) ? SAME_PIXELS : 1) + (old.place === fresh.place ? SAME_PLACE_AFTER_RENUMBERING : 0)
  for (const [old, fresh] of isUntouched ? [] : align(olds, news, score)) {
    if (hasSamePixels(old, fresh)) pairing.add(old, fresh)
  }
  pairing.addByKey(olds, news, ({ hash }) => hash)
}

/** Pairs what is left between the pictures that were recognised. Returns the pairs that could have gone another way. */
function matchRepainted(olds: Spot[], news: Spot[], pairing: Pairing<Spot>): Spot[] {
  const isSingle = (spot?: Spot): boolean => !!spot && !pairing.newOf.has(spot) && !pairing.oldOf.has(spot)
  if (!olds.some(isSingle) || !news.some(isSingle)) return []
  const wasRenumbered = olds.some((old) => (pairing.newOf.get(old) ?? old).place !== old.place)
  const placeScore = wasRenumbered ? SAME_PLACE_AFTER_RENUMBERING : SAME_PLACE
  const repainted = align(olds, news, (old, fresh) => {
    if (isSingle(old) && isSingle(fresh)) return 1 + (old.place === fresh.place ? placeScore : 0)
    return pairing.newOf.get(old) === fresh ? SAME_PIXELS : 0
  }).filter(([old]) => isSingle(old))
  for (const [old, fresh] of repainted) pairing.add(old, fresh)

  const hasSingleNeighbour = (spot: Spot, lane: Spot[]): boolean =>
    [-1, 1].some((step) => isSingle(lane[lane.indexOf(spot) + step]))
  const isOpen = ([old, fresh]: [Spot, Spot]): boolean =>
    hasSingleNeighbour(old, olds) || hasSingleNeighbour(fresh, news)
  return wasRenumbered ? repainted.filter(isOpen).map(([, fresh]) => fresh) : []
}

/** The new lane that holds most of a vanished lane's pictures. */
function likeliestLane(
  spots: Spot[],
  news: Spot[],
  oldLanes: Map<string, Spot[]>,
  pairing: Pairing<Spot>,
): string | undefined {
  const hashes = new Set(spots.map(({ hash }) => hash))
  const holders = news.filter((spot) => hashes.has(spot.hash) && !oldLanes.has(spot.lane) && !pairing.oldOf.has(spot))
  const lanes = [...groupBy(holders, ({ lane }) => lane).values()]
  return lanes.sort((a, b) => b.length - a.length)[0]?.[0].lane
}
