import { intersection, type Point, type Rect, type Size } from '../base/geometry'
import { LIMITS, MEGAPIXELS } from '../base/limits'
import { InputError } from '../base/problems'

/** Straight (not premultiplied) 8-bit RGBA, row by row. `data` starts on a multiple of four bytes. */
export interface RgbaImage extends Size {
  data: Uint8Array<ArrayBuffer>
}

/** Call this before allocating for a size that came from a file. */
export function refuseHugeImage({ width, height }: Size, file: string): void {
  if (width * height <= LIMITS.imagePixels) return
  throw new InputError(file, 'files.imageTooLarge', { width, height, megapixels: MEGAPIXELS })
}

export function createImage(width: number, height: number): RgbaImage {
  return { width, height, data: new Uint8Array(width * height * 4) }
}

export function boundsOf({ width, height }: Size): Rect {
  return { x: 0, y: 0, width, height }
}

/** The same memory with one number a pixel: alpha is the top byte, red the bottom one. */
export function pixelsOf({ data }: RgbaImage): Uint32Array {
  return new Uint32Array(data.buffer, data.byteOffset, data.length / 4)
}

/** The same with a sign, which keeps an opaque pixel a small integer to the engine. For hot loops. */
export function signedPixelsOf({ data }: RgbaImage): Int32Array {
  return new Int32Array(data.buffer, data.byteOffset, data.length / 4)
}

const SHORT_ROW = 96

/** Copies without blending. Whatever falls outside either image is left out. */
export function copyPixels(source: RgbaImage, from: Rect, target: RgbaImage, to: Point): void {
  const shift = { x: to.x - from.x, y: to.y - from.y }
  const readable = intersection(from, boundsOf(source))
  const area = readable && intersection(readable, { ...boundsOf(target), x: -shift.x, y: -shift.y })
  if (!area) return
  const [read, written] = [pixelsOf(source), pixelsOf(target)]
  for (let y = area.y; y < area.y + area.height; y++) {
    const start = y * source.width + area.x
    const at = (y + shift.y) * target.width + area.x + shift.x
    // For a short row, a loop is faster than making a subarray.
    if (area.width > SHORT_ROW) written.set(read.subarray(start, start + area.width), at)
    else for (let x = 0; x < area.width; x++) written[at + x] = read[start + x] ?? 0
  }
}

export function crop(image: RgbaImage, rect: Rect): RgbaImage {
  const part = createImage(rect.width, rect.height)
  copyPixels(image, rect, part, { x: 0, y: 0 })
  return part
}

export function copyImage(image: RgbaImage): RgbaImage {
  return crop(image, boundsOf(image))
}

/** A copy in which a rectangle is transparent. */
export function withHole(image: RgbaImage, hole: Rect): RgbaImage {
  const cleared = copyImage(image)
  copyPixels(createImage(hole.width, hole.height), boundsOf(hole), cleared, hole)
  return cleared
}

/** The smallest rectangle around what is visible in `within`; null when nothing is. */
export function visibleBounds(image: RgbaImage, within: Rect = boundsOf(image)): Rect | null {
  const area = intersection(within, boundsOf(image))
  if (!area) return null
  const pixels = pixelsOf(image)
  // Most of a frame is empty, so it is skipped four pixels at a time.
  const fourAt = (at: number): number =>
    (pixels[at] ?? 0) | (pixels[at + 1] ?? 0) | (pixels[at + 2] ?? 0) | (pixels[at + 3] ?? 0)
  const end = area.x + area.width
  let [left, top, right, bottom] = [end, -1, -1, -1]
  for (let y = area.y; y < area.y + area.height; y++) {
    const row = y * image.width
    let first = area.x
    while (first + 4 <= end && !isVisible(fourAt(row + first))) first += 4
    while (first < end && !isVisible(pixels[row + first] ?? 0)) first++
    if (first === end) continue
    // What lies between the two edges found so far cannot move them.
    let last = end - 1
    while (last > right && !isVisible(pixels[row + last] ?? 0)) last--
    left = Math.min(left, first)
    right = Math.max(right, last)
    if (top < 0) top = y
    bottom = y
  }
  return top < 0 ? null : { x: left, y: top, width: right - left + 1, height: bottom - top + 1 }
}

export function isVisible(pixel: number): boolean {
  return pixel >>> 24 !== 0
}

/** A copy in which the colour `#rrggbb` is transparent. */
export function withoutColor(image: RgbaImage, colorKey: string): RgbaImage {
  const keyed = copyImage(image)
  clearColor(pixelsOf(keyed), colorKey)
  return keyed
}

export function clearColor(pixels: Uint32Array, colorKey: string): void {
  const key = pixelOfColor(colorKey) & 0xffffff
  for (let index = 0; index < pixels.length; index++) {
    if (((pixels[index] ?? 0) & 0xffffff) === key) pixels[index] = 0
  }
}

/** The opaque pixel for `#rrggbb`. */
export function pixelOfColor(color: string): number {
  const rgb = Number.parseInt(color.slice(1), 16)
  return (0xff000000 | (rgb >> 16) | (rgb & 0xff00) | ((rgb & 0xff) << 16)) >>> 0
}

/** `#rrggbb`, whatever its alpha. */
export function colorOfPixel(pixel: number): string {
  return `#${[0, 8, 16].map((shift) => ((pixel >>> shift) & 255).toString(16).padStart(2, '0')).join('')}`
}

export interface TimedImage {
  image: RgbaImage
  durationMs: number
}

export const COARSE_COLORS = 512

/** A number below `COARSE_COLORS`, which like colours share. */
export function coarseColorOf(pixel: number): number {
  return ((pixel >>> 5) & 0o7) | ((pixel >>> 10) & 0o70) | ((pixel >>> 15) & 0o700)
}
