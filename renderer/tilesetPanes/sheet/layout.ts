import weakMemoize from '@emotion/weak-memoize'
import { clamp, range } from 'es-toolkit'
import type { Point, Rect } from '#shared/base/geometry'
import { cellRect, type Grid } from '#shared/imaging/grid'
import { boundsOf } from '#shared/imaging/image'
import { columnOf, rowOf, tileKey, type TileKey } from '#shared/map/cell'
import type { Matrix } from '#shared/map/drawing/matrix'
import type { Tileset } from '#shared/map/model'
import { gridOf, listedKeys, tilesetShape, tileSource } from '#shared/map/tiles'
import type { Drag, WorldPointer } from '../../canvas/drag'

/** Where a tileset's tiles are shown: as they are in its image or, in a collection, in boxes of one size. */
export interface SheetLayout {
  bounds: Rect
  grid: Grid
  columns: number
  rows: number
  /** For isometric tiles, how high their diamond is for its width. */
  diamondRatio?: number
  keyAt(place: Point): TileKey | undefined
  /** A tile's column and row. */
  placeOf(key: TileKey): Point | undefined
}

export const layoutOf = weakMemoize((tileset: Tileset): SheetLayout => ({
  ...(tileset.image ? imageLayout(tileset, boundsOf(tileset.image)) : boxLayout(tileset)),
  diamondRatio: tileset.isometricCell && tileset.isometricCell.height / tileset.isometricCell.width,
}))

/** From shares of a cell's sides to where a tile's terrain marks lie: its box or, as in Tiled, a diamond in its middle. */
export function markSpace({ diamondRatio }: SheetLayout, { x, y, width, height }: Rect): Matrix {
  if (diamondRatio === undefined) return [width, 0, 0, height, x, y]
  const [across, down] = [width / 2, Math.min(height, width * diamondRatio) / 2]
  return [across, down, -across, down, x + across, y + height / 2 - down]
}

export function boxOf(layout: SheetLayout, key: TileKey): Rect | undefined {
  const place = layout.placeOf(key)
  return place && cellRect(layout.grid, place.x, place.y)
}

/** The column and row under a point, which may be outside the sheet. A gap belongs to the nearer tile. */
export function placeAt({ grid: { width, height, margin, spacing } }: SheetLayout, { x, y }: Point): Point {
  return {
    x: Math.floor((x - margin.x + spacing.x / 2) / (width + spacing.x)),
    y: Math.floor((y - margin.y + spacing.y / 2) / (height + spacing.y)),
  }
}

export function keyUnder(layout: SheetLayout, point: Point): TileKey | undefined {
  return layout.keyAt(placeAt(layout, point))
}

/** The tiles in the rectangle between two points, in reading order. */
export function keysBetween(layout: SheetLayout, from: Point, to: Point): TileKey[] {
  const [a, b] = [placeAt(layout, from), placeAt(layout, to)]
  const span = (axis: keyof Point, count: number): number[] => {
    const [first, end] = [clamp(Math.min(a[axis], b[axis]), 0, count), clamp(Math.max(a[axis], b[axis]) + 1, 0, count)]
    return range(first, end)
  }
  const columns = span('x', layout.columns)
  return span('y', layout.rows).flatMap((y) => columns.flatMap((x) => layout.keyAt({ x, y }) ?? []))
}

function imageLayout(tileset: Tileset, bounds: Rect): SheetLayout {
  const { columns, rows } = tilesetShape(tileset)
  const has = ({ x, y }: Point): boolean => x >= 0 && y >= 0 && x < columns && y < rows
  return {
    bounds,
    grid: gridOf(tileset),
    columns,
    rows,
    keyAt: (place) => (has(place) ? tileKey(place.x, place.y) : undefined),
    placeOf: (key) => [{ x: columnOf(key), y: rowOf(key) }].find(has),
  }
}

function boxLayout(collection: Tileset): SheetLayout {
  const keys = listedKeys(collection)
  const indexes = new Map(keys.map((key, index) => [key, index]))
  const side = boxSide(keys.flatMap((key) => tileSource(collection, key)?.rect ?? []))
  const gap = Math.ceil(side / 16)
  const columns = Math.max(1, Math.min(keys.length, collection.columns ?? Math.ceil(Math.sqrt(keys.length))))
  const rows = Math.ceil(keys.length / columns)
  return {
    bounds: { x: 0, y: 0, width: columns * (side + gap) + gap, height: rows * (side + gap) + gap },
    grid: { width: side, height: side, margin: { x: gap, y: gap }, spacing: { x: gap, y: gap } },
    columns,
    rows,
    keyAt: ({ x, y }) => (x >= 0 && x < columns ? keys[y * columns + x] : undefined),
    placeOf(key) {
      const index = indexes.get(key)
      return index === undefined ? undefined : { x: index % columns, y: Math.floor(index / columns) }
    },
  }
}

// A single huge image is shrunk, rather than making all the others tiny.
function boxSide(rects: Rect[]): number {
  const sides = rects.map(({ width, height }) => Math.max(width, height)).sort((a, b) => a - b)
  return Math.min(sides.at(-1) ?? 1, 2 * (sides[sides.length >> 1] ?? 1))
}

/** A drag picks a rectangle of tiles. With Ctrl or Shift it adds them, or takes them out when it starts on a picked one. */
export function pickTiles(
  layout: SheetLayout,
  press: WorldPointer,
  before: TileKey[],
  pick: (keys: TileKey[]) => void,
): Drag<WorldPointer> {
  const adds = press.mod || press.shift
  const removes = adds && before.some((key) => key === keyUnder(layout, press))

  function move(pointer: WorldPointer): void {
    const covered = new Set(keysBetween(layout, press, pointer))
    const kept = adds ? before.filter((key) => !covered.has(key)) : []
    pick(removes ? kept : [...kept, ...covered])
  }

  move(press)
  return { move, cancel: () => pick(before) }
}
