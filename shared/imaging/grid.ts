import type { Point, Rect, Size } from '../base/geometry'

/** Cells of one size. `margin` is the first cell's position, and `spacing` the gap between two cells. */
export interface Grid extends Size {
  margin: Point
  spacing: Point
}

type GridShape = Record<'columns' | 'rows', number>

/** With no margin or spacing. */
export function plainGrid({ width, height }: Size): Grid {
  return { width, height, margin: { x: 0, y: 0 }, spacing: { x: 0, y: 0 } }
}

/** The grid that these cells lie on. */
export function gridThrough({ width, height }: Size, cells: Rect[]): Grid {
  function along(axis: 'x' | 'y', side: number): { margin: number; spacing: number } {
    const starts = [...new Set(cells.map((cell) => cell[axis]))].sort((a, b) => a - b)
    const steps = starts.slice(1).map((start, index) => start - (starts[index] ?? 0))
    const spacing = steps.length > 0 ? Math.min(...steps) % side : 0
    return { margin: (starts[0] ?? 0) % (side + spacing), spacing }
  }
  const [x, y] = [along('x', width), along('y', height)]
  return { width, height, margin: { x: x.margin, y: y.margin }, spacing: { x: x.spacing, y: y.spacing } }
}

/** How many whole cells fit. The far edges need no margin, as in Tiled. */
export function gridShape({ width, height, margin, spacing }: Grid, image: Size): GridShape {
  return {
    columns: Math.max(0, Math.floor((image.width - margin.x + spacing.x) / (width + spacing.x))),
    rows: Math.max(0, Math.floor((image.height - margin.y + spacing.y) / (height + spacing.y))),
  }
}

/** How far a sheet that was resized or cropped may be from a whole number of these cells. */
export function slackOf(cell: number): number {
  return Math.floor(cell / 20)
}

/** How many frames fit. Unlike a tile, the last of several may reach a little past the image's edge. */
export function frameShape({ width, height, margin, spacing }: Grid, image: Size): GridShape {
  return {
    columns: framesAlong(image.width, width, margin.x, spacing.x),
    rows: framesAlong(image.height, height, margin.y, spacing.y),
  }
}

/** `frameShape`, along one side. */
export function framesAlong(length: number, cell: number, margin: number, spacing: number): number {
  return length - margin < cell ? 0 : Math.floor((length - margin + spacing + slackOf(cell)) / (cell + spacing))
}

export function cellRect({ width, height, margin, spacing }: Grid, column: number, row: number): Rect {
  return { x: margin.x + column * (width + spacing.x), y: margin.y + row * (height + spacing.y), width, height }
}

/** The size of an image that holds this many cells, with the margin on every side. */
export function sheetSize(grid: Grid, columns: number, rows: number): Size {
  const { x, y } = cellRect(grid, columns, rows)
  return { width: x - grid.spacing.x + grid.margin.x, height: y - grid.spacing.y + grid.margin.y }
}

/** Every whole cell, in reading order. */
export function gridCells(grid: Grid, image: Size): Rect[] {
  return firstCells(grid, gridShape(grid, image))
}

/** In reading order. */
export function firstCells(grid: Grid, { columns, rows }: GridShape): Rect[] {
  return Array.from({ length: columns * rows }, (_, cell) => cellRect(grid, cell % columns, Math.floor(cell / columns)))
}

export function isCellOf({ width, height, margin, spacing }: Grid, rect: Rect): boolean {
  const isAligned = (rect.x - margin.x) % (width + spacing.x) === 0 && (rect.y - margin.y) % (height + spacing.y) === 0
  return isAligned && rect.width === width && rect.height === height
}

/**
 * Rows from top to bottom, each from left to right. A rectangle joins a row if it overlaps the row's topmost rectangle
 * by half the height of the shorter one.
 */
export function inRows<Item extends Rect>(rects: Item[]): Item[][] {
  const rows: [Item, ...Item[]][] = []
  for (const rect of rects.toSorted((a, b) => a.y - b.y || a.x - b.x)) {
    const row = rows.at(-1)
    if (row && row[0].y + row[0].height - rect.y >= Math.min(row[0].height, rect.height) / 2) row.push(rect)
    else rows.push([rect])
  }
  return rows.map((row) => row.sort((a, b) => a.x - b.x))
}

export function inColumns<Item extends Rect>(rects: Item[]): Item[][] {
  const turned = rects.map((rect) => ({ x: rect.y, y: rect.x, width: rect.height, height: rect.width, rect }))
  return inRows(turned).map((column) => column.map(({ rect }) => rect))
}
