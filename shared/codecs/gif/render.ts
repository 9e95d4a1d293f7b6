import { InputError } from '../../base/problems'
import {
  boundsOf,
  copyImage,
  copyPixels,
  createImage,
  refuseHugeAnimation,
  refuseHugeImage,
  type RgbaImage,
  type TimedImage,
} from '../../imaging/image'
import { decompress } from './lzw'
import type { Gif, Patch } from './parse'

/** Each frame whole, as a browser shows it. */
export function renderGif(gif: Gif, file: string): TimedImage[] {
  refuseHugeAnimation(gif, gif.patches.length, file)
  let backdrop = createImage(gif.width, gif.height)
  return gif.patches.map((patch) => {
    refuseHugeImage(patch, file)
    const image = copyImage(backdrop)
    paint(patch, image, file)
    if (patch.disposal === 'keep') backdrop = image
    if (patch.disposal === 'clear') backdrop = withHole(image, patch)
    // Browsers show a delay under 20 ms as 100 ms, and artists time their work by what they see.
    return { image, durationMs: patch.delayMs < 20 ? 100 : patch.delayMs }
  })
}

function paint(patch: Patch, { data, width, height }: RgbaImage, file: string): void {
  const indexes = decompress(patch.blocks, patch.rootBits, patch.width * patch.height)
  if (indexes.length < patch.width * patch.height) throw new InputError(file, 'import.binaryDamaged')
  const shownWidth = Math.min(patch.width, width - patch.x)
  storedRows(patch).forEach((row, storedRow) => {
    if (patch.y + row >= height) return
    for (let x = 0, to = ((patch.y + row) * width + patch.x) * 4; x < shownWidth; x++, to += 4) {
      const index = indexes[storedRow * patch.width + x] ?? 0
      if (index === patch.transparentIndex) continue
      for (let channel = 0; channel < 3; channel++) data[to + channel] = patch.palette[index * 3 + channel] ?? 0
      data[to + 3] = 255
    }
  })
}

/** The patch's rows in the order that the file holds them. */
function storedRows({ height, interlaced }: Patch): number[] {
  const rows = Array.from({ length: height }, (_, row) => row)
  const passOf = (row: number): number => [8, 4, 2, 1].findIndex((step) => row % step === 0)
  return interlaced ? rows.sort((a, b) => passOf(a) - passOf(b)) : rows
}

/** Browsers clear to transparent, whatever background colour the file names. */
function withHole(image: RgbaImage, patch: Patch): RgbaImage {
  const cleared = copyImage(image)
  copyPixels(createImage(patch.width, patch.height), boundsOf(patch), cleared, patch)
  return cleared
}
