import { isEqual, uniqWith } from 'es-toolkit'
import { divides, type Size } from '../base/geometry'
import { gridShape, type Grid } from '../imaging/grid'
import type { GuessedSlicing } from '../imaging/slicing/slicing'
import type { TileGrid } from './model'

const MOST_READINGS = 4

/**
 * The cuts to offer for a tileset, best first, from the slicer's reading of it as tiles. There is only one when that
 * is sure. The cell of the map that it is for comes first wherever the pixels do not speak against it.
 */
export function guessTileGrids(slicings: GuessedSlicing[], image: Size, mapCell?: Size): [TileGrid, ...TileGrid[]] {
  const isSure = Boolean(slicings[0]?.sure && slicings[0].grid && tileGridOf(slicings[0].grid, image))
  const found = slicings.flatMap(({ grid }) => (grid && tileGridOf(grid, image)) ?? []).slice(0, isSure ? 1 : undefined)
  const [best = plain(image)] = found
  const suitsMap =
    mapCell &&
    best.margin + best.spacing === 0 &&
    divides(mapCell, image) &&
    (!isSure || divides(mapCell, { width: best.tileWidth, height: best.tileHeight }))
  const first = suitsMap ? plain(mapCell) : best
  return [first, ...uniqWith([first, ...found], isEqual).slice(1, MOST_READINGS)]
}

/** Null where the gaps differ between the axes, which a tileset cannot say. */
export function tileGridOf(grid: Grid, image: Size): TileGrid | null {
  const { margin, spacing } = grid
  const { columns, rows } = gridShape(grid, image)
  const isEven = margin.x === margin.y && (spacing.x === spacing.y || rows === 1 || columns === 1)
  return isEven ? { ...plain(grid), margin: margin.x, spacing: columns > 1 ? spacing.x : spacing.y } : null
}

function plain({ width, height }: Size): TileGrid {
  return { tileWidth: width, tileHeight: height, margin: 0, spacing: 0 }
}
