import { clamp, minBy } from 'es-toolkit'
import type { Point, Rect } from '#shared/base/geometry'
import { surfaceOf } from '#shared/map/collisionKinds'
import { resolveCollision } from '#shared/map/compile/collision'
import { geometryOf } from '#shared/map/gridGeometry'
import type { GameMap } from '#shared/map/model'
import type { FloorSpan } from '#shared/playtest/reach/reach'

/** Cells smaller than this on screen are not looked into for slopes. */
const SMALLEST_SLOPE_PX = 3

export interface CutSurface {
  surface: FloorSpan
  from: number
  to: number
}

/** The surfaces that cross an area of world pixels, cut to it. */
export function surfacesIn(map: GameMap, surfaces: FloorSpan[], view: Rect): CutSurface[] {
  const { x: left, y: top, width, height } = geometryOf(map).cellsIn(view)
  const [right, bottom] = [left + width, top + height]
  return surfaces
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

/** `x` is in cells, and the point in world pixels. */
export function pointOnGround(map: GameMap, row: number, x: number, column = Math.floor(x)): Point {
  const [left, right] = heightsOf(map, column, row)
  return geometryOf(map).toPixels({ x, y: row + 1 - left - (right - left) * (x - column) })
}

/** The surface that a click means: the nearest line within a cell or, top-down, the floor under it. */
export function surfaceAt(map: GameMap, surfaces: FloorSpan[], point: Point): FloorSpan | undefined {
  const { x, y } = geometryOf(map).toCells(point)
  const near = surfaces.filter(({ row, fromColumn, toColumn, isTopDown }) => {
    const [across, down] = isTopDown ? [0, 0] : [0.5, 1]
    return x + across >= fromColumn && x - across < toColumn + 1 && y + down >= row && y - down < row + 1
  })
  return minBy(near, ({ row, fromColumn, toColumn }) => {
    const column = clamp(Math.floor(x), fromColumn, toColumn)
    const nearest = pointOnGround(map, row, clamp(x, column, column + 1), column)
    return Math.hypot(nearest.x - point.x, nearest.y - point.y)
  })
}

function heightsOf(map: GameMap, column: number, row: number): [left: number, right: number] {
  return surfaceOf(resolveCollision(map).at(column, row)) ?? [1, 1]
}
