import type { Point, Rect, Size } from '../../geometry'
import { boundsOf, createImage, crop, pixelsOf, visibleBounds, type RgbaImage } from '../image'

/** What is visible of a frame, and where in the frame it belongs. */
export interface Trimmed {
  image: RgbaImage
  offset: Point
  source: Size
}

const LEAST_VISIBLE_PIXEL = 0x01000000

/** An empty frame gives one transparent pixel, since engines read a size of zero as the whole page. */
export function trim(frame: RgbaImage): Trimmed {
  const source = { width: frame.width, height: frame.height }
  const bounds = visibleBounds(frame)
  if (!bounds) return { image: createImage(1, 1), offset: { x: 0, y: 0 }, source }
  return cutOut(frame, bounds)
}

export function untrimmed(frame: RgbaImage): Trimmed {
  return cutOut(frame, boundsOf(frame))
}

/** The whole frame, flipped left to right. */
export function mirror({ image, offset, source }: Trimmed): Trimmed {
  const flipped = crop(image, boundsOf(image))
  const pixels = pixelsOf(flipped)
  for (let start = 0; start < pixels.length; start += image.width) pixels.subarray(start, start + image.width).reverse()
  return { image: flipped, offset: { x: source.width - offset.x - image.width, y: offset.y }, source }
}

function cutOut(frame: RgbaImage, bounds: Rect): Trimmed {
  const source = { width: frame.width, height: frame.height }
  const image = crop(frame, bounds)
  // Erased paint lingers under zero alpha, and would keep frames that look alike from being stored once.
  const pixels = pixelsOf(image)
  for (let index = 0; index < pixels.length; index++) {
    if ((pixels[index] ?? 0) < LEAST_VISIBLE_PIXEL) pixels[index] = 0
  }
  return { image, offset: { x: bounds.x, y: bounds.y }, source }
}
