import { crc32 } from 'node:zlib'
import { Transformer } from '@napi-rs/image'
import type { Size } from '#shared/base/geometry'
import type { RgbaImage } from '#shared/imaging/image'
import { toIndexed, type IndexedPixels } from '#shared/imaging/palette'

/** Below this, a palette saves next to nothing. */
const LEAST_INDEXED_PIXELS = 256 * 256
const HEADER = { dataAt: 16, colorTypeAt: 25, dataEnd: 29, end: 33 }
const INDEXED_COLOR_TYPE = 3

/** Lossless. Large pixel art gets a palette, which makes it a quarter smaller in half the time. */
export async function encodePng(image: RgbaImage, comment?: string): Promise<Uint8Array> {
  const { data, width, height } = image
  const indexed = width * height >= LEAST_INDEXED_PIXELS && toIndexed(image)
  const png = await (indexed
    ? encodeIndexed(indexed, image)
    : Transformer.fromRgbaPixels(data.slice(), width, height).png())
  if (comment === undefined) return png
  const text = chunk('tEXt', Buffer.from(`Comment\0${comment}`, 'latin1'))
  return Buffer.concat([png.subarray(0, HEADER.end), text, png.subarray(HEADER.end)])
}

/**
 * The encoder writes no palettes, but a grey image's data is laid out like an indexed one's, so it is relabelled.
 * Node's own zlib would not do: its bytes differ from one build to the next, and exports must not.
 */
async function encodeIndexed({ colors, indexes }: IndexedPixels, { width, height }: Size): Promise<Uint8Array> {
  const greyMap = Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), indexes])
  const png = await new Transformer(greyMap).png()
  png[HEADER.colorTypeAt] = INDEXED_COLOR_TYPE
  const channels = (...shifts: number[]): Uint8Array =>
    Uint8Array.from(colors.flatMap((color) => shifts.map((shift) => color >>> shift)))
  return Buffer.concat([
    png.subarray(0, 8),
    chunk('IHDR', png.subarray(HEADER.dataAt, HEADER.dataEnd)),
    chunk('PLTE', channels(0, 8, 16)),
    chunk('tRNS', channels(24)),
    png.subarray(HEADER.end),
  ])
}

function chunk(type: string, data: Uint8Array): Buffer {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)])
  whole.writeUInt32BE(data.length)
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4)
  return whole
}
