import type { Rect } from '../base/geometry'
import { boundsOf, copyPixels, createImage, crop, pixelsOf, type RgbaImage } from './image'

/** One whole image among the artist's files. */
export interface ImageRef {
  file: string
  /** Which frame, in a file that holds several. */
  index?: number
  /** A colour, `#rrggbb`, that stands for transparency. */
  colorKey?: string
}

/** A part of an image, and how to turn it back into the frame that the artist drew. */
export interface Picture extends ImageRef {
  /** As it lies in the image; the whole image when absent. */
  rect?: Rect
  /** Which way a packer turned it. */
  rotated?: 'clockwise' | 'counterclockwise'
  /** For a trimmed part: its offset in the frame, and the frame's size. */
  frame?: Rect
}

/** The preview and the export both take their pixels from here. */
export function cutPicture(image: RgbaImage, { rect, rotated, frame }: Picture): RgbaImage {
  const part = rect ? crop(image, rect) : image
  const upright = rotated ? turnBack(part, rotated === 'clockwise') : part
  if (!frame) return upright
  const whole = createImage(frame.width, frame.height)
  copyPixels(upright, boundsOf(upright), whole, frame)
  return whole
}

export function imageKey({ file, index, colorKey }: ImageRef): string {
  return JSON.stringify([file, index ?? 0, colorKey])
}

function turnBack(image: RgbaImage, wasTurnedClockwise: boolean): RgbaImage {
  const upright = createImage(image.height, image.width)
  const [from, to] = [pixelsOf(image), pixelsOf(upright)]
  for (let y = 0; y < upright.height; y++) {
    for (let x = 0; x < upright.width; x++) {
      const [column, row] = wasTurnedClockwise ? [image.width - 1 - y, x] : [y, image.height - 1 - x]
      to[y * upright.width + x] = from[row * image.width + column] ?? 0
    }
  }
  return upright
}
