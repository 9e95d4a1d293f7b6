import { pixelsOf, type RgbaImage } from './image'

const MAX_COLORS = 256

export interface IndexedPixels {
  /** As `pixelsOf` gives them, in the order that they first appear. */
  colors: number[]
  indexes: Uint8Array
}

/** The same picture as a palette and a byte a pixel; null when it has too many colours. */
export function toIndexed(image: RgbaImage): IndexedPixels | null {
  const pixels = pixelsOf(image)
  const indexes = new Uint8Array(pixels.length)
  // Signed, an opaque colour is a small integer, which is a much faster key.
  const known = new Map<number, number>()
  for (let at = 0, color = 0, index: number | undefined; at < pixels.length; at++) {
    const pixel = (pixels[at] ?? 0) | 0
    if (index === undefined || pixel !== color) index = known.get((color = pixel))
    if (index === undefined) {
      if (known.size === MAX_COLORS) return null
      known.set(color, (index = known.size))
    }
    indexes[at] = index
  }
  return { colors: Array.from(known.keys(), (color) => color >>> 0), indexes }
}
