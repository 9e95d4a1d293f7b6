// Where a map's cells lie in its picture, as in Tiled.
//
// An isometric map has two kinds of pixels. Its objects, its spawn and a body are on the ground, seen from above, where a
// cell is `tileHeight` square. Its tiles, images and layers' offsets are in the picture, whose origin is the top corner
// of cell 0, 0. On any other map the two are the same.

import type { MapGrid, MapHeader } from './mapData.js'

interface Point {
  x: number
  y: number
}

interface Rect extends Point {
  width: number
  height: number
}

/** From the ground to the picture. It is linear, so it serves for directions too. */
export function project({ orientation, tileWidth, tileHeight }: MapGrid, { x, y }: Point): Point {
  return orientation === 'isometric' ? { x: ((x - y) * tileWidth) / (2 * tileHeight), y: (x + y) / 2 } : { x, y }
}

export function unproject({ orientation, tileWidth, tileHeight }: MapGrid, { x, y }: Point): Point {
  if (orientation !== 'isometric') return { x, y }
  const across = (x * tileHeight) / tileWidth
  return { x: y + across, y: y - across }
}

/** A cell's size on the ground. */
export function groundCell({ orientation, tileWidth, tileHeight }: MapGrid): { tileWidth: number; tileHeight: number } {
  return { tileWidth: orientation === 'isometric' ? tileHeight : tileWidth, tileHeight }
}

/** Every other row or column is shifted by half a cell. Such a map cannot be played. */
export function isStaggered({ orientation }: Pick<MapGrid, 'orientation'>): boolean {
  return orientation === 'staggered' || orientation === 'hexagonal'
}

/** Whether a staggered map shifts this row or, if its axis is `x`, this column. */
export function isShifted({ staggerIndex }: MapGrid, line: number): boolean {
  return (line & 1) === (staggerIndex === 'even' ? 0 : 1)
}

/** A staggered map's cell, in whole pixels. A line is a row or, if the axis is `x`, a column. */
export interface StaggeredCell {
  /** Half the way from one cell of a line to the next. */
  half: number
  /** From one line to the next. */
  step: number
  /** How far its pointed ends reach into the lines on either side. */
  tip: number
}

export function staggeredCell(grid: MapGrid): StaggeredCell {
  const { orientation, tileWidth, tileHeight, staggerAxis, hexSideLength = 0 } = grid
  const [along, across] = staggerAxis === 'x' ? [tileHeight, tileWidth] : [tileWidth, tileHeight]
  const side = orientation === 'hexagonal' ? hexSideLength : 0
  const tip = Math.trunc((across - side) / 2)
  return { half: Math.max(1, along >> 1), step: Math.max(1, tip + side), tip }
}

/** The upright box round a cell, in whole pixels of the picture. A tile stands on its bottom left corner. */
export function cellBox(grid: MapGrid, column: number, row: number): Rect {
  const { tileWidth: width, tileHeight: height } = grid
  if (grid.orientation === 'isometric') {
    const [x, y] = [((column - row - 1) * width) / 2, ((column + row) * height) / 2]
    return { x: Math.ceil(x) + 0, y: Math.floor(y) + (height & 1), width, height }
  }
  if (!isStaggered(grid)) return { x: column * width, y: row * height, width, height }
  const { half, step, tip } = staggeredCell(grid)
  const shift = (line: number): number => (isShifted(grid, line) ? half : 0)
  if (grid.staggerAxis === 'x')
    return { x: column * step, y: 2 * row * half + shift(column), width: step + tip, height: 2 * half }
  // An odd side leaves an even tile a pixel taller than its hexagon.
  return {
    x: 2 * column * half + shift(row),
    y: row * step,
    width: 2 * half,
    height: Math.max(step + tip, height & ~1),
  }
}

/** The upright box round an area of cells, in the picture. */
export function areaBox(grid: MapGrid, { x, y, width, height }: Rect): Rect {
  const { tileWidth, tileHeight } = grid
  if (grid.orientation === 'isometric') {
    const [left, top] = [Math.ceil(((x - y - height) * tileWidth) / 2) + 0, Math.floor(((x + y) * tileHeight) / 2)]
    const side = (width + height) / 2
    return { x: left, y: top, width: Math.floor(side * tileWidth), height: Math.floor(side * tileHeight) }
  }
  if (!isStaggered(grid)) {
    return { x: x * tileWidth, y: y * tileHeight, width: width * tileWidth, height: height * tileHeight }
  }
  const { half, step, tip } = staggeredCell(grid)
  const first = cellBox(grid, x, y)
  if (grid.staggerAxis === 'x') {
    const box = { ...first, width: width * step + tip, height: 2 * height * half }
    return width > 1 ? { ...box, y: 2 * y * half, height: box.height + half } : box
  }
  const box = { ...first, width: 2 * width * half, height: height * step + tip }
  return height > 1 ? { ...box, x: 2 * x * half, width: box.width + half } : box
}

/** Visits an area's cells in the order that their tiles are drawn. Only an orthogonal map has a choice of it. */
export function forEachInDrawOrder(
  grid: MapGrid & Pick<MapHeader, 'renderOrder'>,
  { x, y, width, height }: Rect,
  visit: (column: number, row: number) => void,
): void {
  const [right, bottom] = [x + width, y + height]
  if (grid.orientation === 'isometric') {
    for (let depth = x + y; depth < right + bottom - 1; depth++) {
      const last = Math.min(right - 1, depth - y)
      for (let column = Math.max(x, depth - bottom + 1); column <= last; column++) visit(column, depth - column)
    }
  } else if (isStaggered(grid) && grid.staggerAxis === 'x') {
    const [higher, lower] = isShifted(grid, x) ? [x + 1, x] : [x, x + 1]
    for (let row = y; row < bottom; row++) {
      for (let column = higher; column < right; column += 2) visit(column, row)
      for (let column = lower; column < right; column += 2) visit(column, row)
    }
  } else {
    const order = (grid.orientation ? undefined : grid.renderOrder) ?? 'right-down'
    const [leftward, upward] = [order.startsWith('left'), order.endsWith('up')]
    for (let down = 0; down < height; down++) {
      const row = upward ? bottom - 1 - down : y + down
      for (let across = 0; across < width; across++) visit(leftward ? right - 1 - across : x + across, row)
    }
  }
}
