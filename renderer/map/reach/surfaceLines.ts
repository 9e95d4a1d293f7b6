import { clamp, minBy } from 'es-toolkit'
import type { Point, Rect } from '#shared/base/geometry'
import { surfaceOf } from '#shared/map/collisionKinds'
import { resolveCollision } from '#shared/map/compile/collision'
import { geometryOf } from '#shared/map/gridGeometry'
import type { GameMap } from '#shared/map/model'
import type { FloorSpan, Reach } from '#shared/playtest/reach/reach'

/** Cells smaller than this on screen are not looked into for slopes. */
const SMALLEST_SLOPE_PX = 3

type CutSurface = { surface: FloorSpan; from: number; to: number }

/** The surfaces that cross an area of world pixels, cut to it. */
export function surfacesIn(map: GameMap, { surfaces }: Reach, view: Rect): CutSurface[] {
  const { x: left, y: top } = geometryOf(map).cellAt(view)
  const { x: right, y: bottom } = geometryOf(map).cellAt({ x: view.x + view.width, y: view.y + view.height })
  return surfaces
    .filter(({ isRoof }) => !isRoof)
    .filter(({ row, fromColumn, toColumn }) => row >= top && row <= bottom && fromColumn <= right && toColumn >= left)
    .map((surface) => ({ surface, from: Math.max(surface.fromColumn, left), to: Math.min(surface.toColumn, right) }))
}

/** The ground along some columns of a row, in world pixels. */
export function groundLine(map: GameMap, row: number, from: number, to: number, zoom: number): Point[] {
  const geometry = geometryOf(map)
  const at = (column: number, height: number): Point => geometry.toPixels({ x: column, y: row + 1 - height })
  if (geometry.cellSize.width * zoom < SMALLEST_SLOPE_PX) return [at(from, 1), at(to + 1, 1)]
  return Array.from({ length: to - from + 1 }, (_, along) => {
    const [left, right] = heightsOf(map, from + along, row)
    return [at(from + along, left), at(from + along + 1, right)]
  }).flat()
}

/** The surface that a click means: the nearest line within a cell or, top-down, the floor under it. */
export function surfaceAt(map: GameMap, reach: Reach, point: Point): FloorSpan | undefined {
  const geometry = geometryOf(map)
  if (reach.body.topDown) return surfacesIn(map, reach, { ...point, width: 0, height: 0 })[0]?.surface
  const { x, y } = geometry.toCells(point)
  const around = geometry.boundsOf({ x: x - 0.5, y: y - 1, width: 1, height: 2 })
  const distanceTo = ({ row, fromColumn, toColumn }: FloorSpan): number => {
    const column = clamp(Math.floor(x), fromColumn, toColumn)
    const along = clamp(x - column, 0, 1)
    const [left, right] = heightsOf(map, column, row)
    const nearest = geometry.toPixels({ x: column + along, y: row + 1 - left - (right - left) * along })
    return Math.hypot(nearest.x - point.x, nearest.y - point.y)
  }
  return minBy(surfacesIn(map, reach, around), ({ surface }) => distanceTo(surface))?.surface
}

function heightsOf(map: GameMap, column: number, row: number): [left: number, right: number] {
  return surfaceOf(resolveCollision(map).at(column, row)) ?? [1, 1]
}
