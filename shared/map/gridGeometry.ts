import weakMemoize from '@emotion/weak-memoize'
import { memoize, minBy, pick } from 'es-toolkit'
import {
  boundsOfPoints,
  centerOf,
  contains,
  cornersOf,
  minus,
  plus,
  type Point,
  type Rect,
  type Size,
} from '../base/geometry'
import type { MapGrid } from '../runtime/mapData'
import {
  areaBox,
  cellBox,
  groundCell,
  isShifted,
  isStaggered,
  project,
  staggeredCell,
  unproject,
} from '../runtime/projection'
import type { GameMap } from './model'

/**
 * Where a map's cells lie in the pixels of its picture. Drawing and tools ask this, and never multiply by the tile size
 * themselves. A position in cells has the column in `x` and the row in `y`.
 */
export interface GridGeometry {
  readonly grid: MapGrid
  /** Of the upright box round one cell. */
  readonly cellSize: Size
  /** From the ground, where objects and bodies are, to the picture. They differ only on an isometric map. */
  project(ground: Point): Point
  unproject(pixel: Point): Point
  /** Takes fractions too: `0.5, 0.5` is the middle of the first cell. */
  toPixels(cells: Point): Point
  /** The inverse of `toPixels`. */
  toCells(pixel: Point): Point
  cellAt(pixel: Point): Point
  /** The upright box round an area of cells. */
  boundsOf(area: Rect): Rect
  /** The corners of an area of cells, clockwise. Staggered cells have a ragged edge, so several of them give their box. */
  outlineOf(area: Rect): Point[]
  /** An area of cells that covers a rectangle of pixels: the smallest, if they are orthogonal. */
  cellsIn(view: Rect): Rect
  /** The nearest corner, once each cell is cut into `parts` across and down. A staggered cell is cut only at its middle. */
  snap(pixel: Point, parts?: Point): Point
}

const GRID_KEYS = ['tileWidth', 'tileHeight', 'orientation', 'staggerAxis', 'staggerIndex', 'hexSideLength'] as const

/** The settings that decide a map's geometry, and nothing else of it. */
export function gridOfMap(map: MapGrid): MapGrid {
  return pick(
    map,
    GRID_KEYS.filter((key) => map[key] !== undefined),
  )
}

const geometryOfGrid = memoize(
  (grid: MapGrid): GridGeometry => ({
    grid,
    cellSize: pick(cellBox(grid, 0, 0), ['width', 'height']),
    project: (point) => project(grid, point),
    unproject: (point) => unproject(grid, point),
    boundsOf: (area) => areaBox(grid, area),
    ...(isStaggered(grid) ? staggered(grid) : parallel(grid)),
  }),
  { getCacheKey: (grid: MapGrid) => JSON.stringify(grid) },
)

/** Equal settings give the same object, so that a cache of pictures outlives an edit. */
export const geometryOf = weakMemoize((map: MapGrid) => geometryOfGrid(gridOfMap(map)))

/** The map seen from above, in the pixels that its objects and its spawn are in. Only an isometric map's is another. */
export const groundOf = weakMemoize((map: MapGrid) =>
  geometryOf(map.orientation === 'isometric' ? groundCell(map) : map),
)

/** The map's bounds in the pixels of its picture. */
export function pixelBounds(map: GameMap): Rect {
  return geometryOf(map).boundsOf(map.bounds)
}

/** On the ground, the shortest way in a direction that takes every cell to another. */
export function cellStep(map: MapGrid, { x, y }: Point): Point {
  const [across, down] = !isStaggered(map) ? [1, 1] : map.staggerAxis === 'x' ? [2, 1] : [1, 2]
  return minus(groundOf(map).toPixels({ x: x * across, y: y * down }), groundOf(map).toPixels({ x: 0, y: 0 }))
}

/** On the ground, the way from one cell to another that is most like this one. */
export function wholeCellsNear(map: MapGrid, way: Point): Point {
  const ground = groundOf(map)
  const cell = ground.cellAt(plus(ground.toPixels({ x: 0.5, y: 0.5 }), way))
  return minus(ground.toPixels(cell), ground.toPixels({ x: 0, y: 0 }))
}

/** Where a point of the box round a cell is in the cell itself, both in shares of their sides. Undefined outside it. */
export function shareOfCell(geometry: GridGeometry, { x, y }: Point): Point | undefined {
  const [corner, { width, height }] = [boundsOfPoints(geometry.outlineOf(FIRST_CELL)), geometry.cellSize]
  const share = geometry.toCells({ x: corner.x + x * width, y: corner.y + y * height })
  return contains(FIRST_CELL, share) ? share : undefined
}

const FIRST_CELL = { x: 0, y: 0, width: 1, height: 1 }

type Cutting = Pick<GridGeometry, 'toPixels' | 'toCells' | 'cellAt' | 'outlineOf' | 'cellsIn' | 'snap'>

const WHOLE = { x: 1, y: 1 }

/** Rectangles on the ground, projected or not. */
function parallel(grid: MapGrid): Cutting {
  const { tileWidth: width, tileHeight: height } = groundCell(grid)
  const toPixels = ({ x, y }: Point): Point => project(grid, { x: x * width, y: y * height })
  function toCells(pixel: Point): Point {
    const { x, y } = unproject(grid, pixel)
    return { x: x / width, y: y / height }
  }
  // Adding zero turns -0 into 0, which a document should not hold.
  const nearest = (value: number, step: number): number => Math.round(value / step) * step + 0
  return {
    toPixels,
    toCells,
    cellAt(pixel) {
      const { x, y } = toCells(pixel)
      return { x: Math.floor(x), y: Math.floor(y) }
    },
    outlineOf: (area) => cornersOf(area).map(toPixels),
    cellsIn(view) {
      const corners = cornersOf(view).map(toCells)
      const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)]
      const [x, y] = [Math.floor(Math.min(...xs)), Math.floor(Math.min(...ys))]
      return { x, y, width: Math.ceil(Math.max(...xs)) - x, height: Math.ceil(Math.max(...ys)) - y }
    },
    snap(pixel, parts = WHOLE) {
      const { x, y } = unproject(grid, pixel)
      return project(grid, { x: nearest(x, width / parts.x), y: nearest(y, height / parts.y) })
    },
  }
}

/** Diamonds or hexagons, in lines that interlock. It is written for rows; `swap` makes them columns. */
function staggered(grid: MapGrid): Cutting {
  const { half, step, tip } = staggeredCell(grid)
  const swap = ({ x, y }: Point): Point => (grid.staggerAxis === 'x' ? { x: y, y: x } : { x, y })
  const shiftOf = (line: number): number => (isShifted(grid, line) ? half : 0)
  const placeIn = (line: number, along: number): number => (along - shiftOf(line)) / (2 * half)

  function cellAt(pixel: Point): Point {
    const { x, y } = swap(pixel)
    const lowest = Math.floor(y / step)
    const place = placeIn(lowest, x)
    const isBesideTip = y - lowest * step < tip * Math.abs(2 * (place - Math.floor(place)) - 1)
    const line = isBesideTip ? lowest - 1 : lowest
    return swap({ x: Math.floor(placeIn(line, x)), y: line })
  }

  function cornersOfCell({ x, y }: Point): Point[] {
    const { x: left, y: top } = swap(cellBox(grid, x, y))
    const side = step === tip ? [top + tip] : [top + tip, top + step]
    const corners = [
      { x: left + half, y: top },
      ...side.map((down) => ({ x: left + 2 * half, y: down })),
      { x: left + half, y: top + step + tip },
      ...side.map((down) => ({ x: left, y: down })).reverse(),
    ].map(swap)
    return grid.staggerAxis === 'x' ? corners.reverse() : corners
  }

  return {
    cellAt,
    toPixels({ x, y }) {
      const [column, row] = [Math.floor(x), Math.floor(y)]
      const box = cellBox(grid, column, row)
      return { x: box.x + (x - column) * box.width, y: box.y + (y - row) * box.height }
    },
    toCells(pixel) {
      const { x, y } = cellAt(pixel)
      const box = cellBox(grid, x, y)
      return { x: x + (pixel.x - box.x) / box.width, y: y + (pixel.y - box.y) / box.height }
    },
    outlineOf: (area) => (area.width * area.height === 1 ? cornersOfCell(area) : cornersOf(areaBox(grid, area))),
    cellsIn(view) {
      const [from, to] = [swap(view), swap({ x: view.x + view.width, y: view.y + view.height })]
      const first = { x: Math.floor((from.x - half) / (2 * half)), y: Math.floor((from.y - tip) / step) }
      return boundsOfPoints([first, { x: Math.ceil(to.x / (2 * half)), y: Math.ceil(to.y / step) }].map(swap))
    },
    snap(pixel, parts = WHOLE) {
      const corners = cornersOfCell(cellAt(pixel))
      const offered = parts.x > 1 ? [...corners, centerOf(boundsOfPoints(corners))] : corners
      return minBy(offered, ({ x, y }) => Math.hypot(x - pixel.x, y - pixel.y)) ?? pixel
    },
  }
}
