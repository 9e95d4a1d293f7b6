import fc from 'fast-check'
import { GifWriter } from 'omggif'
import { expect, test } from 'vitest'
import { compressIndexes } from './compress'

test('indexes are compressed as omggif compresses them, past a full table too', () => {
  const property = fc.property(
    fc.integer({ min: 2, max: 8 }),
    fc.constantFrom(1, 2, 300, 30_000),
    fc.nat(),
    (bits, length, seed) => {
      const indexes = Array.from({ length }, (_, at) => Math.imul(at * at + seed, 0x9e3779b1) >>> (32 - bits))
      const file = new Uint8Array(2 * length + 1024)
      const palette = Array(2 ** bits).fill(0)
      const end = new GifWriter(file, length, 1).addFrame(0, 0, length, 1, indexes, { palette })
      const start = 13 + 10 + 3 * palette.length
      expect(Buffer.compare(compressIndexes(Uint8Array.from(indexes), bits), file.subarray(start, end))).toBe(0)
    },
  )
  fc.assert(property, { numRuns: 30 })
})
