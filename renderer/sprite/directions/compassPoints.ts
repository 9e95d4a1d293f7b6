import { anglesAround, normalAngle } from '#shared/sprite/angles'
import type { Direction } from '#shared/sprite/model'

export interface CompassPoint {
  direction: Direction
  /** Where it is on the dial. */
  degrees: number
}

/** Clockwise. Until every direction has an angle of its own, they are spread evenly from the top, in their order. */
export function compassPoints(directions: Direction[]): CompassPoint[] {
  const own = directions.flatMap(({ angle }) => (angle === undefined ? [] : [normalAngle(angle)]))
  const angles = new Set(own).size === directions.length ? own : anglesAround(directions.length, 270, 'clockwise')
  return directions
    .map((direction, index) => ({ direction, degrees: angles[index] ?? 0 }))
    .sort((a, b) => a.degrees - b.degrees)
}
