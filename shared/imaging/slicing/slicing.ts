import type { Rect } from '../../geometry'
import { gridCells, type Grid } from '../grid'
import { visibleBounds, withoutColor, type RgbaImage } from '../image'

/** One way to cut a sheet. */
export interface Slicing {
  /** Null when the frames are free rectangles. */
  grid: Grid | null
  /** An opaque colour, `#rrggbb`, that counts as empty. */
  colorKey?: string
  /** In reading order, without empty cells. A grid's frames are whole cells. */
  frames: Rect[]
}

/** Cuts by exactly this grid and key, detecting nothing. A grid that does not fit gives no frames. */
export function sliceByGrid(image: RgbaImage, grid: Grid, colorKey?: string): Slicing {
  const keyed = colorKey === undefined ? image : withoutColor(image, colorKey)
  return { grid, colorKey, frames: gridCells(grid, image).filter((cell) => visibleBounds(keyed, cell)) }
}
