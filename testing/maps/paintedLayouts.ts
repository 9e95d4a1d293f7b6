import { createImage, pixelOfColor, pixelsOf } from '#shared/imaging/image'

export const SIDE = 16

/** Clockwise from the top, as masks count their parts. */
const PARTS = [
  [7, 0, 1],
  [6, 8, 2],
  [5, 4, 3],
]
const third = (at: number) => (at < 4 ? 0 : at < 12 ? 1 : 2)

/** A sheet with a tile for each mask: speckled earth, with grass on top and a dark rim elsewhere. -1 is blank. */
export function sheetOf(rows: number[][], isDual = false) {
  const image = createImage(rows[0].length * SIDE, rows.length * SIDE)
  pixelsOf(image).forEach((_, index, pixels) => {
    const [left, top] = [index % image.width, Math.floor(index / image.width)]
    const [mask, x, y] = [rows[Math.floor(top / SIDE)][Math.floor(left / SIDE)], left % SIDE, top % SIDE]
    const part = isDual ? PARTS[y < 8 ? 0 : 2][x < 8 ? 0 : 2] : PARTS[third(y)][third(x)]
    if (mask >= 0 && (part === 8 || mask & (1 << part)))
      pixels[index] = pixelOfColor((index * 7919) % 11 ? '#8a5a3c' : '#a87850')
    else if (mask >= 0 && !isDual) pixels[index] = pixelOfColor(y < 4 ? '#58b048' : '#3a2418')
  })
  return image
}
