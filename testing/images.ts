import { Transformer } from '@napi-rs/image'
import { createImage, type RgbaImage } from '#shared/imaging/image'

export const INKS: Record<string, number[]> = {
  '.': [0, 0, 0, 0],
  r: [255, 0, 0, 255],
  g: [0, 255, 0, 255],
  b: [0, 0, 255, 255],
  w: [255, 255, 255, 255],
  k: [0, 0, 0, 255],
  m: [255, 0, 255, 255],
  h: [200, 100, 50, 77],
}

/** An image with one pixel for each letter of `INKS`. */
export function drawn(...rows: string[]) {
  const image = createImage(rows[0].length, rows.length)
  image.data.set(rows.flatMap((row) => row.split('').flatMap((ink) => INKS[ink])))
  return image
}

export const png = (image: RgbaImage) => Transformer.fromRgbaPixels(image.data, image.width, image.height).pngSync()
