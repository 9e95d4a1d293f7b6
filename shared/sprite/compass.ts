import { anglesAround, normalAngle } from './angles'
import type { Direction } from './model'

const UP = 270

interface CompassPoint {
  direction: Direction
  /** Where it is on the dial. */
  degrees: number
}

/** Clockwise from the top. Until every direction has an angle of its own, they are spread evenly from the top, in their order. */
export function compassPoints(directions: Direction[]): CompassPoint[] {
  const own = directions.flatMap(({ angle }) => (angle === undefined ? [] : [normalAngle(angle)]))
  const angles = new Set(own).size === directions.length ? own : anglesAround(directions.length, UP, 'clockwise')
  return directions
    .map((direction, index) => ({ direction, degrees: angles[index] ?? 0 }))
    .sort((a, b) => normalAngle(a.degrees - UP) - normalAngle(b.degrees - UP))
}
