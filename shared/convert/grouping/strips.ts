import { areaOf, type Size } from '../../base/geometry'
import { stemOf } from '../../base/names'
import { crop, visibleBounds, withoutColor, type RgbaImage } from '../../imaging/image'
import { nameWithoutSize, sizeInName } from '../../imaging/slicing/sizeInName'
import { sliceSheet } from '../../imaging/slicing/sliceSheet'
import type { ImportOptions, Slicing } from '../../imaging/slicing/slicing'
import { hashImage } from '../../imaging/trim'
import { namesAState } from '../../sprite/stateNames'
import { isNumbered } from './runs'

/** GameMaker's way to say how many frames a strip has. */
export const STRIP_SUFFIX = /_strip([1-9]\d*)$/i

const LEAST_IN_A_ROW = 3
const LEAST_IN_A_BLOCK = 8
const LEAST_CELL_SIDE = 12

/** The frames of an image whose name lets it be a strip; null for a single pose. */
export function sliceNamedStrip(
  file: string,
  image: RgbaImage,
  isAmongStates: boolean,
  options: ImportOptions,
): Slicing | null {
  if (!mayBeStrip(file, image, isAmongStates)) return null
  const width = image.width / Number(STRIP_SUFFIX.exec(stemOf(file))?.[1])
  const cell = options.cell ?? (Number.isInteger(width) ? { width, height: image.height } : undefined)
  const slicing = sliceOnGrid(file, image, { ...options, cell })
  const isOneCell = cell ?? (sizeInName(file) && !isNumbered(nameWithoutSize(file)))
  return slicing && (slicing.frames.length > 1 || isOneCell) ? slicing : null
}

/** The frames of an image that is expected to be one picture, if its pixels leave no doubt that it is a sheet. */
export function slicePlainSheet(image: RgbaImage, file: string, options: ImportOptions): Slicing | null {
  const { cell } = options
  if (cell && (cell.width > image.width || cell.height > image.height)) return null
  const slicing = sliceOnGrid(file, image, options)
  if (!slicing?.grid || Math.min(slicing.grid.width, slicing.grid.height) < LEAST_CELL_SIDE) return null
  const isRow = isLong(image) && slicing.grid.height === image.height
  const keyed = slicing.colorKey ? withoutColor(image, slicing.colorKey) : image
  // A tiled backdrop or a repeating beam also fits a grid, so the cells must hold figures that differ.
  const figures = slicing.frames.filter((cell) => areaOf(visibleBounds(keyed, cell)) < areaOf(cell))
  const isVaried = new Set(figures.map((cell) => hashImage(crop(keyed, cell)))).size > 1
  const least = Math.max(isRow ? LEAST_IN_A_ROW : LEAST_IN_A_BLOCK, slicing.frames.length / 2)
  return isVaried && figures.length >= least ? slicing : null
}

/** Whether it has room for a row of frames. */
export function isLong({ width, height }: Size): boolean {
  return width >= LEAST_IN_A_ROW * height
}

function mayBeStrip(file: string, { width, height }: Size, isAmongStates: boolean): boolean {
  const size = sizeInName(file)
  if (size) return size.width !== width || size.height !== height
  const stem = stemOf(file)
  if (!isNumbered(stem) || STRIP_SUFFIX.test(stem)) return true
  // `Attack1.png` beside `Idle.png` is the first attack, not the first frame.
  return isAmongStates && namesAState(stem) && width >= 2 * height
}

/** Only a grid counts: the loose parts of one drawing are no frames. */
function sliceOnGrid(file: string, image: RgbaImage, options: ImportOptions): Slicing | null {
  const slicing = visibleBounds(image) && sliceSheet(image, file, options)
  return slicing?.grid ? slicing : null
}
