import type { BodyState } from '../../../runtime/bodyState'
import { BLOCKED, HAZARD, LADDER, ONE_WAY, PARTIAL } from '../../../runtime/cellKinds'
import type { BodySettings } from '../../../runtime/index'
import { SKIN_PX } from '../../../runtime/outline'
import type { Edges } from '../../../runtime/rooms'
import type { CellTable } from './CellTable'
import { isIn } from './edges'

/** Nearer than this to a cell, only a real sweep can tell whether the body touches it. */
export const MARGIN_PX = 2 * SKIN_PX
const OFF_GRID = PARTIAL | HAZARD

/** A rectangle within which the feet can move without meeting anything, so that no cell need be looked up. */
export class FreeSpace implements Edges {
  left = Infinity
  top = -Infinity
  right = -Infinity
  bottom = Infinity

  reset(): void {
    this.left = Infinity
  }

  /** Whether a tick to that point touches nothing, or nothing but the `wall` on one side that it began against. */
  findInAir(
    { x, y }: BodyState,
    cells: CellTable,
    { width, height }: BodySettings,
    toX: number,
    toY: number,
    wall: number,
    watchesLadders: boolean,
  ): boolean {
    const { tileWidth, tileHeight } = cells
    const half = width / 2 + MARGIN_PX
    const fromColumn = Math.floor((Math.min(x, toX) - half) / tileWidth) + (wall < 0 ? 1 : 0)
    const toColumn = Math.floor((Math.max(x, toX) + half) / tileWidth) - (wall > 0 ? 1 : 0)
    const fromRow = Math.floor((Math.min(y, toY) - height - MARGIN_PX) / tileHeight)
    const toRow = Math.floor((Math.max(y, toY) + MARGIN_PX) / tileHeight)
    const traits = cells.traitsOfBlock(fromColumn, fromRow, toColumn, toRow)
    if (traits & (BLOCKED | OFF_GRID) || toColumn < fromColumn) return false
    this.left = wall === 0 ? fromColumn * tileWidth + half : -Infinity
    this.right = wall === 0 ? (toColumn + 1) * tileWidth - half : Infinity
    this.top = fromRow * tileHeight + height + MARGIN_PX
    this.bottom = (toRow + 1) * tileHeight - MARGIN_PX

    if (wall !== 0) {
      const column = wall > 0 ? toColumn + 1 : fromColumn - 1
      if (cells.traitsOfBlock(column, fromRow, column, toRow) & OFF_GRID) return false
      const lastRow = Math.floor((y - MARGIN_PX) / tileHeight)
      let row = Math.floor((y - height + MARGIN_PX) / tileHeight)
      while (row <= lastRow && !(cells.traitsOfBlock(column, row, column, row) & BLOCKED)) row++
      if (row > lastRow) return false
      this.top = Math.max(this.top, row * tileHeight + MARGIN_PX)
      this.bottom = Math.min(this.bottom, (row + 1) * tileHeight + height - MARGIN_PX)
    }
    if (traits === 0 || toY < y) return true

    // It goes down among one-way tiles or ladders.
    const feetRow = Math.floor((y - MARGIN_PX) / tileHeight)
    if (cells.traitsOfBlock(fromColumn, feetRow + 1, toColumn, toRow) & ONE_WAY) return false
    if (!watchesLadders || !(cells.traitsOfBlock(fromColumn, fromRow, toColumn, toRow + 1) & LADDER)) return true
    this.#keepTo(cells, Math.floor(x / tileWidth), feetRow)
    return isIn(this, toX, toY)
  }

  /** Narrows what `findInAir` has found to the cell that the feet are in, if that is a ladder's. */
  keepToLadder({ x, y }: BodyState, cells: CellTable, toX: number, toY: number): boolean {
    const column = cells.columnAt(x)
    const row = cells.rowAt(y)
    this.#keepTo(cells, column, row)
    return (cells.traitsOfBlock(column, row, column, row) & LADDER) !== 0 && isIn(this, x, y) && isIn(this, toX, toY)
  }

  /** Whether a tick to that point touches nothing but a flat floor, and stays on it. */
  findOnFloor({ x, y }: BodyState, cells: CellTable, { width, height }: BodySettings, toX: number): boolean {
    const { tileWidth, tileHeight } = cells
    const half = width / 2 + MARGIN_PX
    const fromColumn = Math.floor((Math.min(x, toX) - half) / tileWidth)
    const toColumn = Math.floor((Math.max(x, toX) + half) / tileWidth)
    const floorRow = Math.round(y / tileHeight)
    const fromRow = Math.floor((y - height - MARGIN_PX) / tileHeight)
    if (cells.traitsOfBlock(fromColumn, fromRow, toColumn, floorRow - 1) & (BLOCKED | OFF_GRID)) return false
    if (cells.traitsOfBlock(fromColumn, floorRow, toColumn, floorRow) & OFF_GRID) return false
    // One cell must bear it at both ends of the tick.
    const overhang = width / 2 - MARGIN_PX
    const lastColumn = Math.floor((Math.min(x, toX) + overhang) / tileWidth)
    let column = Math.floor((Math.max(x, toX) - overhang) / tileWidth)
    while (column <= lastColumn && !(cells.traitsOfBlock(column, floorRow, column, floorRow) & (BLOCKED | ONE_WAY)))
      column++
    this.left = Math.max(fromColumn * tileWidth + half, column * tileWidth - overhang)
    this.right = Math.min((toColumn + 1) * tileWidth - half, (column + 1) * tileWidth + overhang)
    this.top = -Infinity
    this.bottom = Infinity
    return column <= lastColumn
  }

  #keepTo({ tileWidth, tileHeight }: CellTable, column: number, row: number): void {
    this.left = Math.max(this.left, column * tileWidth + MARGIN_PX)
    this.right = Math.min(this.right, (column + 1) * tileWidth - MARGIN_PX)
    this.top = Math.max(this.top, row * tileHeight + MARGIN_PX)
    this.bottom = Math.min(this.bottom, (row + 1) * tileHeight - MARGIN_PX)
  }
}
