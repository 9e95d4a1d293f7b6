import type { Point } from '#shared/base/geometry'
import { flipsOf, type Cell } from '#shared/map/cell'
import { cellAt } from '#shared/map/cellGrid'
import { resolveCollision } from '#shared/map/compile/collision'
import { placedLayers } from '#shared/map/drawing/placedLayers'
import { geometryOf } from '#shared/map/gridGeometry'
import type { GameMap } from '#shared/map/model'
import { tileOf, tilesetOf } from '#shared/map/tiles'

/** The tiles, without their flips, that look like a floor but let these feet fall through, in the order of the path. */
export function unmarkedFloorsAlong(map: GameMap, path: Point[]): Cell[] {
  const geometry = geometryOf(map)
  const rowOf = (feet: Point): number => Math.ceil(geometry.toCells(feet).y) - 1
  return path.flatMap((to, index) => {
    const [column, above] = [geometry.cellAt(to).x, rowOf(path[index - 1] ?? to)]
    const entered = Array.from({ length: Math.max(rowOf(to) - above, 0) }, (_, step) => above + 1 + step)
    return entered.flatMap((row) => unmarkedFloorsAt(map, column, row))
  })
}

export function isUnmarked(map: GameMap, cell: Cell): boolean {
  return tilesetOf(map, cell) !== undefined && tileOf(map, cell)?.collision === undefined
}

function unmarkedFloorsAt(map: GameMap, column: number, row: number): Cell[] {
  // Painted collision is deliberate, and a tile just above the ground is more likely grass than a floor.
  const collides = (y: number): boolean => resolveCollision(map).at(column, y) !== 'empty'
  if (cellAt(map.collision, column, row) || collides(row) || collides(row + 1)) return []
  return placedLayers(map).flatMap(({ layer, offset, visible }) => {
    if (layer.kind !== 'tiles' || !layer.collides || !visible) return []
    const shift = geometryOf(map).toCells(offset)
    const [x, y] = [column - Math.round(shift.x), row - Math.round(shift.y)]
    const cell = cellAt(layer.cells, x, y)
    return isUnmarked(map, cell) && !cellAt(layer.cells, x, y - 1) ? cell - flipsOf(cell) : []
  })
}
