import type { RgbaImage } from '../../imaging/image'
import { leavesInkOut } from '../../imaging/slicing/leavesInkOut'
import { sliceSheet } from '../../imaging/slicing/sliceSheet'
import type { Slicing } from '../../imaging/slicing/slicing'
import { stemOf } from '../../names'
import { warning } from '../../problems'
import { createSprite } from '../../sprite/create'
import type { SheetSource } from '../../sprite/model'
import { starterAnimation } from '../../sprite/starter'
import { slicePlainSheet } from '../frames/strips'
import { linkedSourceOf, type TimedImage } from '../images/animatedFile'
import { lostAnimationWarnings, stillFormatOf } from '../images/stillImage'
import type { Imported, Importer, ImportOptions } from '../importer'
import { sheetSlices } from './sheetSlices'

/** Slices a PNG, BMP, WebP or JPEG into one sprite, which plays all its frames. */
export const sheetImporter: Importer = {
  accepts: ({ bytes }) => stillFormatOf(bytes) !== undefined,

  async import({ path, bytes }, host, options) {
    const image = await host.decodeImage(bytes, path)
    const { documents, problems } = importSheet(path, image, sliceSheet(image, path, options, host.progress), options)
    return { documents, problems: [...lostAnimationWarnings({ path, bytes }), ...problems] }
  },
}

/** A GIF or an Aseprite file that holds one picture is a sheet, if the user gave a grid or its pixels plainly show one. */
export function importIfSheet(path: string, [first, ...others]: TimedImage[], options: ImportOptions): Imported | null {
  if (!first || others.length > 0) return null
  const slicing = (options.cell ? sliceSheet : slicePlainSheet)(first.image, path, options)
  return slicing && importSheet(path, first.image, slicing, options)
}

function importSheet(path: string, image: RgbaImage, slicing: Slicing, options: ImportOptions): Imported {
  const { grid, colorKey, frames } = slicing
  const source: SheetSource = {
    ...linkedSourceOf(path),
    kind: 'sheet',
    ...(grid && { grid }),
    ...(colorKey && { colorKey }),
  }
  const slices = sheetSlices(source, image, frames)
  const content = createSprite({ sources: [source], slices, animations: [starterAnimation(slices)] })
  const problems = [
    ...(colorKey && !options.colorKey ? [warning(path, 'slicing.keyed', { color: colorKey })] : []),
    ...(leavesInkOut(image, slicing) ? [warning(path, 'slicing.leftOut')] : []),
  ]
  return { documents: [{ name: stemOf(path), file: null, content }], problems }
}
