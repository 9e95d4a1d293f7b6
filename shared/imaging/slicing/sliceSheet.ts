import type { Size } from '../../base/geometry'
import { InputError, type Progress } from '../../base/problems'
import { gridShape } from '../grid'
import { boundsOf, type RgbaImage } from '../image'
import { axesOf } from './axis'
import { guesses } from './guessSlicings'
import { hasInk, inkOf } from './ink'
import { lostInk } from './layouts'
import { MAX_CELLS, type ImportOptions, type Slicing } from './slicing'

/** The best slicing that agrees with what the user said. It has at least one frame. */
export function sliceSheet(
  image: RgbaImage,
  fileName: string,
  options: ImportOptions = {},
  progress?: Progress,
): Slicing {
  refuseImpossibleGrid(image, fileName, options)
  const [best] = guesses(image, fileName, options, progress)
  const slicing = best()
  if (slicing.frames.length > 0) return slicing
  const isBlank = !hasInk(inkOf(image, slicing.colorKey), boundsOf(image))
  throw new InputError(fileName, isBlank ? 'slicing.blank' : 'slicing.emptyCells')
}

function refuseImpossibleGrid(image: Size, file: string, options: ImportOptions): void {
  const { cell = { width: 1, height: 1 }, margin = { x: 0, y: 0 }, spacing = { x: 0, y: 0 } } = options
  const atLeastZero = [cell.width - 1, cell.height - 1, margin.x, margin.y, spacing.x, spacing.y]
  if (!atLeastZero.every((value) => Number.isInteger(value) && value >= 0))
    throw new InputError(file, 'slicing.badGrid')

  const { columns, rows } = gridShape({ ...cell, margin, spacing }, image)
  const cells = columns * rows
  if (cells === 0) {
    const sizes = { cellWidth: cell.width, cellHeight: cell.height, width: image.width, height: image.height }
    throw new InputError(file, 'slicing.gridTooLarge', { ...sizes, marginX: margin.x, marginY: margin.y })
  }
  if (options.cell && cells > MAX_CELLS) throw new InputError(file, 'slicing.tooManyCells', { cells, limit: MAX_CELLS })
}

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
