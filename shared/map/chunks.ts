import { sumBy } from 'es-toolkit'

/** Row by row. Never modified once it is in a grid, so grids share chunks and caches may go by identity. */
export type Chunk = Uint32Array

/**
 * An endless sparse grid of numbers. A chunk of nothing but zeros is left out. Chunks are kept by row, so that an
 * edit copies one row and the list of rows rather than the list of every chunk.
 */
export interface CellGrid {
  readonly chunkRows: ReadonlyMap<number, ReadonlyMap<number, Chunk>>
}

/** Keys that differ only in these bits are in one row. They stay small integers, and sort in reading order. */
export const KEY_COLUMN_BITS = 15

export const EMPTY_GRID: CellGrid = { chunkRows: new Map() }

export function chunkIn({ chunkRows }: CellGrid, key: number): Chunk | undefined {
  return chunkRows.get(key >> KEY_COLUMN_BITS)?.get(key)
}

export function chunksOf({ chunkRows }: CellGrid): [key: number, chunk: Chunk][] {
  return [...chunkRows.values()].flatMap((chunkRow) => [...chunkRow])
}

export function chunkKeysOf(grid: CellGrid): number[] {
  return chunksOf(grid).map(([key]) => key)
}

export function chunkCount({ chunkRows }: CellGrid): number {
  return sumBy([...chunkRows.values()], ({ size }) => size)
}

/** Puts chunks in as they are, and takes out those that are undefined. */
export function replaceChunks(grid: CellGrid, chunks: Iterable<[number, Chunk | undefined]>): CellGrid {
  const copies = new Map<number, Map<number, Chunk>>()
  for (const [key, chunk] of chunks) {
    const row = key >> KEY_COLUMN_BITS
    const chunkRow = copies.get(row) ?? new Map(grid.chunkRows.get(row))
    copies.set(row, chunkRow)
    if (chunk) chunkRow.set(key, chunk)
    else chunkRow.delete(key)
  }
  if (copies.size === 0) return grid
  const chunkRows = new Map([...grid.chunkRows, ...copies])
  for (const [row, chunkRow] of copies) if (chunkRow.size === 0) chunkRows.delete(row)
  return { chunkRows }
}

export function gridOfChunks(chunks: Iterable<[number, Chunk]>): CellGrid {
  return replaceChunks(EMPTY_GRID, chunks)
}

/** The chunks of `after` that are not the very ones of `before`, for `replaceChunks`. Shared rows are not read. */
export function changedChunks(before: CellGrid, after: CellGrid): [number, Chunk | undefined][] {
  return [...new Set([...before.chunkRows.keys(), ...after.chunkRows.keys()])].flatMap((row) => {
    const [old, now] = [before.chunkRows.get(row), after.chunkRows.get(row)]
    const keys = old === now ? [] : [...new Set([...(old?.keys() ?? []), ...(now?.keys() ?? [])])]
    const changed = keys.filter((key) => old?.get(key) !== now?.get(key))
    return changed.map((key): [number, Chunk | undefined] => [key, now?.get(key)])
  })
}
