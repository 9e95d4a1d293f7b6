import type { Rect } from '#shared/geometry'
import { visibleBounds, type RgbaImage } from '#shared/imaging/image'

const known = new WeakMap<RgbaImage, Rect | null>()

/** `visibleBounds`, measured once for each loaded picture. Null when it is blank. */
export function visiblePart(pixels: RgbaImage): Rect | null {
  let part = known.get(pixels)
  if (part === undefined) known.set(pixels, (part = visibleBounds(pixels)))
  return part
}
