import { createImage, signedPixelsOf, type RgbaImage } from '../../imaging/image'
import { unfilter } from './filters'
import type { PngFormat } from './largePng'

/** Filters work on units: a pixel's bytes, or one byte of a palette's indexes. */
interface Layout {
  unitBytes: number
  units: number
  toPixels: (units: Int32Array, pixels: Int32Array) => void
}

const OPAQUE = 255 << 24

/**
 * Makes the image of a PNG's inflated data, and throws a plain error where that is damaged.
 * `onRows` is awaited after each piece, with the number of rows that are finished. It may change those.
 */
export async function decodeRows(
  format: PngFormat,
  inflated: AsyncIterable<Uint8Array>,
  onRows?: (image: RgbaImage, rows: number) => Promise<void>,
): Promise<RgbaImage> {
  const { width, height } = format
  const { unitBytes, units, toPixels } = LAYOUTS[format.colors](format)
  const image = createImage(width, height)
  const pixels = signedPixelsOf(image)
  // A filter's number and then the units, with room to read the last as four bytes.
  const lineBytes = 1 + units * unitBytes
  const line = new Uint8Array(lineBytes + 3)
  const stored = new DataView(line.buffer, 1)
  const row = new Int32Array(units)
  let [y, filled] = [0, 0]
  for await (const piece of inflated) {
    for (let at = 0; at < piece.length && y < height;) {
      const part = piece.subarray(at, at + lineBytes - filled)
      line.set(part, filled)
      at += part.length
      filled = (filled + part.length) % lineBytes
      if (filled > 0) continue
      unfilter(line[0] ?? 0, stored, unitBytes, row)
      toPixels(row, pixels.subarray(y * width, ++y * width))
    }
    await onRows?.(image, y)
    if (y === height) return image
  }
  throw new Error('its pixels are cut short')
}

const LAYOUTS: Record<PngFormat['colors'], (format: PngFormat) => Layout> = {
  rgba: ({ width }) => ({ unitBytes: 4, units: width, toPixels: (units, pixels) => pixels.set(units) }),

  rgb({ width, transparency }) {
    const [, red = 0, , green = 0, , blue] = transparency
    const clear = blue === undefined ? -1 : red | (green << 8) | (blue << 16)
    function toPixels(colors: Int32Array, pixels: Int32Array): void {
      for (let x = 0; x < width; x++) {
        const color = colors[x] ?? 0
        pixels[x] = color === clear ? color : color | OPAQUE
      }
    }
    return { unitBytes: 3, units: width, toPixels }
  },

  indexed({ width, depth, palette, transparency }) {
    const colors = new Int32Array(2 ** depth).map((_, index) => {
      const [red = 0, green = 0, blue = 0] = palette.slice(3 * index, 3 * index + 3)
      return red | (green << 8) | (blue << 16) | ((transparency[index] ?? 255) << 24)
    })
    function toPixels(bytes: Int32Array, pixels: Int32Array): void {
      for (let x = 0, bit = 0; x < width; x++, bit += depth)
        pixels[x] = colors[((bytes[bit >>> 3] ?? 0) >> (8 - depth - (bit & 7))) & (colors.length - 1)] ?? 0
    }
    return { unitBytes: 1, units: Math.ceil((width * depth) / 8), toPixels }
  },
}
