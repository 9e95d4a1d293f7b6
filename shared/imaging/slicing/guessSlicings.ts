import type { Size } from '../../geometry'
import type { RgbaImage } from '../image'
import { sizeInName } from './sizeInName'
import { sliceByGrid, type Slicing } from './slicing'

/** The best guess first, then a few that really differ from it. Never empty; a blank image's guess has no frames. */
export function guessSlicings(image: RgbaImage, fileName: string): [Slicing, ...Slicing[]] {
  const side = Math.min(image.width, image.height)
  const fits = ({ width, height }: Size): boolean => image.width % width === 0 && image.height % height === 0
  const cell = [sizeInName(fileName), { width: side, height: side }].find((size) => size && fits(size)) ?? image
  const none = { x: 0, y: 0 }
  return [sliceByGrid(image, { width: cell.width, height: cell.height, margin: none, spacing: none })]
}
