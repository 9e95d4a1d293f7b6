import type { Rect, Size } from '../../base/geometry'
import { pixelOfColor, pixelsOf, type RgbaImage } from '../image'

/** A sheet in which everything that counts as empty is 0. Other pixels are as `pixelsOf` gives them. */
export interface Ink extends Size {
  pixels: Uint32Array
}

/** How far lossy compression pushes a flat background, as a `colorDistance`. */
const NOISE_DISTANCE = 72

export function inkOf(image: RgbaImage, colorKey?: string): Ink {
  const pixels = pixelsOf(image).slice()
  const key = colorKey === undefined ? 0 : pixelOfColor(colorKey)
  const tolerance = key !== 0 && isNoisy(pixels, key) ? NOISE_DISTANCE : 0
  for (let index = 0; index < pixels.length; index++) {
    const pixel = pixels[index] ?? 0
    const isKey = key !== 0 && (pixel << 8 === key << 8 || (tolerance > 0 && colorDistance(pixel, key) <= tolerance))
    if (isKey || pixel >>> 24 === 0) pixels[index] = 0
  }
  return { width: image.width, height: image.height, pixels }
}

export function hasInk({ pixels, width }: Ink, rect: Rect): boolean {
  for (let y = rect.y; y < rect.y + rect.height; y++) {
    const start = y * width + rect.x
    for (let index = start; index < start + rect.width; index++) if (pixels[index] !== 0) return true
  }
  return false
}

/** The channels' differences, summed. Colour counts only as far as both pixels are visible. */
export function colorDistance(a: number, b: number): number {
  const red = Math.abs((a & 255) - (b & 255))
  const green = Math.abs(((a >>> 8) & 255) - ((b >>> 8) & 255))
  const blue = Math.abs(((a >>> 16) & 255) - ((b >>> 16) & 255))
  return Math.abs((a >>> 24) - (b >>> 24)) + (((red + green + blue) * (Math.min(a >>> 24, b >>> 24) + 1)) >> 8)
}

/** A JPEG's background comes in many shades that no eye could tell apart, which drawn art hardly uses. */
function isNoisy(pixels: Uint32Array, key: number): boolean {
  const shades = new Set<number>()
  let [exact, near] = [0, 0]
  for (let index = 0; index < pixels.length; index++) {
    const pixel = pixels[index] ?? 0
    if (pixel === key) exact++
    else if (colorDistance(pixel, key) <= 12) {
      near++
      shades.add(pixel)
    }
  }
  return shades.size >= 24 && near > exact / 50
}
