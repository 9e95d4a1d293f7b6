import weakMemoize from '@emotion/weak-memoize'
import { memoize } from 'es-toolkit'
import { cornersOf, type Point, type Rect, type Size } from '../base/geometry'
import type { GameMap } from './model'

/**
 * Where a map's cells lie in pixels. Drawing and tools ask this, and never multiply by the tile size themselves.
 * A position in cells has the column in `x` and the row in `y`.
 */
export interface GridGeometry {
  /** Of the upright box round one cell. */
  readonly cellSize: Size
  /** Takes fractions too: `0.5, 0.5` is the middle of the first cell. */
  toPixels(cells: Point): Point
  /** The inverse of `toPixels`. */
  toCells(pixel: Point): Point
  cellAt(pixel: Point): Point
  /** The upright box round an area of cells. */
  boundsOf(area: Rect): Rect
  /** The corners of an area of cells, clockwise. */
  outlineOf(area: Rect): Point[]
  /** The smallest area of cells that covers a rectangle of pixels. */
  cellsIn(view: Rect): Rect
  /** The nearest corner, once each cell is cut into `parts` across and down. */
  snap(pixel: Point, parts?: Point): Point
}

/** What decides a map's geometry. */
export type GridSettings = Pick<GameMap, 'tileWidth' | 'tileHeight'>

/** Equal settings give the same object, so that a cache of pictures outlives an edit. */
export const geometryOf = weakMemoize<GridSettings, GridGeometry>(
  memoize(orthogonal, { getCacheKey: ({ tileWidth, tileHeight }: GridSettings) => `${tileWidth} ${tileHeight}` }),
)

/** The map's bounds in pixels. */
export function pixelBounds(map: GameMap): Rect {
  return geometryOf(map).boundsOf(map.bounds)
}

function orthogonal({ tileWidth: width, tileHeight: height }: GridSettings): GridGeometry {
  const cellAt = ({ x, y }: Point): Point => ({ x: Math.floor(x / width), y: Math.floor(y / height) })
  const boundsOf = (area: Rect): Rect => ({
    x: area.x * width,
    y: area.y * height,
    width: area.width * width,
    height: area.height * height,
  })
  // Adding zero turns -0 into 0, which a document should not hold.
  const nearest = (value: number, step: number): number => Math.round(value / step) * step + 0
  return {
    cellSize: { width, height },
    toPixels: ({ x, y }) => ({ x: x * width, y: y * height }),
    toCells: ({ x, y }) => ({ x: x / width, y: y / height }),
    cellAt,
    boundsOf,
    outlineOf: (area) => cornersOf(boundsOf(area)),
    cellsIn(view) {
      const { x, y } = cellAt(view)
      const [right, bottom] = [Math.ceil((view.x + view.width) / width), Math.ceil((view.y + view.height) / height)]
      return { x, y, width: right - x, height: bottom - y }
    },
    snap: ({ x, y }, parts = { x: 1, y: 1 }) => ({ x: nearest(x, width / parts.x), y: nearest(y, height / parts.y) }),
  }
}
