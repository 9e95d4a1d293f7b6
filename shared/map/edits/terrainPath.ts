import type { Point } from '../../base/geometry'
import type { TerrainSet } from '../model'
import { spotNear, type Spot } from './paintTerrain'
import { lineCells } from './regions'

const SAMPLES_PER_CELL = 6
/** How far the middle of a cell reaches each way, in cells. No corner or edge is near it. */
const MIDDLE_REACH = 1 / 4

/** The corners and edges that a hand passes between two points, which are given in cells with their fractions. */
export function spotsAlong(kind: TerrainSet['kind'], from: Point, to: Point): Spot[] {
  if (kind === 'edge') return edgesCrossed(lineCells(cellOf(from), cellOf(to)))
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) * SAMPLES_PER_CELL) || 1
  const points = Array.from({ length: steps + 1 }, (_, step) => ({
    x: from.x + ((to.x - from.x) * step) / steps,
    y: from.y + ((to.y - from.y) * step) / steps,
  }))
  return points.filter((point) => kind === 'corner' || !isInMiddle(point)).map((point) => spotNear(kind, point))
}

export function cellOf({ x, y }: Point): Point {
  return { x: Math.floor(x), y: Math.floor(y) }
}

function isInMiddle({ x, y }: Point): boolean {
  return [x, y].every((at) => Math.abs(at - Math.floor(at) - 0.5) < MIDDLE_REACH)
}

/** A road follows the hand from cell to cell. The nearest edges would add a stub to each side of it. */
function edgesCrossed(cells: Point[]): Spot[] {
  return cells.slice(1).flatMap((to, index) => {
    const from = cells[index] ?? to
    const sideways = from.x === to.x ? [] : [{ x: from.x + to.x + 1, y: 2 * from.y + 1 }]
    return from.y === to.y ? sideways : [...sideways, { x: 2 * to.x + 1, y: from.y + to.y + 1 }]
  })
}
