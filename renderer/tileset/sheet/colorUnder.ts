import { contains, type Point } from '#shared/geometry'
import { boundsOf } from '#shared/imaging/image'
import { pictureNow } from '../../canvas/images'

/** The colour that the file has there, whatever key hides it. Undefined where it is transparent. */
export function colorUnder(file: string, point: Point): string | undefined {
  const image = pictureNow({ file })?.pixels
  if (!image || !contains(boundsOf(image), point)) return undefined
  const at = 4 * (Math.floor(point.y) * image.width + Math.floor(point.x))
  const hex = Array.from(image.data.subarray(at, at + 3), (channel) => channel.toString(16).padStart(2, '0'))
  return image.data[at + 3] === 0 ? undefined : `#${hex.join('')}`
}
