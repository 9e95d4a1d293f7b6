import { signedPixelsOf, type RgbaImage } from './image'

const MAX_COLORS = 256
const GUESS_BITS = 16

export interface IndexedPixels {
  /** As `pixelsOf` gives them, in the order that they first appear. */
  colors: number[]
  indexes: Uint8Array
}

/** The same picture as a palette and a byte a pixel; null when it has too many colours. */
export function toIndexed(image: RgbaImage): IndexedPixels | null {
  const pixels = signedPixelsOf(image)
  const indexes = new Uint8Array(pixels.length)
  const colors = new Int32Array(MAX_COLORS)
  // For each colour's hash, the index that it had last. It is nearly always right, and far quicker than a `Map`.
  const guesses = new Uint8Array(2 ** GUESS_BITS)
  colors[0] = pixels[0] ?? 0
  let count = 1
  for (let at = 0; (at = indexGuessed(pixels, at, indexes, colors, guesses)) < pixels.length;) {
    const color = pixels[at] ?? 0
    let index = colors.subarray(0, count).indexOf(color)
    if (index < 0 && count === MAX_COLORS) return null
    if (index < 0) colors[(index = count++)] = color
    guesses[slotOf(color)] = index
  }
  return { colors: Array.from(colors.subarray(0, count), (color) => color >>> 0), indexes }
}

const slotOf = (color: number): number => Math.imul(color, 0x9e3779b1) >>> (32 - GUESS_BITS)

/** Goes on from `at` while the guesses are right, and gives where it stopped. */
function indexGuessed(
  pixels: Int32Array,
  at: number,
  indexes: Uint8Array,
  colors: Int32Array,
  guesses: Uint8Array,
): number {
  for (; at < pixels.length; at++) {
    const color = pixels[at] ?? 0
    const index = guesses[slotOf(color)] ?? 0
    if (colors[index] !== color) break
    indexes[at] = index
  }
  return at
}
