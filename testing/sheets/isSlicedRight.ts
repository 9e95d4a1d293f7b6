import { isDeepStrictEqual } from 'node:util'
import { sliceSheet } from '#shared/imaging/slicing/sliceSheet'
import type { KnownSheet } from './layOut'

/** Whether slicing finds the very grid, key and number of frames, with no help from the file's name. */
export function isSlicedRight({ image, grid, colorKey, frames }: KnownSheet) {
  const found = sliceSheet(image, 'sheet.png')
  return isDeepStrictEqual([found.grid, found.colorKey, found.frames.length], [grid, colorKey, frames])
}
