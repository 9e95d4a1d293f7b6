import { oncePer } from '#shared/collections'
import type { Rect } from '#shared/geometry'
import { visibleBounds, type RgbaImage } from '#shared/imaging/image'

/** `visibleBounds`, measured once for each loaded picture. Null when it is blank. */
export const visiblePart = oncePer((pixels: RgbaImage): Rect | null => visibleBounds(pixels))
