// What a document keeps of a drawing, to know it again after it has been recoloured, retouched or given another canvas.

import type { Rect, Size } from '../base/geometry'
import { hashWords } from '../base/ids'
import { colorOfPixel, createImage, isVisible, pixelOfColor, pixelsOf, type RgbaImage } from './image'
import { trim } from './trim'

export interface Signature {
  canvas: Size
  /** Of what is visible. */
  bounds: Rect
  /** A hash of the pixels within `bounds`, so that another canvas keeps it. */
  content: string
  /** A hash of which pixels are visible. */
  outline: string
  /** A hash of which pixels share a colour, so that a recolour keeps it. */
  pattern: string
  /** The mean, as `#rrggbb`. */
  color: string
  /** A thumbnail of `bounds`, row by row. Zero is empty; `coverageOf` and `shadeOf` read any other. */
  cells: Uint8Array
}

const MOST_CELLS = 400
const FULL_COVERAGE = 7
const SHADES = 9
/** On each side of a cell, so that a huge frame costs no more than a small one. */
const MOST_SAMPLES = 6
const HASH_LENGTH = 7

/** One for each value of a cell. None needs an escape in JSON. */
const LETTERS = '.ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_'
const TEXT = /^(\d+)x(\d+) (\d+),(\d+),([1-9]\d*),([1-9]\d*) (\w+) (\w+) (\w+) (#[\da-f]{6}) ([\w.]+)$/

export const coverageOf = (cell: number): number => Math.ceil(cell / SHADES)
export const shadeOf = (cell: number): number => (cell - 1) % SHADES

export function signatureOf(frame: RgbaImage): Signature {
  const { image, offset, source } = trim(frame)
  const pixels = pixelsOf(image)
  const [numbers, pattern, outline] = [
    new Map([[0, 0]]),
    new Uint32Array(pixels.length),
    new Uint32Array(pixels.length),
  ]
  let [red, green, blue, count] = [0, 0, 0, 0]
  for (let at = 0; at < pixels.length; at++) {
    const pixel = pixels[at] ?? 0
    if (!isVisible(pixel)) continue
    let number = pixel === pixels[at - 1] ? pattern[at - 1] : numbers.get(pixel)
    if (number === undefined) numbers.set(pixel, (number = numbers.size))
    pattern[at] = number
    outline[at] = 1
    red += pixel & 255
    green += (pixel >>> 8) & 255
    blue += (pixel >>> 16) & 255
    count++
  }
  const bounds = { ...offset, width: image.width, height: image.height }
  const hash = (words: Uint32Array): string => hashWords(words, image.width).slice(-HASH_LENGTH)
  const color = colorOfPixel((red / count) | ((green / count) << 8) | ((blue / count) << 16))
  return {
    canvas: source,
    bounds,
    content: hash(pixels),
    outline: hash(outline),
    pattern: hash(pattern),
    color,
    cells: cellsIn(frame, bounds),
  }
}

/** The thumbnail of any part of an image, which may reach beyond it. */
export function cellsIn(image: RgbaImage, area: Rect): Uint8Array {
  const { side, width, height } = layoutOf(area)
  const [cells, pixels, step] = [new Uint8Array(width * height), pixelsOf(image), Math.ceil(side / MOST_SAMPLES)]
  for (let cell = 0; cell < cells.length; cell++) {
    const [left, top] = [area.x + (cell % width) * side, area.y + Math.floor(cell / width) * side]
    let [samples, alpha, light] = [0, 0, 0]
    for (let y = top; y < top + side; y += step) {
      for (let x = left; x < left + side; x += step, samples++) {
        const pixel = x >= 0 && x < image.width ? (pixels[y * image.width + x] ?? 0) : 0
        alpha += pixel >>> 24
        light += (pixel >>> 24) * (3 * (pixel & 255) + 6 * ((pixel >>> 8) & 255) + ((pixel >>> 16) & 255))
      }
    }
    const coverage = Math.ceil((FULL_COVERAGE * alpha) / (255 * samples))
    if (coverage > 0) cells[cell] = 1 + (coverage - 1) * SHADES + Math.floor((SHADES * light) / (2560 * alpha))
  }
  return cells
}

/** How many pixels a cell has on each side, and how many cells there are across and down. */
export function layoutOf({ width, height }: Size): Size & { side: number } {
  for (let side = Math.ceil(Math.sqrt((width * height) / MOST_CELLS)); ; side++) {
    const layout = { side, width: Math.ceil(width / side), height: Math.ceil(height / side) }
    if (layout.width * layout.height <= MOST_CELLS) return layout
  }
}

export function formatSignature({ canvas, bounds, content, outline, pattern, color, cells }: Signature): string {
  const area = [bounds.x, bounds.y, bounds.width, bounds.height].join()
  const thumbnail = Array.from(cells, (cell) => LETTERS[cell]).join('')
  return `${canvas.width}x${canvas.height} ${area} ${content} ${outline} ${pattern} ${color} ${thumbnail}`
}

/** Undefined for one that is damaged, whose drawing is then known only by its hash. */
export function parseSignature(text: string | undefined): Signature | undefined {
  const parts = TEXT.exec(text ?? '')?.slice(1) ?? []
  const [canvasWidth = 0, canvasHeight = 0, x = 0, y = 0, width = 0, height = 0] = parts.slice(0, 6).map(Number)
  const [content = '', outline = '', pattern = '', color = '', thumbnail = ''] = parts.slice(6)
  if (parts.length === 0 || Math.max(width, height) > 2 ** 16) return undefined
  const [bounds, layout] = [{ x, y, width, height }, layoutOf({ width, height })]
  if (thumbnail.length !== layout.width * layout.height) return undefined
  const cells = Uint8Array.from(thumbnail, (letter) => LETTERS.indexOf(letter))
  return { canvas: { width: canvasWidth, height: canvasHeight }, bounds, content, outline, pattern, color, cells }
}

/** Its thumbnail as a picture, with one pixel a cell, in shades of its mean colour. */
export function sketchOf({ bounds, cells, color }: Signature): RgbaImage {
  const { width, height } = layoutOf(bounds)
  const sketch = createImage(width, height)
  const tint = [0, 8, 16].map((shift) => (pixelOfColor(color) >>> shift) & 255)
  const meanTint = tint.reduce((sum, each) => sum + each) / 3
  cells.forEach((cell, at) => {
    const grey = (255 * (shadeOf(cell) + 0.5)) / SHADES
    const channels = tint.map((each) => Math.max(0, Math.min(255, grey + each - meanTint)))
    sketch.data.set([...channels, (255 * coverageOf(cell)) / FULL_COVERAGE], 4 * at)
  })
  return sketch
}
