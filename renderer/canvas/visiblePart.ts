import weakMemoize from '@emotion/weak-memoize'
import type { Rect } from '#shared/base/geometry'
import { visibleBounds, type RgbaImage } from '#shared/imaging/image'

/** `visibleBounds`, measured once for each loaded picture. Null when it is blank. */
export const visiblePart = weakMemoize((pixels: RgbaImage): Rect | null => visibleBounds(pixels))
