import { sumBy } from 'es-toolkit'
import { mostCommon } from '../../base/collections'
import { colorOfPixel, pixelsOf, type RgbaImage } from '../image'
import { colorDistance, findIslands, inkOf, type Island } from './ink'

const MAGENTA = 0xffff00ff
export const MAGENTA_KEY = colorOfPixel(MAGENTA)
const BLACK = 0xff000000

/**
 * The opaque background colour, if there is one. Keying destroys pixels, so the colour must surround the sheet, and
 * leave figures rather than tiles.
 */
export function findColorKey(image: RgbaImage): string | undefined {
  const pixels = pixelsOf(image)
  if (hasTransparency(pixels)) return undefined
  const border = borderOf(image)
  const magenta = shareOf(pixels, (pixel) => pixel === MAGENTA)
  if (magenta > 0.03 && magenta < 1 && isMagentaKey(image)) return MAGENTA_KEY

  const color = mostCommon(border) ?? 0
  const surrounds = shareOf(border, (pixel) => colorDistance(pixel, color) <= 12)
  if (surrounds < 0.3 || shareOf(pixels, (pixel) => colorDistance(pixel, color) <= 12) < 0.15) return undefined
  const colorKey = colorOfPixel(color)
  const islands = findIslands(inkOf(image, colorKey))
  if (islands.length === 0 || shareInBoxes(islands) > 0.6) return undefined
  if (isScreenColor(color)) return surrounds > 0.9 || shareInBoxes(islands) < 0.2 ? colorKey : undefined
  return surrounds > 0.8 && islands.length > 1 ? colorKey : undefined
}

/** Whether one frame shows a figure on magenta. A single frame is too little evidence for any other colour. */
export function standsOnMagenta(image: RgbaImage): boolean {
  const isMagenta = (pixel: number): boolean => pixel === MAGENTA
  const pixels = pixelsOf(image)
  // Most frames show at their first pixel that they need no key.
  if (hasTransparency(pixels.subarray(0, 1))) return false
  return shareOf(borderOf(image), isMagenta) > 0.5 && !pixels.every(isMagenta) && !hasTransparency(pixels)
}

/** Whether it is one opaque pattern over and over, both across and down, as a backdrop is. No sheet repeats itself so. */
export function isWallpaper(image: RgbaImage): boolean {
  const { width, height } = image
  const pixels = pixelsOf(image)
  const repeatsAt = (right: number, down: number): boolean =>
    pixels.every((pixel, index) => {
      const [x, y] = [(index + right) % width, (Math.floor(index / width) + down) % height]
      return pixel >>> 24 === 255 && pixel === pixels[y * width + x]
    })
  const shiftsIn = (length: number): number[] => [2, 3, 5].map((part) => length / part).filter(Number.isInteger)
  return shiftsIn(width).some((right) => shiftsIn(height).some((down) => repeatsAt(right, down)))
}

/** An image with any transparency, be it only a rounded corner, needs no colour key. */
function hasTransparency(pixels: Uint32Array): boolean {
  return shareOf(pixels, (pixel) => pixel >>> 24 < 128) > 0
}

/** Magenta is the conventional key, unless it is just one flat swatch among others. */
function isMagentaKey(image: RgbaImage): boolean {
  const pixels = pixelsOf(image).map((pixel) => (pixel === MAGENTA ? pixel : 0))
  const patches = findIslands({ width: image.width, height: image.height, pixels })
  return patches.length !== 1 || patches.some(({ width, height, area }) => area < width * height)
}

/** White, or a colour so pure that it is picked to stand out from the art: cyan, lime, teal. */
export function isScreenColor(pixel: number): boolean {
  const channels = [0, 8, 16].map((shift) => (pixel >>> shift) & 255)
  return pixel !== BLACK && channels.every((channel) => channel < 4 || channel === 128 || channel > 251)
}

/** How much of the ink is in islands that fill their rectangles, as tiles do. */
function shareInBoxes(islands: Island[]): number {
  const boxes = islands.filter(({ width, height, area }) => area > 0.9 * width * height)
  return sumBy(boxes, ({ area }) => area) / sumBy(islands, ({ area }) => area)
}

function shareOf(pixels: Uint32Array, counts: (pixel: number) => boolean): number {
  // A large image is sampled. The step is prime, so that it does not line up with a grid.
  const step = pixels.length > 1e6 ? 61 : 1
  let count = 0
  for (let index = 0; index < pixels.length; index += step) if (counts(pixels[index] ?? 0)) count++
  return count / Math.ceil(pixels.length / step)
}

function borderOf(image: RgbaImage): Uint32Array {
  const { width, height } = image
  const pixels = pixelsOf(image)
  const border = new Uint32Array(2 * (width + height))
  border.set(pixels.subarray(0, width))
  border.set(pixels.subarray(-width), width)
  for (let y = 0; y < height; y++) {
    border[2 * width + y] = pixels[y * width] ?? 0
    border[2 * width + height + y] = pixels[y * width + width - 1] ?? 0
  }
  return border
}
