// The native decoder holds an image three times over, which for a large sheet is most of a gigabyte. This holds it once,
// and undoes the rows' filters while another thread inflates the next.

import { createInflate } from 'node:zlib'
import type { Size } from '#shared/base/geometry'
import { MEBIBYTE } from '#shared/base/limits'
import { createImage, pixelsOf, type RgbaImage } from '#shared/imaging/image'

const FORMAT_AT = 24
/** Its depth, colour type, compression, filtering and interlacing. */
const PLAIN_RGBA = Buffer.from([8, 6, 0, 0, 0])

export function isPlainRgba(png: Uint8Array): boolean {
  return PLAIN_RGBA.equals(png.subarray(FORMAT_AT, FORMAT_AT + PLAIN_RGBA.length))
}

export async function decodePlainRgba(png: Uint8Array, { width, height }: Size): Promise<RgbaImage> {
  const image = createImage(width, height)
  const [pixels, rowBytes] = [pixelsOf(image), 4 * width]
  const inflating = createInflate({ chunkSize: MEBIBYTE })
  for (const data of imageChunks(Buffer.from(png.buffer, png.byteOffset, png.length))) inflating.write(data)
  let [y, filled, filter] = [0, 0, -1]
  let above: Uint32Array = new Uint32Array(width)
  for await (const chunk of inflating.end() as AsyncIterable<Buffer>) {
    for (let at = 0; at < chunk.length;) {
      if (filter < 0) filter = chunk.readUInt8(at++)
      const taken = chunk.copy(image.data, y * rowBytes + filled, at, Math.min(chunk.length, at + rowBytes - filled))
      at += taken
      if ((filled += taken) < rowBytes) continue
      const row = pixels.subarray(y * width, ++y * width)
      unfilter(filter, row, above)
      if (y === height) return image
      ;[above, filled, filter] = [row, 0, -1]
    }
  }
  throw new Error('its pixels are cut short')
}

function* imageChunks(png: Buffer): Iterable<Buffer> {
  for (let at = 8; at + 12 <= png.length; at += 12 + png.readUInt32BE(at)) {
    if (png.toString('latin1', at + 4, at + 8) === 'IDAT') yield png.subarray(at + 8, at + 8 + png.readUInt32BE(at))
  }
}

const FILTERS = ['none', 'sub', 'up', 'average', 'paeth'] as const

/** A pixel at a time, with its four channels side by side in one number. */
function unfilter(filter: number, row: Uint32Array, above: Uint32Array): void {
  const kind = FILTERS[filter]
  if (!kind) throw new Error(`a row has the unknown filter ${filter}`)
  if (kind === 'none') return
  for (let x = 0, left = 0, corner = 0; x < row.length; x++) {
    const up = (above[x] ?? 0) | 0
    const guess =
      kind === 'sub' ? left : kind === 'up' ? up : kind === 'average' ? mean(left, up) : paeth(left, up, corner)
    row[x] = left = sum((row[x] ?? 0) | 0, guess)
    corner = up
  }
}

const sum = (a: number, b: number): number => ((a & 0x7f7f7f7f) + (b & 0x7f7f7f7f)) ^ ((a ^ b) & 0x80808080)
const mean = (a: number, b: number): number => ((a & b) + (((a ^ b) >>> 1) & 0x7f7f7f7f)) | 0

function paeth(left: number, up: number, corner: number): number {
  if (up === corner) return left
  if (left === corner) return up
  let guess = 0
  for (let shift = 0; shift < 32; shift += 8) {
    const a = (left >>> shift) & 255
    const b = (up >>> shift) & 255
    const c = (corner >>> shift) & 255
    const fromLeft = Math.abs(b - c)
    const fromUp = Math.abs(a - c)
    const fromCorner = Math.abs(a + b - 2 * c)
    guess |= (fromLeft <= fromUp && fromLeft <= fromCorner ? a : fromUp <= fromCorner ? b : c) << shift
  }
  return guess
}
