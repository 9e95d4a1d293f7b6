import type { Rect } from '../../geometry'
import { derivedId } from '../../ids'
import { crop, withoutColor, type RgbaImage } from '../../imaging/image'
import { hashImage } from '../../imaging/trim'
import type { SheetSource, Slice } from '../../sprite/model'

/** One slice for each frame. `image` may have the source's colour key removed already, or not. */
export function sheetSlices({ id, path, colorKey }: SheetSource, image: RgbaImage, frames: Rect[]): Slice[] {
  return frames.map(({ x, y, width, height }) => {
    const rect = { x, y, width, height }
    const pixels = crop(image, rect)
    return {
      id: derivedId('slice', id, x, y, width, height),
      source: id,
      picture: { file: path, ...(colorKey && { colorKey }), rect },
      width,
      height,
      hash: hashImage(colorKey ? withoutColor(pixels, colorKey) : pixels),
    }
  })
}
