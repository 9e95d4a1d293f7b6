import type { Rect } from '#shared/base/geometry'
import { pixelsOf, type RgbaImage } from '#shared/imaging/image'

/** Every `step`th pixel of an area, across and down. */
export function sampled(image: RgbaImage, { x, y, width, height }: Rect, step: number): ImageData {
  const sample = new ImageData(Math.ceil(width / step), Math.ceil(height / step))
  const [from, to] = [pixelsOf(image), new Uint32Array(sample.data.buffer)]
  for (let row = y, index = 0; row < y + height; row += step) {
    const start = row * image.width + x
    for (let at = start; at < start + width; at += step) to[index++] = from[at] ?? 0
  }
  return sample
}
