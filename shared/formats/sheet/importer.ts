import { basename } from 'pathe'
import { derivedId } from '../../ids'
import { leavesInkOut } from '../../imaging/slicing/leavesInkOut'
import { sliceSheet } from '../../imaging/slicing/sliceSheet'
import { stemOf } from '../../names'
import { warning } from '../../problems'
import { createAnimation, createSprite, DEFAULT_DIRECTION } from '../../sprite/create'
import type { Animation, SheetSource, Slice } from '../../sprite/model'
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
    const content = createSprite({ sources: [source], slices, animations: [loopOf(slices)] })
    const problems = lostAnimationWarnings({ path, bytes })
    if (colorKey && !options.colorKey) problems.push(warning(path, 'slicing.keyed', { color: colorKey }))
    if (leavesInkOut(image, slicing)) problems.push(warning(path, 'slicing.leftOut'))
    return { documents: [{ name: stemOf(path), file: null, content }], problems }
  },
}

function loopOf(slices: Slice[]): Animation {
  const frames = slices.map(({ id }) => ({
    id: derivedId('frame', 'all', id),
    poses: [{ direction: DEFAULT_DIRECTION.id, slice: id }],
  }))
  return createAnimation({ id: derivedId('animation', 'all'), name: 'all', mode: 'loop', frames })
}
