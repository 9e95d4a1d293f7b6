// Tiles that were painted over each other, as a stack of tile layers.

import { sortBy } from 'es-toolkit'
import type { Point } from '../../base/geometry'
import { GridWriter } from '../../map/cellGrid'
import type { CellGrid } from '../../map/chunks'
import type { StoredTile } from './storedTiles'

/** Whether a tile layer with cells of this side can hold it, and draw it over nothing but its own cell's. */
export function liesInCell({ x, y, width, height, column, row, opacity }: StoredTile, side: number): boolean {
  const [left, top] = [x - column * side, y - row * side]
  return opacity === 1 && left >= 0 && top >= 0 && left + width <= side && top + height <= side
}

/**
 * A grid for each height of the stacks, bottom first. A tile layer puts a small tile at its cell's bottom left, so
 * those that an image's edge has cut short have grids of their own, with a `shift`.
 */
export function toGrids(tiles: StoredTile[], side: number): { cells: CellGrid; shift: Point }[] {
  const heights = new GridWriter()
  const grids = new Map([['0 0 0', { height: 0, shift: { x: 0, y: 0 }, writer: new GridWriter() }]])
  for (const { cell, column, row, ...box } of tiles) {
    const height = heights.get(column, row)
    const shift = { x: box.x - column * side, y: box.y + box.height - (row + 1) * side }
    const key = `${height} ${shift.x} ${shift.y}`
    const grid = grids.get(key) ?? { height, shift, writer: new GridWriter() }
    grids.set(key, grid)
    grid.writer.set(column, row, cell)
    heights.set(column, row, height + 1)
  }
  return sortBy([...grids.values()], ['height']).map(({ writer, shift }) => ({ cells: writer.finish(), shift }))
}
