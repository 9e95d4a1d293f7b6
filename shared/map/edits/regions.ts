import { contains, intersection, rectBetween, type Point, type Rect } from '../../base/geometry'
import {
  cellAt,
  CHUNK_CELLS,
  CHUNK_SIDE,
  chunkKey,
  chunkKeysIn,
  chunkRect,
  GridWriter,
  indexInChunk,
  isAll,
  withChunks,
} from '../cellGrid'
import { chunkIn, chunksOf, EMPTY_GRID, gridOfChunks, replaceChunks, type CellGrid, type Chunk } from '../chunks'

/** A set of cells: a grid with 1 in each. Whole chunks are all `FULL_CHUNK`, so a vast region is cheap. */
export type Region = CellGrid

export const FULL_CHUNK: Chunk = new Uint32Array(CHUNK_CELLS).fill(1)

/** The steps to the eight cells around one. */
export const AROUND: Point[] = [-1, 0, 1].flatMap((y) => [-1, 0, 1].flatMap((x) => (x || y ? { x, y } : [])))

/** The rectangle with these two cells in opposite corners. */
export function cellsBetween(a: Point, b: Point): Rect {
  const { x, y, width, height } = rectBetween(a, b)
  return { x, y, width: width + 1, height: height + 1 }
}

/** Every cell on a line, both ends included, each touching the last. It fills the gaps that a fast pointer leaves. */
export function lineCells(from: Point, to: Point): Point[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y))
  const along = (start: number, end: number, step: number): number =>
    start + Math.round(((end - start) * step) / (steps || 1))
  return Array.from({ length: steps + 1 }, (_, step) => ({
    x: along(from.x, to.x, step),
    y: along(from.y, to.y, step),
  }))
}

export function regionOfCells(cells: Point[]): Region {
  const writer = new GridWriter()
  for (const { x, y } of cells) writer.set(x, y, 1)
  return writer.finish()
}

export function regionOfRect(rect: Rect): Region {
  const masks = chunkKeysIn(rect).map((key): [number, Chunk | undefined] => [key, maskWithin(key, rect)])
  return replaceChunks(EMPTY_GRID, masks)
}

export function regionOfRects(rects: Rect[]): Region {
  const region = new Map<number, Chunk>()
  for (const [key, mask] of rects.flatMap((rect) => chunksOf(regionOfRect(rect)))) {
    region.set(key, region.get(key)?.map((value, index) => value | (mask[index] ?? 0)) ?? mask)
  }
  return gridOfChunks(region)
}

/** Without the cells outside `bounds`. */
export function cropGrid(grid: CellGrid, bounds: Rect): CellGrid {
  const nothing = new Uint32Array(CHUNK_CELLS)
  const cut = chunksOf(grid).flatMap(([key, chunk]): [number, Chunk][] => {
    const inside = maskWithin(key, bounds)
    if (inside === FULL_CHUNK) return []
    return [[key, inside ? chunk.map((value, index) => (inside[index] ? value : 0)) : nothing]]
  })
  return withChunks(grid, cut)
}

/** Which cells of a chunk lie in a rectangle; undefined for none. */
export function maskWithin(key: number, rect: Rect): Chunk | undefined {
  const part = intersection(chunkRect(key), rect)
  if (!part) return undefined
  if (part.width * part.height === CHUNK_CELLS) return FULL_CHUNK
  const mask = new Uint32Array(CHUNK_CELLS)
  for (let y = part.y; y < part.y + part.height; y++) {
    mask.fill(1, indexInChunk(part.x, y), indexInChunk(part.x, y) + part.width)
  }
  return mask
}

/** The cells within `bounds` that hold what `start` holds and are joined to it by their sides. */
export function floodRegion(grid: CellGrid, bounds: Rect, start: Point): Region {
  const wanted = cellAt(grid, start.x, start.y)
  const region = new Map<number, Chunk>()
  const seeds = [start]
  const isOpen = (x: number, y: number): boolean =>
    contains(bounds, { x, y }) && !region.get(chunkKey(x, y))?.[indexInChunk(x, y)] && cellAt(grid, x, y) === wanted

  /** One seed for each run of open cells along a side. */
  function pushSeeds(x: number, y: number, stepX: number, stepY: number, length: number): void {
    if (region.get(chunkKey(x, y)) === FULL_CHUNK) return
    for (let step = 0, wasOpen = false; step < length; step++) {
      const open = isOpen(x + step * stepX, y + step * stepY)
      if (open && !wasOpen) seeds.push({ x: x + step * stepX, y: y + step * stepY })
      wasOpen = open
    }
  }

  /** Takes the seed's whole chunk if it can, or else its run within the chunk's row. */
  function take({ x, y }: Point): Rect {
    const key = chunkKey(x, y)
    const [area, chunk] = [chunkRect(key), chunkIn(grid, key)]
    if (!region.has(key) && (!chunk || isAll(chunk, wanted))) {
      region.set(key, maskWithin(key, bounds) ?? FULL_CHUNK)
      return area
    }
    const mask = region.get(key) ?? new Uint32Array(CHUNK_CELLS)
    const matches = (column: number): boolean => chunk?.[indexInChunk(column, y)] === wanted
    let [left, right] = [x, x + 1]
    while (left > Math.max(area.x, bounds.x) && matches(left - 1)) left--
    while (right < Math.min(area.x + CHUNK_SIDE, bounds.x + bounds.width) && matches(right)) right++
    region.set(key, mask.fill(1, indexInChunk(left, y), indexInChunk(left, y) + right - left))
    return { x: left, y, width: right - left, height: 1 }
  }

  for (let seed = seeds.pop(); seed; seed = seeds.pop()) {
    if (!isOpen(seed.x, seed.y)) continue
    const { x, y, width, height } = take(seed)
    pushSeeds(x, y - 1, 1, 0, width)
    pushSeeds(x, y + height, 1, 0, width)
    pushSeeds(x - 1, y, 0, 1, height)
    pushSeeds(x + width, y, 0, 1, height)
  }
  return gridOfChunks(region)
}
