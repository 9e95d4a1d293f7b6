import { readFileSync } from 'node:fs'
import { createImage, type RgbaImage } from '#shared/imaging/image'
import { host } from '#testing/host'
import { INKS } from '#testing/images'

export const readPicture = (file: string) => host.decodeImage(readFileSync(file), file)

/** An area as rows of `INKS`' letters. The games' black background is a dot, and any other colour a question mark. */
export function lettersIn({ data, width }: RgbaImage, left: number, top: number, columns: number, rows: number) {
  const letters = new Map(Object.entries(INKS).map(([letter, ink]) => [String(ink), letter === 'k' ? '.' : letter]))
  const letterAt = (at: number) => letters.get(String([...data.subarray(4 * at, 4 * at + 4)])) ?? '?'
  return Array.from({ length: rows }, (_, y) =>
    Array.from({ length: columns }, (_, x) => letterAt((top + y) * width + left + x)).join(''),
  )
}

/** How many of a screen's pixels are not the picture's, laid on black. Blending may round differently. */
export function pixelsUnlike(screen: RgbaImage, picture: RgbaImage) {
  let count = 0
  for (let y = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++) {
      const [seen, at] = [4 * (y * screen.width + x), 4 * (y * picture.width + x)]
      const expected = (channel: number) => (picture.data[at + channel] * picture.data[at + 3]) / 255
      if ([0, 1, 2].some((channel) => !(Math.abs(screen.data[seen + channel] - expected(channel)) <= 3))) count++
    }
  }
  return count
}

/** An opaque image in which any shift or flip shows. */
export function noise(width: number, height: number) {
  const image = createImage(width, height)
  for (let at = 0; at < width * height; at++)
    image.data.set([(at * 37) % 256, (at * 53) % 251, (at * 11) % 241, 255], 4 * at)
  return image
}
