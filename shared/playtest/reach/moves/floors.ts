// Which cells a body can stand on, and which it is standing on.

import type { BodyState } from '../../../runtime/bodyState'
import { BLOCKED, HAZARD, ONE_WAY, PARTIAL, type CellShape } from '../../../runtime/cellKinds'
import { Cells } from '../../../runtime/cells'
import type { BodySettings, Cell } from '../../../runtime/index'

/** Distances under this count as touching. */
export const EPSILON_PX = 1e-4

export function hasTraits(cells: Cells, traits: number, column: number, row: number): boolean {
  return (cells.shapeAt(column, row).traits & traits) !== 0
}

/** Whether the cell is part of a surface. A slope or a slab covers the top of the tile under it, as a blocked tile does. */
export function isFloor(cells: Cells, topDown: boolean, column: number, row: number): boolean {
  if (topDown) return !hasTraits(cells, BLOCKED | PARTIAL | HAZARD, column, row)
  const { traits, left, right } = cells.shapeAt(column, row)
  if (!(traits & (BLOCKED | ONE_WAY | PARTIAL))) return false
  const above = cells.shapeAt(column, row - 1)
  const isCovered = above.traits & (BLOCKED | PARTIAL) && above.from === 0 && above.to === 1 && above.bottom === 1
  return !isCovered || (Math.max(left, right) < 1 && !(above.traits & BLOCKED))
}

/** The row that feet at this height are in: on a flat floor, the one above it. */
export function feetRowAt(cells: Cells, y: number): number {
  return cells.rowAt(y - EPSILON_PX)
}

/** The floor cells that a grounded body stands on. */
export function floorsUnder(cells: Cells, { x, y }: Pick<BodyState, 'x' | 'y'>, body: BodySettings): Cell[] {
  const { width, height, topDown } = body
  const left = x - width / 2
  const right = x + width / 2
  const lastRow = feetRowAt(cells, topDown ? y : y + 2 * EPSILON_PX)
  const lastColumn = cells.columnAt(right - EPSILON_PX)
  const floors: Cell[] = []
  for (let row = topDown ? feetRowAt(cells, y - height + 2 * EPSILON_PX) : lastRow; row <= lastRow; row++) {
    for (let column = Math.min(cells.columnAt(left + EPSILON_PX), lastColumn); column <= lastColumn; column++) {
      const bears = topDown || Math.abs(highestPoint(cells, column, row, left, right) - y) < EPSILON_PX
      if (bears && cells.has(column, row) && isFloor(cells, topDown, column, row)) floors.push({ column, row })
    }
  }
  return floors
}

/** The y of the highest point of a cell's top between two x's. NaN if it has none there. */
function highestPoint(cells: Cells, column: number, row: number, fromX: number, toX: number): number {
  const { left, right, from, to } = cells.shapeAt(column, row)
  const start = fromX / cells.tileWidth - column
  const end = toX / cells.tileWidth - column
  if ((from > 0 && end <= from) || (to < 1 && start >= to)) return NaN
  const along = Math.min(Math.max(right > left ? end : start, 0), 1)
  return (row + 1 - left - (right - left) * along) * cells.tileHeight
}

export function isWhole({ left, right, from, to, bottom }: CellShape): boolean {
  return left === 1 && right === 1 && from === 0 && to === 1 && bottom === 1
}
