import { clamp } from 'es-toolkit'
import type { Size } from '../../base/geometry'
import { kindOfPart, partOf, type CellPart, type PartRect } from '../cellParts'
import { boundsOfPart } from '../collisionKinds'
import type { CollisionKind, PartRole } from '../model'

/** A tile or a value, with its size in pixels. */
export interface Marked {
  kind: CollisionKind
  size: Size
}

/** A rectangle's sides, in the order of a `PartRect`. A slope has a `left` and a `right` height. */
export const SIDES = ['left', 'top', 'right', 'bottom'] as const
export type CellSide = (typeof SIDES)[number]

export const isSlopeRole = (role: PartRole): role is 'slope' | 'oneWaySlope' =>
  role === 'slope' || role === 'oneWaySlope'

export const sidesOf = (role: PartRole): readonly CellSide[] => (isSlopeRole(role) ? ['left', 'right'] : SIDES)

/** A kind's shape in this role: a slope's box, or level ground at a rectangle's top. */
export function partAs(kind: CollisionKind, role: PartRole): CellPart {
  const part = partOf(kind)
  const rect: PartRect = part ? boundsOfPart(part) : [0, 1, 1, 1]
  if (!isSlopeRole(role)) return { role, rect: part ? rect : [0, 0, 1, 1] }
  return { role, floor: part && 'floor' in part ? part.floor : [1 - rect[1], 1 - rect[1]] }
}

/** What a kind becomes when a role is chosen for it. It keeps a shape that suits, and otherwise gets one to start from. */
export function withRole(kind: CollisionKind, role: PartRole): CollisionKind {
  const part = partAs(kind, role)
  if ('floor' in part) return kindOfPart(part.floor[0] === part.floor[1] ? { ...part, floor: [0.25, 0.75] } : part)
  const kept = kindOfPart(part)
  return kept === role ? kindOfPart({ ...part, rect: [0, 0.5, 1, 1] }) : kept
}

/** The pixels that a side is measured in: from the tile's left or top, and a slope's heights from its bottom. */
export function lengthAlong(role: PartRole, side: CellSide, { width, height }: Size): number {
  return isSlopeRole(role) || side === 'top' || side === 'bottom' ? height : width
}

export function sideOf(kind: CollisionKind, role: PartRole, side: CellSide, size: Size): number {
  const part = partAs(kind, role)
  const share = 'floor' in part ? part.floor[side === 'left' ? 0 : 1] : part.rect[SIDES.indexOf(side)]
  return (share ?? 0) * lengthAlong(role, side, size)
}

/** A side that would pass the opposite one pushes it along, so that a rectangle keeps a pixel. */
export function withSide(
  kind: CollisionKind,
  role: PartRole,
  side: CellSide,
  pixels: number,
  size: Size,
): CollisionKind {
  const [part, pixel] = [partAs(kind, role), 1 / lengthAlong(role, side, size)]
  const share = pixels * pixel
  if ('floor' in part)
    return kindOfPart({ ...part, floor: side === 'left' ? [share, part.floor[1]] : [part.floor[0], share] })
  const rect: PartRect = [...part.rect]
  const [start, end] = side === 'left' || side === 'right' ? ([0, 2] as const) : ([1, 3] as const)
  if (side === 'left' || side === 'top') {
    rect[start] = clamp(share, 0, 1 - pixel)
    rect[end] = Math.max(rect[end], rect[start] + pixel)
  } else {
    rect[end] = clamp(share, pixel, 1)
    rect[start] = Math.min(rect[start], rect[end] - pixel)
  }
  return kindOfPart({ ...part, rect })
}
