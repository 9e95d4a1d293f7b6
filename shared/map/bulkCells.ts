import weakMemoize from '@emotion/weak-memoize'
import { sumBy } from 'es-toolkit'
import { chunksOf, type CellGrid, type Chunk } from './chunks'

// A map has millions of cells but few different ones. A small table of those seen last is far quicker than a `Map`.
const TABLE_BITS = 14
// A function that is called often is compiled better than one long loop.
const BATCH = 4096

function slotFor(value: number): number {
  return Math.imul(value, 0x9e3779b1) >>> (32 - TABLE_BITS)
}

/** Gives a function that passes, in place, every value that is not zero through `convert`, which must be pure. */
export function bulkConverter(convert: (value: number) => number): (values: Uint32Array) => Uint32Array {
  const table = new Int32Array(2 * 2 ** TABLE_BITS)
  return (values) => {
    for (let start = 0; start < values.length; start += BATCH) {
      // Signed, a flipped cell is still a small integer.
      const batch = new Int32Array(values.buffer, values.byteOffset + 4 * start, Math.min(BATCH, values.length - start))
      convertBatch(batch, table, convert)
    }
    return values
  }
}

/** `table` holds each value seen, followed by its result. */
function convertBatch(values: Int32Array, table: Int32Array, convert: (value: number) => number): void {
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? 0
    if (value === 0) continue
    const at = 2 * slotFor(value)
    if (table[at] !== value) {
      table[at + 1] = convert(value >>> 0)
      table[at] = value
    }
    values[index] = table[at + 1] ?? 0
  }
}

/** The values of a grid that are not zero, once each. */
export const distinctCells = weakMemoize((grid: CellGrid): ReadonlySet<number> => {
  const distinct = new Set<number>()
  const seen = new Int32Array(2 ** TABLE_BITS)
  for (const chunk of new Set(chunksOf(grid).map(([, each]) => each))) addUnseen(chunk, seen, distinct)
  return distinct
})

function addUnseen(chunk: Chunk, seen: Int32Array, distinct: Set<number>): void {
  for (let index = 0; index < chunk.length; index++) {
    const value = (chunk[index] ?? 0) | 0
    if (value === 0 || seen[slotFor(value)] === value) continue
    seen[slotFor(value)] = value
    distinct.add(value >>> 0)
  }
}

/** Those that are not zero. */
export const countCells = weakMemoize((grid: CellGrid): number => sumBy(chunksOf(grid), ([, chunk]) => countIn(chunk)))

function countIn(chunk: Chunk): number {
  let count = 0
  for (let index = 0; index < chunk.length; index++) if (chunk[index] !== 0) count++
  return count
}

/** `Array.from`, which takes ten times as long over a typed array. */
export function toList(values: Uint32Array): number[] {
  // oxlint-disable-next-line unicorn/no-new-array -- growing it instead would copy it a dozen times
  const list = new Array<number>(values.length)
  for (let index = 0; index < values.length; index++) list[index] = values[index] ?? 0
  return list
}
