import { warning } from '../../base/problems'
import type { RgbaImage } from '../../imaging/image'
import type { LazyFrame } from '../../imaging/lazyFrames'
import { leavesInkOut, sliceSheet } from '../../imaging/slicing/sliceSheet'
import type { ImportOptions, Slicing } from '../../imaging/slicing/slicing'
import { createSprite, sheetSlices, starterAnimation } from '../../sprite/create'
import type { SheetSource } from '../../sprite/model'
import { importedFrom, type Imported } from '../format'
import { slicePlainSheet } from '../grouping/strips'
import { linkedSourceOf } from '../linkFrames'

/** A GIF or an Aseprite file that holds one picture is a sheet, if the user gave a grid or its pixels plainly show one. */
export async function importIfSheet(
  path: string,
  [first, ...others]: LazyFrame[],
  options: ImportOptions,
): Promise<Imported | null> {
  if (!first || others.length > 0) return null
  const image = await first.draw()
  const slicing = (options.cell ? sliceSheet : slicePlainSheet)(image, path, options)
  return slicing && importSheet(path, image, slicing, options)
}

export function importSheet(
  path: string,
  image: RgbaImage,
  slicing: Slicing & { sure?: boolean },
  options: ImportOptions,
): Imported {
  const { grid, colorKey, frames, sure = true } = slicing
  const source: SheetSource = {
    ...linkedSourceOf(path),
    kind: 'sheet',
    ...(grid && { grid }),
    ...(colorKey && { colorKey }),
    imageSize: { width: image.width, height: image.height },
  }
  const slices = sheetSlices(source, image, frames)
  const content = createSprite({ sources: [source], slices, animations: [starterAnimation(slices)] })
  const problems = [
    ...(sure ? [] : [warning(path, 'slicing.unsure')]),
    ...(colorKey && !options.colorKey ? [warning(path, 'slicing.keyed', { color: colorKey })] : []),
    ...(leavesInkOut(image, slicing) ? [warning(path, 'slicing.leftOut')] : []),
  ]
  return importedFrom(path, content, problems)
}
