import { intersection, type Point, type Rect, type Size } from '../geometry'
import { hashWords } from '../hash'
import { InputError } from '../problems'

/** Straight (not premultiplied) 8-bit RGBA, row by row. `data` starts on a multiple of four bytes. */
export interface RgbaImage extends Size {
  data: Uint8Array<ArrayBuffer>
}

export const MAX_IMAGE_PIXELS = 16_384 ** 2

/** Call this before allocating for a size that came from a file. */
export function refuseHugeImage({ width, height }: Size, file: string): void {
  if (width * height <= MAX_IMAGE_PIXELS) return
  throw new InputError(file, 'files.imageTooLarge', { width, height, megapixels: Math.floor(MAX_IMAGE_PIXELS / 1e6) })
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

/** Copies without blending. Whatever falls outside either image is left out. */
export function copyPixels(source: RgbaImage, from: Rect, target: RgbaImage, to: Point): void {
  const shift = { x: to.x - from.x, y: to.y - from.y }
  const readable = intersection(from, boundsOf(source))
  const area = readable && intersection(readable, { ...boundsOf(target), x: -shift.x, y: -shift.y })
  if (!area) return
  for (let y = area.y; y < area.y + area.height; y++) {
    const start = (y * source.width + area.x) * 4
    const row = source.data.subarray(start, start + area.width * 4)
    target.data.set(row, ((y + shift.y) * target.width + area.x + shift.x) * 4)
  }
}

export function crop(image: RgbaImage, rect: Rect): RgbaImage {
  const part = createImage(rect.width, rect.height)
  copyPixels(image, rect, part, { x: 0, y: 0 })
  return part
}

/** The smallest rectangle around what is visible in `within`; null when nothing is. */
export function visibleBounds(image: RgbaImage, within: Rect = boundsOf(image)): Rect | null {
  const area = intersection(within, boundsOf(image))
  if (!area) return null
  let [left, top, right, bottom] = [Infinity, Infinity, -1, -1]
  for (let y = area.y; y < area.y + area.height; y++) {
    for (let x = area.x; x < area.x + area.width; x++) {
      if (image.data[(y * image.width + x) * 4 + 3] === 0) continue
      if (x < left) left = x
      if (x > right) right = x
      if (y < top) top = y
      bottom = y
    }
  }
  return right < 0 ? null : { x: left, y: top, width: right - left + 1, height: bottom - top + 1 }
}

/** A copy in which the colour `#rrggbb` is transparent. */
export function withoutColor(image: RgbaImage, colorKey: string): RgbaImage {
  const rgb = Number.parseInt(colorKey.slice(1), 16)
  const key = (rgb >> 16) | (rgb & 0xff00) | ((rgb & 0xff) << 16)
  const keyed = crop(image, boundsOf(image))
  const pixels = pixelsOf(keyed)
  for (let index = 0; index < pixels.length; index++) {
    if (((pixels[index] ?? 0) & 0xffffff) === key) pixels[index] = 0
  }
  return keyed
}

export function hashImage(image: RgbaImage): string {
  return hashWords(pixelsOf(image), image.width)
}
