import type { Rect, Size } from '../base/geometry'
import { createImage, crop, pixelsOf, type RgbaImage } from './image'

/** In pixels, in the order of CSS. */
export type Borders = [top: number, right: number, bottom: number, left: number]

/** A part of an image, grown to a size. Its corners stay as they are, and its edges and its middle repeat. */
export interface NineSlice extends Size {
  rect: Rect
  borders: Borders
}

export function drawNineSlice(image: RgbaImage, { rect, borders, width, height }: NineSlice): RgbaImage {
  const [top, right, bottom, left] = borders
  const [part, grown] = [crop(image, rect), createImage(width, height)]
  const [from, to] = [pixelsOf(part), pixelsOf(grown)]
  const columns = sourcesAlong(width, part.width, left, right)
  sourcesAlong(height, part.height, top, bottom).forEach((row, y) => {
    columns.forEach((column, x) => (to[y * width + x] = from[row * part.width + column] ?? 0))
  })
  return grown
}

/** Which of the part's pixels each pixel along one side shows. Where the borders overlap, the far one does. */
function sourcesAlong(length: number, own: number, near: number, far: number): number[] {
  return Array.from({ length }, (_, at) => {
    if (length - at <= Math.min(far, own)) return own - (length - at)
    return Math.min(own - 1, at < near ? at : near + ((at - near) % Math.max(1, own - near - far)))
  })
}
