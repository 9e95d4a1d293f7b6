import { contains, type Point } from '#shared/base/geometry'
import { boundsOf, colorOfPixel, pixelsOf } from '#shared/imaging/image'
import type { Sheet } from '#shared/sprite/edits/slices'
import type { SpriteTab } from '../../view'
import { changeColorKey } from '../recut'
import { sheetView } from '../view'

/** Takes the colour under the press as the key. Where there is none, the eyedropper stays in hand. */
export function pickColorKey(tab: SpriteTab, { image }: Sheet, point: Point): void {
  const pixel =
    contains(boundsOf(image), point) && pixelsOf(image)[Math.floor(point.y) * image.width + Math.floor(point.x)]
  if (!pixel || pixel >>> 24 === 0) return
  sheetView(tab).setState({ tool: 'select' })
  changeColorKey(tab, colorOfPixel(pixel))
}
