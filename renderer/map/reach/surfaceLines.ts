import { clamp } from 'es-toolkit'
import type { Point, Rect } from '#shared/base/geometry'
import { floorOf } from '#shared/map/collisionKinds'
import { resolveCollision } from '#shared/map/compile/collision'
import type { GameMap } from '#shared/map/model'
import type { FloorSpan, Reach } from '#shared/playtest/reach/reach'

/** Cells smaller than this on screen are not looked into for slopes. */
const SMALLEST_SLOPE_PX = 3

/** The surfaces that cross an area of world pixels, cut to it. */
export function surfacesIn(
  map: GameMap,
  { surfaces }: Reach,
  { x, y, width, height }: Rect,
): { surface: FloorSpan; from: number; to: number }[] {
  const [left, right] = [Math.floor(x / map.tileWidth), Math.floor((x + width) / map.tileWidth)]
  const [top, bottom] = [Math.floor(y / map.tileHeight), Math.floor((y + height) / map.tileHeight)]
  return surfaces
    .filter(({ isRoof }) => !isRoof)
    .filter(({ row, fromColumn, toColumn }) => row >= top && row <= bottom && fromColumn <= right && toColumn >= left)
    .map((surface) => ({ surface, from: Math.max(surface.fromColumn, left), to: Math.min(surface.toColumn, right) }))
}

/** The ground along some columns of a row, in world pixels. */
export function groundLine(map: GameMap, row: number, from: number, to: number, zoom: number): Point[] {
  const at = (column: number, height: number): Point => ({
    x: column * map.tileWidth,
    y: (row + 1 - height) * map.tileHeight,
  })
  if (map.tileWidth * zoom < SMALLEST_SLOPE_PX) return [at(from, 1), at(to + 1, 1)]
  return Array.from({ length: to - from + 1 }, (_, along) => {
    const [left, right] = heightsOf(map, from + along, row)
    return [at(from + along, left), at(from + along + 1, right)]
  }).flat()
}

/** The surface that a click means: the nearest line within a cell or, top-down, the floor under it. */
export function surfaceAt(map: GameMap, reach: Reach, point: Point): FloorSpan | undefined {
  const { tileWidth, tileHeight } = map
  if (reach.body.topDown) return surfacesIn(map, reach, { ...point, width: 0, height: 0 })[0]?.surface
  const around = { x: point.x - tileWidth / 2, y: point.y - tileHeight, width: tileWidth, height: 2 * tileHeight }
  const distanceTo = ({ row, fromColumn, toColumn }: FloorSpan): number => {
    const column = clamp(Math.floor(point.x / tileWidth), fromColumn, toColumn)
    const along = clamp(point.x / tileWidth - column, 0, 1)
    const [left, right] = heightsOf(map, column, row)
    const y = (row + 1 - left - (right - left) * along) * tileHeight
    return Math.hypot((column + along) * tileWidth - point.x, y - point.y)
  }
  return surfacesIn(map, reach, around)
    .map(({ surface }) => surface)
    .sort((a, b) => distanceTo(a) - distanceTo(b))[0]
}

function heightsOf(map: GameMap, column: number, row: number): [left: number, right: number] {
  return floorOf(resolveCollision(map).at(column, row)) ?? [1, 1]
}
