// Cells that are not upright boxes, as paths for `onDevice`.

import { boundsOfPoints, centerOf, contains, type Edge, type Point, type Rect } from '#shared/base/geometry'
import { edgesAround } from '#shared/map/drawing/outlines'
import type { GridGeometry } from '#shared/map/gridGeometry'
import { cellBox } from '#shared/runtime/projection'
import type { DevicePixels } from '../../canvas/screenDrawing'

/** Through the middles of pixels, which keeps level and upright parts crisp. */
export function pathThrough(lines: Iterable<readonly Point[]>, { xOf, yOf }: DevicePixels): Path2D {
  const path = new Path2D()
  for (const line of lines) {
    line.forEach(({ x, y }, index) => path[index === 0 ? 'moveTo' : 'lineTo'](xOf(x) + 0.5, yOf(y) + 0.5))
  }
  return path
}

/** It ends where it began. */
export function lineAround(geometry: GridGeometry, area: Rect): Point[] {
  const corners = geometry.outlineOf(area)
  return [...corners, ...corners.slice(0, 1)]
}

/** The sides of a cell, each with the cell beyond it. */
export function sidesOf(geometry: GridGeometry, cell: Point): { edge: Edge; beyond: Point }[] {
  const corners = geometry.outlineOf({ ...cell, width: 1, height: 1 })
  const middle = centerOf(boundsOfPoints(corners))
  return edgesAround(corners).map(([from, to]) => ({
    edge: [from, to],
    beyond: geometry.cellAt({ x: from.x + to.x - middle.x, y: from.y + to.y - middle.y }),
  }))
}

/** The lines between an area's cells, each once. */
export function* gridLines(geometry: GridGeometry, area: Rect): Generator<Point[]> {
  const [{ grid }, { x, y, width, height }] = [geometry, area]
  const [right, bottom] = [x + width, y + height]
  if (grid.orientation === 'isometric') {
    for (let at = x + 1; at < right; at++) yield [y, bottom].map((row) => geometry.toPixels({ x: at, y: row }))
    for (let at = y + 1; at < bottom; at++) yield [x, right].map((column) => geometry.toPixels({ x: column, y: at }))
    return
  }
  const first = cellBox(grid, 0, 0)
  const corners = lineAround(geometry, { x: 0, y: 0, width: 1, height: 1 })
  const half = corners.slice(0, (corners.length + 1) / 2)
  for (let row = y; row < bottom; row++) {
    for (let column = x; column < right; column++) {
      const box = cellBox(grid, column, row)
      yield half.map((at) => ({ x: at.x + box.x - first.x, y: at.y + box.y - first.y }))
      if (column > x && row > y && column < right - 1 && row < bottom - 1) continue
      // Its neighbours draw the other half of its sides, where it has any.
      const others = sidesOf(geometry, { x: column, y: row }).filter((_, index) => index === 0 || index >= half.length)
      for (const { edge, beyond } of others) if (!contains(area, beyond)) yield edge
    }
  }
}
