import weakMemoize from '@emotion/weak-memoize'
import type { Point, Rect } from '../base/geometry'
import { drawOver } from './blend'
import { boundsOf, copyImage, copyPixels, createImage, crop, pixelsOf, type RgbaImage } from './image'
import { drawNineSlice, type NineSlice } from './nineSlice'
import { withPalette, type PaletteSwap } from './paletteSwap'

/** One whole image among the artist's files. */
export interface ImageRef {
  file: string
  /** Which frame, in a file that holds several. */
  index?: number
  /** A colour, `#rrggbb`, that stands for transparency. */
  colorKey?: string
  layers?: LayerChoice
}

/** Which of an Aseprite file's layers are drawn. Each is a layer's or a group's name, or its path: `head/hat`. */
export interface LayerChoice {
  /** All that are visible, when absent. */
  only?: string[]
  without?: string[]
}

/** A part of an image, and how to turn it back into the frame that the artist drew. */
export interface Picture extends ImageRef {
  /** As it lies in the image; the whole image when absent. */
  rect?: Rect
  /** Which way a packer turned it. */
  rotated?: 'clockwise' | 'counterclockwise'
  /** For a trimmed part: its offset in the frame, and the frame's size. */
  frame?: Rect
  /** Other parts of the same image that are drawn over it, bottom first. */
  overlays?: Overlay[]
  /** A packer has multiplied its colours by their alpha. */
  premultiplied?: boolean
  palette?: PaletteSwap
  /** In place of `rect`. */
  nineSlice?: NineSlice
}

export interface Overlay {
  rect: Rect
  /** Its offset in the frame. */
  at: Point
  /** An index of `BLEND_MODES`. Normal when absent. */
  blendMode?: number
}

/** The preview and the export both take their pixels from here. */
export function cutPicture(image: RgbaImage, picture: Picture): RgbaImage {
  const assembled = picture.nineSlice ? drawNineSlice(image, picture.nineSlice) : assemble(image, picture)
  const frame = picture.premultiplied ? withStraightAlpha(assembled) : assembled
  return picture.palette ? withPalette(frame, picture.palette) : frame
}

function assemble(image: RgbaImage, { rect, rotated, frame, overlays = [] }: Picture): RgbaImage {
  const part = rect ? crop(image, rect) : image
  const upright = rotated ? turnBack(part, rotated === 'clockwise') : part
  if (!frame && overlays.length === 0) return upright
  const { x, y, width, height } = frame ?? boundsOf(upright)
  const whole = createImage(width, height)
  copyPixels(upright, boundsOf(upright), whole, { x, y })
  for (const overlay of overlays) drawOver(whole, crop(image, overlay.rect), overlay.at, overlay.blendMode)
  return whole
}

/** How far down its image a picture reaches. Infinite for the whole image. */
export function rowsNeededFor(picture: Picture): number {
  return Math.max(...[picture, ...(picture.overlays ?? [])].map(({ rect }) => (rect ? rect.y + rect.height : Infinity)))
}

export function imageKey({ file, index, colorKey, layers }: ImageRef): string {
  return JSON.stringify([file, index ?? 0, colorKey, layers])
}

export const pictureKey = weakMemoize(
  (picture: Picture): string =>
    imageKey(picture) +
    JSON.stringify([
      picture.rect,
      picture.rotated,
      picture.frame,
      picture.overlays,
      picture.premultiplied,
      picture.palette,
      picture.nineSlice,
    ]),
)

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

function withStraightAlpha(image: RgbaImage): RgbaImage {
  const straight = copyImage(image)
  const { data } = straight
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3] || 255
    for (let channel = at; channel < at + 3; channel++)
      data[channel] = Math.min(255, Math.round(((data[channel] ?? 0) * 255) / alpha))
  }
  return straight
}
