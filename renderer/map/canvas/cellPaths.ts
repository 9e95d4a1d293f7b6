// Cells that are not upright boxes, as paths for `onDevice`.

import { boundsOfPoints, centerOf, type Edge, type Point, type Rect } from '#shared/base/geometry'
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
export function* gridLines(geometry: GridGeometry, { x, y, width, height }: Rect): Generator<Point[]> {
  const { grid } = geometry
  const [right, bottom] = [x + width, y + height]
  if (grid.orientation === 'isometric') {
    for (let at = x + 1; at < right; at++) yield [y, bottom].map((row) => geometry.toPixels({ x: at, y: row }))
    for (let at = y + 1; at < bottom; at++) yield [x, right].map((column) => geometry.toPixels({ x: column, y: at }))
    return
  }
  const first = cellBox(grid, 0, 0)
  const corners = lineAround(geometry, { x: 0, y: 0, width: 1, height: 1 })
  // Half of a cell's sides are its own. Its neighbours draw the rest, except at the area's edge.
  const half = corners.slice(0, (corners.length + 1) / 2)
  for (let row = y; row < bottom; row++) {
    for (let column = x; column < right; column++) {
      const box = cellBox(grid, column, row)
      const isAtEdge = column === x || row === y || column === right - 1 || row === bottom - 1
      yield (isAtEdge ? corners : half).map((at) => ({ x: at.x + box.x - first.x, y: at.y + box.y - first.y }))
    }
  }
}
