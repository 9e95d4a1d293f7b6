import type { Point, Rect, Size } from '../base/geometry'

/** Cells of one size. `margin` is the first cell's position, and `spacing` the gap between two cells. */
export interface Grid extends Size {
  margin: Point
  spacing: Point
}

/** How many whole cells fit. The far edges need no margin, as in Tiled. */
export function gridShape({ width, height, margin, spacing }: Grid, image: Size): { columns: number; rows: number } {
  return {
    columns: Math.max(0, Math.floor((image.width - margin.x + spacing.x) / (width + spacing.x))),
    rows: Math.max(0, Math.floor((image.height - margin.y + spacing.y) / (height + spacing.y))),
  }
}

export function cellRect({ width, height, margin, spacing }: Grid, column: number, row: number): Rect {
  return { x: margin.x + column * (width + spacing.x), y: margin.y + row * (height + spacing.y), width, height }
}

/** Every whole cell, in reading order. */
export function gridCells(grid: Grid, image: Size): Rect[] {
  const { columns, rows } = gridShape(grid, image)
  return Array.from({ length: columns * rows }, (_, cell) => cellRect(grid, cell % columns, Math.floor(cell / columns)))
}

export function isCellOf({ width, height, margin, spacing }: Grid, rect: Rect): boolean {
  const isAligned = (rect.x - margin.x) % (width + spacing.x) === 0 && (rect.y - margin.y) % (height + spacing.y) === 0
  return isAligned && rect.width === width && rect.height === height
}
