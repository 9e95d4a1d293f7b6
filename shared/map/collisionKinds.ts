import { clamp } from 'es-toolkit'
import { LEGEND_KINDS, type LegendEntry } from '../runtime/cellKinds'
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from './cell'
import { COLLISION_KINDS, type CollisionKind } from './model'

/** How an export spells each kind. */
export const COLLISION_CHARACTERS: Record<CollisionKind, string> = {
  empty: '.',
  blocked: '#',
  oneWay: '-',
  slopeUp: 'R',
  slopeDown: 'F',
  slopeUpLow: 'a',
  slopeUpHigh: 'b',
  slopeDownHigh: 'c',
  slopeDownLow: 'd',
  ladder: 'H',
  ladderTop: 'T',
  hazard: 'x',
}

const ENTRIES: Partial<Record<CollisionKind, LegendEntry>> = LEGEND_KINDS

/** Where kinds overlap, the later one wins. Slopes come between the last two. */
const WEAKEST_FIRST: CollisionKind[] = ['empty', 'ladder', 'oneWay', 'ladderTop', 'hazard']

export const legendEntryOf = (kind: CollisionKind): LegendEntry | undefined => ENTRIES[kind]

/** A slope's left and right heights, in tiles. */
export const floorOf = (kind: CollisionKind): [left: number, right: number] | undefined => ENTRIES[kind]?.floor

/** The kind nearest to ground of these heights, in tiles above a cell's bottom. They may lie outside the cell. */
export function kindOfFloor(left: number, right: number): CollisionKind {
  const [from, to] = [toHalves(left), toHalves(right)]
  if (from === to) return left + right >= 1 ? 'blocked' : 'empty'
  return COLLISION_KINDS.find((kind) => floorOf(kind)?.[0] === from && floorOf(kind)?.[1] === to) ?? 'blocked'
}

function toHalves(height: number): number {
  return Math.round(clamp(height, 0, 1) * 2) / 2
}

export function mirrorKind(kind: CollisionKind): CollisionKind {
  const floor = floorOf(kind)
  return floor ? kindOfFloor(floor[1], floor[0]) : kind
}

/** A mark on a flipped tile. A slope that ends up overhead, or steeper than 45°, blocks its whole cell. */
export function flipKind(kind: CollisionKind, flips: number): CollisionKind {
  if (!floorOf(kind)) return kind
  const swapped = (flips & FLIP_DIAGONAL) !== 0
  if (swapped && kind !== 'slopeUp' && kind !== 'slopeDown') return 'blocked'
  // Swapping the axes leaves a rising slope as it is, and hangs a falling one from the top right.
  const isOverhead = (swapped && kind === 'slopeDown') !== ((flips & FLIP_Y) !== 0)
  if (isOverhead) return 'blocked'
  const upright = swapped ? 'slopeUp' : kind
  return flips & FLIP_X ? mirrorKind(upright) : upright
}

/** What a cell is when two things give it a kind. */
export function overlayKinds(a: CollisionKind, b: CollisionKind): CollisionKind {
  if ((a === 'ladder' && b === 'oneWay') || (a === 'oneWay' && b === 'ladder')) return 'ladderTop'
  return strengthOf(b) > strengthOf(a) ? b : a
}

function strengthOf(kind: CollisionKind): number {
  if (kind === 'blocked') return WEAKEST_FIRST.length + 1
  return floorOf(kind) ? WEAKEST_FIRST.length : WEAKEST_FIRST.indexOf(kind)
}
