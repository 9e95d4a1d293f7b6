import type { Point, Rect, Size } from '../base/geometry'
import { hashWords } from '../base/ids'
import { boundsOf, copyImage, createImage, isVisible, pixelsOf, visibleBounds, type RgbaImage } from './image'

/** What is visible of a frame, and where in the frame it belongs. */
export interface Trimmed {
  image: RgbaImage
  offset: Point
  source: Size
}

const FIRST_PIXEL = { x: 0, y: 0, width: 1, height: 1 }

/** An empty frame gives one transparent pixel, since engines read a size of zero as the whole page. */
export function trim(frame: RgbaImage): Trimmed {
  return cutOut(frame, visibleBounds(frame) ?? FIRST_PIXEL)
}

export function untrimmed(frame: RgbaImage): Trimmed {
  return cutOut(frame, boundsOf(frame))
}

/** The whole frame, flipped left to right. */
export function mirror({ image, offset, source }: Trimmed): Trimmed {
  const flipped = copyImage(image)
  const pixels = pixelsOf(flipped)
  for (let start = 0; start < pixels.length; start += image.width) pixels.subarray(start, start + image.width).reverse()
  return { image: flipped, offset: { x: source.width - offset.x - image.width, y: offset.y }, source }
}

/** Fingerprints what can be seen of a frame, and where. */
export function hashImage(frame: RgbaImage): string {
  return hashTrimmed(trim(frame))
}

export function hashTrimmed({ image, offset, source }: Trimmed): string {
  const layout = [image.width, offset.x, offset.y, source.width, source.height]
  return hashWords(
    pixelsOf(image),
    layout.reduce((seed, length) => Math.imul(seed, 40_503) + length),
  )
}

function cutOut(frame: RgbaImage, { x, y, width, height }: Rect): Trimmed {
  const image = createImage(width, height)
  const [from, to] = [pixelsOf(frame), pixelsOf(image)]
  for (let row = 0, index = 0; row < height; row++) {
    const start = (y + row) * frame.width + x
    for (let at = start; at < start + width; at++, index++) {
      const pixel = from[at] ?? 0
      // Erased pixels keep their colour under zero alpha, which would stop identical frames from being stored once.
      if (isVisible(pixel)) to[index] = pixel
    }
  }
  return { image, offset: { x, y }, source: { width: frame.width, height: frame.height } }
}
