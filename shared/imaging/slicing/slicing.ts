import type { CollisionAnswers } from '../../base/collisionAnswers'
import type { Point, Rect, Size } from '../../base/geometry'
import { LIMITS } from '../../base/limits'
import { firstCells, frameShape, type Grid } from '../grid'
import type { RgbaImage } from '../image'
import type { LayerChoice } from '../picture'
import { hasInk, inkOf, type InkImage } from './ink'

/** One way to cut a sheet. */
export interface Slicing {
  /** Null when the frames are free rectangles. */
  grid: Grid | null
  /** An opaque colour, `#rrggbb`, that counts as empty. */
  colorKey?: string
  /** In reading order, without empty cells. A grid's frames are whole cells, even where the image ends a little short. */
  frames: Rect[]
}

/** A slicing that was found from the pixels. */
export interface GuessedSlicing extends Slicing {
  /** Whether the evidence is plain. Only the best guess can be sure. */
  sure: boolean
}

export const MAX_CELLS = LIMITS.gridCells

/** Cuts by exactly this grid and key, detecting nothing. A grid that does not fit, or has too many cells, gives no frames. */
export function sliceByGrid(image: RgbaImage, grid: Grid, colorKey?: string): Slicing {
  return { grid, colorKey, frames: filledCells(inkOf(image, colorKey), grid) }
}

export function filledCells(ink: InkImage, grid: Grid): Rect[] {
  const shape = frameShape(grid, ink)
  return shape.columns * shape.rows <= MAX_CELLS ? firstCells(grid, shape).filter((cell) => hasInk(ink, cell)) : []
}

/** The options that the user gave, which overrule detection. */
export interface ImportOptions {
  cell?: Size
  margin?: Point
  spacing?: Point
  /** Null says that there is none. */
  colorKey?: string | null
  layers?: LayerChoice
  /** A sprite for each layer of an Aseprite file. */
  splitsLayers?: boolean
  /** What a map's names mean. */
  collision?: CollisionAnswers
  /** The same, from a workspace that the map is brought into. These give way to those above. */
  keptCollision?: CollisionAnswers
}

export interface SliceOptions extends ImportOptions {
  /** The image is a tileset: it has a grid, and objects may span its cells. If this is not given, its name may hint so. */
  tiles?: boolean
}
