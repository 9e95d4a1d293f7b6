import { clamp } from 'es-toolkit'
import { LEGEND_KINDS, type LegendEntry } from '../runtime/cellKinds'
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from './cell'
import {
  isNamedKind,
  kindOfPart,
  partOf,
  tidyShare,
  type CellPart,
  type SlopeHeights,
  type PartRect,
  type RectRole,
} from './cellParts'
import type { CollisionKind, NamedKind } from './model'

/** How an export spells each named kind. */
export const COLLISION_CHARACTERS: Record<NamedKind, string> = {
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

const ENTRIES: Partial<Record<NamedKind, LegendEntry>> = LEGEND_KINDS

/** Where named kinds overlap, the later one wins. Slopes come next, and then blocked. */
const WEAKEST_FIRST: CollisionKind[] = ['empty', 'ladder', 'oneWay', 'ladderTop', 'hazard']

/** Undefined for the three kinds that no legend need define. */
export function legendEntryOf(kind: CollisionKind): LegendEntry | undefined {
  if (isNamedKind(kind)) return ENTRIES[kind]
  const part = partOf(kind)
  if (!part) return undefined
  const shape = 'rect' in part ? { rect: part.rect } : { floor: part.floor }
  return { ...shape, ...(isOneWay(part) && { oneWay: true }), ...(part.role === 'hazard' && { hazard: true }) }
}

/** The kind that is nearest to a legend's entry. */
export function kindOfEntry({ rect, floor, oneWay, ladder, hazard }: LegendEntry): CollisionKind {
  if (hazard) return rect ? kindOfRect('hazard', rect) : 'hazard'
  if (floor) return kindOfPart({ role: oneWay ? 'oneWaySlope' : 'slope', floor })
  if (ladder) return oneWay ? 'ladderTop' : 'ladder'
  if (rect) return kindOfRect(oneWay ? 'oneWay' : 'blocked', rect)
  return oneWay ? 'oneWay' : 'empty'
}

export function floorOf(kind: CollisionKind): SlopeHeights | undefined {
  const part = partOf(kind)
  return part && 'floor' in part ? part.floor : undefined
}

/** The left and right heights of what is stood on in a cell. Undefined where nothing is. */
export function surfaceOf(kind: CollisionKind): SlopeHeights | undefined {
  const part = partOf(kind === 'ladderTop' ? 'oneWay' : kind)
  if (!part || part.role === 'hazard') return undefined
  return 'floor' in part ? part.floor : [1 - part.rect[1], 1 - part.rect[1]]
}

/** The named kind that does to a whole cell what this one does to its part. Any slope is `slopeUp` or `slopeDown`. */
export function wholeKindOf(kind: CollisionKind): NamedKind {
  if (isNamedKind(kind)) return kind
  const part = partOf(kind)
  if (!part || 'rect' in part) return part?.role ?? 'empty'
  return part.floor[0] < part.floor[1] ? 'slopeUp' : 'slopeDown'
}

export const kindOfRect = (role: RectRole, rect: PartRect): CollisionKind => kindOfPart({ role, rect })

/** Ground of these heights. Level ground is a slab. */
export const kindOfFloor = (left: number, right: number): CollisionKind =>
  kindOfPart({ role: 'slope', floor: [left, right] })

/** The named kind nearest to ground of these heights. They may lie outside the cell. */
export function nearestNamedFloor(left: number, right: number): CollisionKind {
  const [from, to] = [toHalves(left), toHalves(right)]
  if (from === to) return left + right >= 1 ? 'blocked' : 'empty'
  return kindOfFloor(from, to)
}

function toHalves(height: number): number {
  return Math.round(clamp(height, 0, 1) * 2) / 2
}

export const mirrorKind = (kind: CollisionKind): CollisionKind => flipKind(kind, FLIP_X)

/**
 * A mark on a flipped tile. A slope that ends up overhead, or steeper than 45°, blocks the box round it or, if it is a
 * named one, its whole cell.
 */
export function flipKind(kind: CollisionKind, flips: number): CollisionKind {
  const part = flips === 0 ? undefined : partOf(kind)
  if (!part) return kind
  if ('rect' in part) return kindOfRect(part.role, flipRect(part.rect, flips))
  const [left, right] = part.floor
  const swapped = (flips & FLIP_DIAGONAL) !== 0
  // Swapping the axes leaves a rising slope of 45° as it is, and hangs a falling one from the top right.
  const isOverhead = (swapped && left > right) !== ((flips & FLIP_Y) !== 0)
  if (isOverhead || (swapped && Math.abs(right - left) < 1)) {
    if (isNamedKind(kind)) return 'blocked'
    return kindOfRect(isOneWay(part) ? 'oneWay' : 'blocked', flipRect(boundsOfPart(part), flips))
  }
  const upright: SlopeHeights = swapped ? [0, 1] : part.floor
  return kindOfPart({ role: part.role, floor: flips & FLIP_X ? [upright[1], upright[0]] : upright })
}

function flipRect(rect: PartRect, flips: number): PartRect {
  let [left, top, right, bottom] = flips & FLIP_DIAGONAL ? [rect[1], rect[0], rect[3], rect[2]] : rect
  if (flips & FLIP_X) [left, right] = [1 - right, 1 - left]
  if (flips & FLIP_Y) [top, bottom] = [1 - bottom, 1 - top]
  return [left, top, right, bottom]
}

export function boundsOfPart(part: CellPart): PartRect {
  return 'rect' in part ? part.rect : [0, 1 - Math.max(...part.floor), 1, 1]
}

export const isOneWay = ({ role }: CellPart): boolean => role === 'oneWay' || role === 'oneWaySlope'

/** What a cell is when two things give it a kind. Wherever either part is a floor, so is the result. */
export function overlayKinds(a: CollisionKind, b: CollisionKind): CollisionKind {
  if (a === 'empty' || a === b) return b
  if (b === 'empty') return a
  if ((a === 'ladder' && wholeKindOf(b) === 'oneWay') || (b === 'ladder' && wholeKindOf(a) === 'oneWay'))
    return 'ladderTop'
  if (isNamedKind(a) && isNamedKind(b)) return strengthOf(b) > strengthOf(a) ? b : a
  const [first, second] = [partOf(a), partOf(b)]
  if (first && second) return kindOfPart(mergeParts(first, second))
  const [ladder, other] = first ? [b, a] : [a, b]
  return ladder === 'ladderTop' && strengthOf(wholeKindOf(other)) < WEAKEST_FIRST.length ? ladder : other
}

/**
 * A cell cannot be both a floor and a hazard. Where a hazard stands on a floor in its own cell, this strip along the
 * bottom of the cell above stands for it, and a body on that floor touches it.
 */
export function liftedHazard(hazard: CollisionKind, floor: CollisionKind): CollisionKind {
  const [spikes, ground] = [partOf(hazard), partOf(floor)]
  if (!spikes || !ground || ground.role === 'hazard' || (isNamedKind(hazard) && isNamedKind(floor))) return 'empty'
  const [left, top, right] = boundsOfPart(spikes)
  const [from, groundTop, to] = 'rect' in ground ? ground.rect : [0, 1 - Math.min(...ground.floor), 1]
  return top < groundTop && left < to && right > from ? kindOfRect('hazard', [left, 15 / 16, right, 1]) : 'empty'
}

function strengthOf(kind: NamedKind): number {
  if (kind === 'blocked') return WEAKEST_FIRST.length + 1
  return floorOf(kind) ? WEAKEST_FIRST.length : WEAKEST_FIRST.indexOf(kind)
}

/** A cell holds one part, so two become the box round both, or one slope where a body could walk over both. */
function mergeParts(a: CellPart, b: CellPart): CellPart {
  if ((a.role === 'hazard') !== (b.role === 'hazard')) return a.role === 'hazard' ? b : a
  const passes = isOneWay(a) && isOneWay(b)
  const [slope, other] = 'floor' in a ? [a, b] : [b, a]
  const floor = 'floor' in slope ? floorOver(slope.floor, other) : undefined
  if (floor) return { role: passes ? 'oneWaySlope' : 'slope', floor }
  const [first, second] = [boundsOfPart(a), boundsOfPart(b)]
  const least = (side: 0 | 1): number => Math.min(first[side], second[side])
  const most = (side: 2 | 3): number => Math.max(first[side], second[side])
  const role = a.role === 'hazard' ? a.role : passes ? 'oneWay' : 'blocked'
  return { role, rect: [least(0), least(1), most(2), most(3)] }
}

/** A slope with each end raised to meet the other part there. Undefined where that part stands above all of it. */
function floorOver([left, right]: SlopeHeights, other: CellPart): SlopeHeights | undefined {
  if ('floor' in other) return [Math.max(left, other.floor[0]), Math.max(right, other.floor[1])]
  const [from, top, to] = other.rect
  const height = tidyShare(1 - top)
  if (height > Math.max(left, right)) return undefined
  return [from === 0 ? Math.max(left, height) : left, to === 1 ? Math.max(right, height) : right]
}
