import { minus, type Point } from '../../base/geometry'
import { wholeChunks } from '../../convert/tiled/chunks'
import { distinctCells } from '../../map/bulkCells'
import { paintedBounds } from '../../map/cellGrid'
import type { CellGrid } from '../../map/chunks'
import { originInTiled } from '../../map/drawing/placedLayers'
import { geometryOf } from '../../map/gridGeometry'
import type { GameMap } from '../../map/model'
import { tilesetOf } from '../../map/tiles'
import { cellBox } from '../../runtime/projection'

/**
 * Half of an odd isometric cell is no whole pixel, and which way Tiled rounds it depends on where it starts to draw a
 * layer. This gives how far its picture has a cell from `cellBox`, a pixel at most. Undefined where there is no doubt.
 */
export function tiledRounding(map: GameMap, cells: CellGrid): ((column: number, row: number) => Point) | undefined {
  const { tileWidth, tileHeight } = map
  const painted = map.orientation === 'isometric' && (tileWidth | tileHeight) & 1 && paintedBounds(cells)
  if (!painted) return undefined
  const [geometry, origin, half] = [geometryOf(map), originInTiled(map).x, { x: tileWidth >> 1, y: tileHeight >> 1 }]
  const start = minus(geometry.boundsOf(wholeChunks(painted)), overhang(map, cells))
  const under = geometry.cellAt(start)
  const top = geometry.toPixels(under)
  const [isUpper, isLeft] = [top.y + tileHeight - start.y > half.y, start.x < top.x]
  // It draws in level lines, and steps from one to the next by the rounded half.
  const offsetTo = (across: number, down: number, bottom: number): Point => {
    const box = cellBox(map, under.x + across, under.y + down)
    return { x: Math.trunc(origin + top.x + (across - down - 1) * half.x) - origin - box.x, y: bottom - box.y }
  }
  const bottom = top.y + (isUpper ? tileHeight / 2 - half.y : 0)
  const [own, next] = [offsetTo(0, 0, bottom), offsetTo(isLeft ? 0 : 1, isLeft ? 1 : 0, bottom + tileHeight / 2)]
  return (column, row) => ((column + row - under.x - under.y) & 1 ? next : own)
}

/** How far a layer's tiles may reach to the right of their cells and below them, by Tiled's reckoning. */
function overhang(map: GameMap, cells: CellGrid): Point {
  const tilesets = [...new Set(Array.from(distinctCells(cells), (cell) => tilesetOf(map, cell)?.tileset))]
  const most = (values: (number | undefined)[]): number => Math.max(0, ...values.map((value) => value ?? 0))
  const side = most(tilesets.flatMap((each) => (each?.fitToGrid ? [] : [each?.tileWidth, each?.tileHeight])))
  return {
    x: Math.max(0, most(tilesets.map((each) => each?.tileOffset?.x)) + side - map.tileWidth),
    y: most(tilesets.map((each) => each?.tileOffset?.y)),
  }
}
