import type { Point } from '../../base/geometry'
import type { Cell } from '../../runtime/index'
import type { Level } from './Level'

/**
 * Top-down, a berth is the middle of the smallest block of cells that holds the body, named by its top left cell.
 * Whatever gap between blocked cells the body fits through, it fits through from berth to berth.
 */
export function berthAt({ body, tileWidth, tileHeight }: Level, { column, row }: Cell): Point {
  return {
    x: (column + Math.max(Math.ceil(body.width / tileWidth), 1) / 2) * tileWidth,
    y: (row + Math.max(Math.ceil(body.height / tileHeight), 1) / 2) * tileHeight + body.height / 2,
  }
}

export function nearestBerth(level: Level, { x, y }: Point): Cell {
  const first = berthAt(level, { column: 0, row: 0 })
  return { column: Math.round((x - first.x) / level.tileWidth), row: Math.round((y - first.y) / level.tileHeight) }
}
