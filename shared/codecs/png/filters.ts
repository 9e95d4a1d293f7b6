const FILTER = { none: 0, sub: 1, up: 2, average: 3, paeth: 4 }

/**
 * Undoes a PNG row's filter into `row`, which holds the row above until then.
 * A unit's bytes lie side by side in one number, and are worked on together.
 * Four are read from `stored` whatever the unit's size, so it must have room after the last.
 */
export function unfilter(filter: number, stored: DataView, unitBytes: number, row: Int32Array): void {
  if (filter > FILTER.paeth) throw new Error(`a row has the unknown filter ${filter}`)
  const own = -1 >>> (32 - 8 * unitBytes)
  for (let x = 0, left = 0, corner = 0; x < row.length; x++) {
    const up = row[x] ?? 0
    let guess = 0
    if (filter === FILTER.sub) guess = left
    else if (filter === FILTER.up) guess = up
    else if (filter === FILTER.average) guess = mean(left, up)
    else if (filter === FILTER.paeth) guess = paeth(left, up, corner)
    row[x] = left = sum(stored.getInt32(x * unitBytes, true), guess) & own
    corner = up
  }
}

const sum = (a: number, b: number): number => ((a & 0x7f7f7f7f) + (b & 0x7f7f7f7f)) ^ ((a ^ b) & 0x80808080)
const mean = (a: number, b: number): number => ((a & b) + (((a ^ b) >>> 1) & 0x7f7f7f7f)) | 0

function paeth(left: number, up: number, corner: number): number {
  if (up === corner) return left
  if (left === corner) return up
  let guess = 0
  for (let shift = 0; shift < 32; shift += 8)
    guess |= nearest((left >>> shift) & 255, (up >>> shift) & 255, (corner >>> shift) & 255) << shift
  return guess
}

/** Whichever is nearest to `left + up - corner`. It has no branches, which grainy art would mispredict. */
function nearest(left: number, up: number, corner: number): number {
  const low = ifBelow(left, up, left, up)
  const high = left + up - low
  const threshold = 3 * corner - left - up
  return ifBelow(low, threshold, ifBelow(threshold, high, corner, low), high)
}

const ifBelow = (a: number, b: number, then: number, otherwise: number): number =>
  otherwise ^ ((then ^ otherwise) & ((a - b) >> 31))
