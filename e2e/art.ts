import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname } from 'pathe'
import { createImage, pixelsOf } from '#shared/imaging/image'
import { png } from '#testing/images'

/** A sheet of 16 px cells, each with a differently shaped and coloured block. */
export function blockSheet(columns: number, rows = 1, firstCell = 0) {
  const image = createImage(columns * 16, rows * 16)
  const pixels = pixelsOf(image)
  for (let cell = 0; cell < columns * rows; cell++) {
    const [left, top, look] = [(cell % columns) * 16, Math.floor(cell / columns) * 16, firstCell + cell]
    for (let y = 2 + (look % 3); y < 14; y++) {
      const start = (top + y) * image.width + left
      pixels.fill(0xff402080 + look * 0x0b1507, start + 3, start + 13 - (look % 2))
    }
  }
  return png(image)
}

export function writeFile(file: string, content: string | Uint8Array) {
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, content)
  return file
}

export const readJson = (file: string) => JSON.parse(readFileSync(file, 'utf8'))
