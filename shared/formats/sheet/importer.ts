import { basename } from 'pathe'
import { derivedId } from '../../ids'
import { leavesInkOut } from '../../imaging/slicing/leavesInkOut'
import { sliceSheet } from '../../imaging/slicing/sliceSheet'
import { stemOf } from '../../names'
import { warning } from '../../problems'
import { createSprite } from '../../sprite/create'
import type { SheetSource } from '../../sprite/model'
import { starterAnimation } from '../../sprite/starter'
import type { Importer } from '../importer'
import { lostAnimationWarnings, stillFormatOf } from '../stillImage'
import { sheetSlices } from './sheetSlices'

/** Slices a PNG, BMP, WebP or JPEG into one sprite, which plays all its frames. */
export const sheetImporter: Importer = {
  accepts: ({ bytes }) => stillFormatOf(bytes) !== undefined,

  async import({ path, bytes }, host, options) {
    const image = await host.decodeImage(bytes, path)
    const slicing = sliceSheet(image, path, options)
    const { grid, colorKey, frames } = slicing
    const id = derivedId('source', basename(path).normalize('NFC'))
    const source: SheetSource = { id, kind: 'sheet', path, ...(grid && { grid }), ...(colorKey && { colorKey }) }
    const slices = sheetSlices(source, image, frames)
    const content = createSprite({ sources: [source], slices, animations: [starterAnimation(slices)] })
    const problems = lostAnimationWarnings({ path, bytes })
    if (colorKey && !options.colorKey) problems.push(warning(path, 'slicing.keyed', { color: colorKey }))
    if (leavesInkOut(image, slicing)) problems.push(warning(path, 'slicing.leftOut'))
    return { documents: [{ name: stemOf(path), file: null, content }], problems }
  },
}
