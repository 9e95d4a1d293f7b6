import { chunksOf, type CellGrid } from './chunks'

// A map has millions of cells but few different ones. A small table of those seen last is far quicker than a `Map`.
const TABLE_BITS = 14

function slotFor(value: number): number {
  return Math.imul(value, 0x9e3779b1) >>> (32 - TABLE_BITS)
}

/** Gives a function that passes, in place, every value that is not zero through `convert`, which must be pure. */
export function bulkConverter(convert: (value: number) => number): (values: Uint32Array) => Uint32Array {
  const seen = new Int32Array(2 ** TABLE_BITS)
  const results = new Int32Array(2 ** TABLE_BITS)
  return (values) => {
    // Signed, a flipped cell is still a small integer.
    const signed = new Int32Array(values.buffer, values.byteOffset, values.length)
    for (let index = 0; index < signed.length; index++) {
      const value = signed[index] ?? 0
      if (value === 0) continue
      const slot = slotFor(value)
      if (seen[slot] !== value) {
        results[slot] = convert(value >>> 0)
        seen[slot] = value
      }
      signed[index] = results[slot] ?? 0
    }
    return values
  }
}

/** The values of a grid that are not zero, once each. */
export function distinctCells(grid: CellGrid): Set<number> {
  const distinct = new Set<number>()
  const seen = new Int32Array(2 ** TABLE_BITS)
  for (const chunk of new Set(chunksOf(grid).map(([, each]) => each))) {
    for (let index = 0; index < chunk.length; index++) {
      const value = (chunk[index] ?? 0) | 0
      if (value === 0 || seen[slotFor(value)] === value) continue
      seen[slotFor(value)] = value
      distinct.add(value >>> 0)
    }
  }
  return distinct
}

/** `Array.from`, which takes ten times as long over a typed array. */
export function toList(values: Uint32Array): number[] {
  // oxlint-disable-next-line unicorn/no-new-array -- growing it instead would copy it a dozen times
  const list = new Array<number>(values.length)
  for (let index = 0; index < values.length; index++) list[index] = values[index] ?? 0
  return list
}
