import { contains, type Point } from '#shared/base/geometry'
import { boundsOf, colorOfPixel, isVisible, pixelsOf } from '#shared/imaging/image'
import { pictureNow } from '../../canvas/images'

/** The colour that the file has there, whatever key hides it. Undefined where it is transparent. */
export function colorUnder(file: string, point: Point): string | undefined {
  const image = pictureNow({ file })?.pixels
  if (!image || !contains(boundsOf(image), point)) return undefined
  const pixel = pixelsOf(image)[Math.floor(point.y) * image.width + Math.floor(point.x)] ?? 0
  return isVisible(pixel) ? colorOfPixel(pixel) : undefined
}
