import type { ImportOptions } from '../../formats/importer'
import { InputError } from '../../problems'
import type { RgbaImage } from '../image'
import { guessSlicings } from './guessSlicings'
import { sliceByGrid, type Slicing } from './slicing'

/** The best slicing that agrees with what the user said. It has at least one frame. */
export function sliceSheet(image: RgbaImage, fileName: string, options: ImportOptions = {}): Slicing {
  const [guess] = guessSlicings(image, fileName)
  const { cell, margin = { x: 0, y: 0 }, spacing = { x: 0, y: 0 }, colorKey } = options
  const grid = cell ? { ...cell, margin, spacing } : guess.grid
  const slicing = grid ? sliceByGrid(image, grid, colorKey ?? undefined) : guess
  if (slicing.frames.length === 0) throw new InputError(fileName, 'slicing.blank')
  return slicing
}
