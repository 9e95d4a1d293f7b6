import { oncePer } from '#shared/base/collections'
import type { Rect } from '#shared/base/geometry'
import { visibleBounds, type RgbaImage } from '#shared/imaging/image'

/** `visibleBounds`, measured once for each loaded picture. Null when it is blank. */
export const visiblePart = oncePer((pixels: RgbaImage): Rect | null => visibleBounds(pixels))
