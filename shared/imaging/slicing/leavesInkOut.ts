import { gridShape } from '../grid'
import type { RgbaImage } from '../image'
import { axesOf } from './axis'
import { inkOf } from './ink'
import { lostInk } from './layouts'
import type { Slicing } from './slicing'

/** Whether some of the art is in no frame. Rules between cells and extruded edges are not art. */
export function leavesInkOut(image: RgbaImage, { grid, colorKey }: Slicing): boolean {
  if (!grid) return false
  const { width, height, margin, spacing } = grid
  const { columns, rows } = gridShape(grid, image)
  if (columns * width === image.width && rows * height === image.height) return false
  const { x, y } = axesOf(inkOf(image, colorKey))
  return (
    lostInk(x, { cell: width, margin: margin.x, spacing: spacing.x, count: columns }) > 0 ||
    lostInk(y, { cell: height, margin: margin.y, spacing: spacing.y, count: rows }) > 0
  )
}
