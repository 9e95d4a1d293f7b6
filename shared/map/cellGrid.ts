import { haveSameItems } from '../base/collections'
import { contains, intersection, union, type Point, type Rect } from '../base/geometry'
import { chunkIn, chunksOf, EMPTY_GRID, KEY_COLUMN_BITS, replaceChunks, type CellGrid, type Chunk } from './chunks'

export const CHUNK_SIDE = 32
export const CHUNK_CELLS = CHUNK_SIDE * CHUNK_SIDE

const KEY_STRIDE = 2 ** KEY_COLUMN_BITS
const KEY_BIAS = KEY_STRIDE / 2

/** Cells lie within this distance of the origin. */
export const MAX_COORDINATE = KEY_BIAS * CHUNK_SIDE

/** The key of the chunk that holds a cell. */
export function chunkKey(x: number, y: number): number {
  return ((y >> 5) + KEY_BIAS) * KEY_STRIDE + (x >> 5) + KEY_BIAS
}

/** Where a cell is within its chunk. */
export function indexInChunk(x: number, y: number): number {
  return (y & 31) * CHUNK_SIDE + (x & 31)
}

/** The cells that a chunk covers. */
export function chunkRect(key: number): Rect {
  const x = ((key % KEY_STRIDE) - KEY_BIAS) * CHUNK_SIDE
  const y = (Math.floor(key / KEY_STRIDE) - KEY_BIAS) * CHUNK_SIDE
  return { x, y, width: CHUNK_SIDE, height: CHUNK_SIDE }
}

/** The keys of every chunk that an area touches, in reading order. */
export function chunkKeysIn({ x, y, width, height }: Rect): number[] {
  const keys: number[] = []
  for (let top = y & ~31; top < y + height; top += CHUNK_SIDE) {
    for (let left = x & ~31; left < x + width; left += CHUNK_SIDE) keys.push(chunkKey(left, top))
  }
  return keys
}

export function cellAt(grid: CellGrid, x: number, y: number): number {
  return chunkIn(grid, chunkKey(x, y))?.[indexInChunk(x, y)] ?? 0
}

/** Visits what is not zero, chunk by chunk. */
export function forEachCell(grid: CellGrid, visit: (value: number, x: number, y: number) => void): void {
  for (const [key, chunk] of chunksOf(grid)) {
    const { x, y } = chunkRect(key)
    for (let index = 0; index < CHUNK_CELLS; index++) {
      const value = chunk[index]
      if (value) visit(value, x + (index & 31), y + (index >> 5))
    }
  }
}

/** The smallest rectangle around what is not zero. */
export function paintedBounds(grid: CellGrid): Rect | null {
  let bounds: Rect | null = null
  for (const [key, chunk] of chunksOf(grid)) {
    const area = chunkRect(key)
    if (bounds && contains(bounds, area) && contains(bounds, { x: area.x + 31, y: area.y + 31 })) continue
    let [left, top, right, bottom] = [CHUNK_SIDE, CHUNK_SIDE, 0, 0]
    for (let index = 0; index < CHUNK_CELLS; index++) {
      if (!chunk[index]) continue
      left = Math.min(left, index & 31)
      right = Math.max(right, (index & 31) + 1)
      top = Math.min(top, index >> 5)
      bottom = (index >> 5) + 1
    }
    const painted = { x: area.x + left, y: area.y + top, width: right - left, height: bottom - top }
    bounds = bounds ? union(bounds, painted) : painted
  }
  return bounds
}

/** An area's values, row by row. */
export function readCells(grid: CellGrid, area: Rect): Uint32Array {
  const values = new Uint32Array(area.width * area.height)
  for (const key of chunkKeysIn(area)) {
    const chunk = chunkIn(grid, key)
    const part = chunk && intersection(chunkRect(key), area)
    if (!part) continue
    for (let y = part.y; y < part.y + part.height; y++) {
      const from = indexInChunk(part.x, y)
      const to = (y - area.y) * area.width + part.x - area.x
      for (let step = 0; step < part.width; step++) values[to + step] = chunk[from + step] ?? 0
    }
  }
  return values
}

/** Gathers changes to a grid, copying each chunk once. Do not use it after `finish`. */
export class GridWriter {
  readonly #changed = new Map<number, Chunk>()
  #lastKey = -1
  #lastChunk: Chunk | undefined

  constructor(private readonly base: CellGrid = EMPTY_GRID) {}

  get(x: number, y: number): number {
    const key = chunkKey(x, y)
    return (this.#changed.get(key) ?? chunkIn(this.base, key))?.[indexInChunk(x, y)] ?? 0
  }

  set(x: number, y: number, value: number): void {
    const key = chunkKey(x, y)
    let chunk = key === this.#lastKey ? this.#lastChunk : this.#changed.get(key)
    if (!chunk) {
      const original = chunkIn(this.base, key)
      if ((original?.[indexInChunk(x, y)] ?? 0) === value) return
      chunk = original?.slice() ?? new Uint32Array(CHUNK_CELLS)
      this.#changed.set(key, chunk)
    }
    this.#lastKey = key
    this.#lastChunk = chunk
    chunk[indexInChunk(x, y)] = value
  }

  /** Takes an area's values, row by row. */
  setArea(area: Rect, values: Uint32Array): void {
    for (const key of chunkKeysIn(area)) {
      const part = intersection(chunkRect(key), area)
      if (!part) continue
      const chunk = this.#changed.get(key) ?? chunkIn(this.base, key)?.slice() ?? new Uint32Array(CHUNK_CELLS)
      this.#changed.set(key, chunk)
      for (let y = part.y; y < part.y + part.height; y++) {
        const from = (y - area.y) * area.width + part.x - area.x
        const to = indexInChunk(part.x, y)
        for (let step = 0; step < part.width; step++) chunk[to + step] = values[from + step] ?? 0
      }
    }
  }

  finish(): CellGrid {
    return withChunks(this.base, this.#changed)
  }
}

/** A grid from an area's values, row by row, laid over `base`. */
export function gridFromCells(area: Point & { width: number }, values: ArrayLike<number>, base?: CellGrid): CellGrid {
  const writer = new GridWriter(base)
  writer.setArea({ ...area, height: Math.ceil(values.length / area.width) }, Uint32Array.from(values))
  return writer.finish()
}

/** Replaces whole chunks. Those of one value throughout are shared; the grid itself comes back when nothing differs. */
export function withChunks(grid: CellGrid, chunks: Iterable<[number, Chunk]>): CellGrid {
  const changes: [number, Chunk | undefined][] = []
  const uniform = new Map<number, Chunk>()
  for (const [key, chunk] of chunks) {
    const first = chunk[0] ?? 0
    const isUniform = uniform.get(first) === chunk || isAll(chunk, first)
    if (isUniform && !uniform.has(first)) uniform.set(first, chunk)
    const next = isUniform ? (first === 0 ? undefined : uniform.get(first)) : chunk
    if (!haveSameItems(chunkIn(grid, key) ?? [], next ?? [])) changes.push([key, next])
  }
  return replaceChunks(grid, changes)
}

/** Passes every value that is not zero through `convert`. */
export function mapCells(grid: CellGrid, convert: (value: number) => number): CellGrid {
  const converted = new Map<Chunk, Chunk>()
  const convertChunk = ([key, chunk]: [number, Chunk]): [number, Chunk] => {
    const next = converted.get(chunk) ?? chunk.map((value) => value && convert(value))
    converted.set(chunk, next)
    return [key, next]
  }
  return withChunks(grid, chunksOf(grid).map(convertChunk))
}

export function isAll(chunk: Chunk, value: number): boolean {
  for (let index = 0; index < CHUNK_CELLS; index++) if (chunk[index] !== value) return false
  return true
}
