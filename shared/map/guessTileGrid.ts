import { divides, type Size } from '../base/geometry'
import { gridShape, type Grid } from '../imaging/grid'
import type { TileGrid } from './model'

const COMMON_SIDES = [16, 32, 24, 8]
const MOST_PLAIN_TILES_ACROSS = 32

/**
 * The likeliest cut of a tileset, given the slicer's grids, best first. The slicer looks for sprites, and tiles that
 * join into one picture look like few or none, so a size that divides the image stands in.
 */
export function guessTileGrid(grids: Grid[], image: Size, mapCell?: Size): TileGrid {
  const found = grids.find((grid) => isTileGrid(grid, image))
  const hasGaps = found !== undefined && found.margin.x + found.spacing.x > 0
  if (mapCell && !hasGaps && divides(mapCell, image) && (!found || divides(mapCell, found))) return plain(mapCell)
  if (found) return { ...plain(found), margin: found.margin.x, spacing: found.spacing.x }
  const fitting = COMMON_SIDES.map((side) => ({ width: side, height: side })).filter((cell) => divides(cell, image))
  const cell = fitting.find(({ width }) => image.width / width <= MOST_PLAIN_TILES_ACROSS) ?? fitting[0]
  return plain(cell ?? { width: Math.min(16, image.width), height: Math.min(16, image.height) })
}

function isTileGrid(grid: Grid, image: Size): boolean {
  const { columns, rows } = gridShape(grid, image)
  const isEven = rows === 1 || columns === 1 || (grid.margin.x === grid.margin.y && grid.spacing.x === grid.spacing.y)
  return grid.width === grid.height && columns * rows > 1 && isEven
}

function plain({ width, height }: Size): TileGrid {
  return { tileWidth: width, tileHeight: height, margin: 0, spacing: 0 }
}
