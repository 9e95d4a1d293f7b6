import { deflateSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { pngChunk } from '#shared/codecs/animated/apng'
import { bigEndianBytes } from '#shared/codecs/binary/joinBytes'
import { decodeImage } from './imageCodec'
import { decodePlainRgba } from './largePng'

const SIZE = { width: 5, height: 6 }

/** Each row is its filter and its bytes. They are stored in two chunks. */
function pngOf(rows: [number, number[]][]) {
  const data = deflateSync(Uint8Array.from(rows.flat(2)))
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    pngChunk('IHDR', Uint8Array.of(...bigEndianBytes(SIZE.width), ...bigEndianBytes(SIZE.height), 8, 6, 0, 0, 0)),
    pngChunk('IDAT', data.subarray(0, 9)),
    pngChunk('IDAT', data.subarray(9)),
    pngChunk('IEND'),
  ])
}

const exactly = (length: number) => ({ minLength: length, maxLength: length })

it('undoes every filter as the native decoder does', async () => {
  const bytes = fc.array(fc.oneof(fc.constant(0), fc.nat(255)), exactly(4 * SIZE.width))
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.nat(4), bytes), exactly(SIZE.height)), async (rows) => {
      const png = pngOf(rows)
      expect([...(await decodePlainRgba(png, SIZE)).data]).toEqual([...(await decodeImage(png, 'a.png')).data])
    }),
  )
})

it('refuses too few rows, and a filter that does not exist', async () => {
  const row = Array<number>(4 * SIZE.width).fill(1)
  await expect(decodePlainRgba(pngOf([[0, row]]), SIZE)).rejects.toThrow('cut short')
  await expect(decodePlainRgba(pngOf([[5, row]]), SIZE)).rejects.toThrow('unknown filter')
})
