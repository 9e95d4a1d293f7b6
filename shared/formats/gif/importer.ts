import { derivedId } from '../../ids'
import { stemOf } from '../../names'
import { warning } from '../../problems'
import { createAnimation, createSprite, DEFAULT_DIRECTION } from '../../sprite/create'
import { defaultModeOf } from '../frames/stateNames'
import { linkFrames } from '../images/animatedFile'
import type { Importer } from '../importer'
import { importIfSheet } from '../sheet/importer'
import { isGif, parseGif } from './parse'
import { renderGif } from './render'

/** A GIF is one animation, named for the file. */
export const gifImporter: Importer = {
  accepts: ({ bytes }) => isGif(bytes),

  async import({ path, bytes }, _host, options) {
    const gif = parseGif(bytes, path)
    const pictures = renderGif(gif, path)
    const sheet = importIfSheet(path, pictures, options)
    if (sheet) return sheet
    const name = stemOf(path)
    const id = derivedId('animation', name)
    const { sources, slices } = linkFrames(path, pictures, options)
    const frames = slices.map((slice, index) => ({
      id: derivedId(id, 'frame', index),
      poses: [{ direction: DEFAULT_DIRECTION.id, slice: slice.id }],
    }))
    const animations = [createAnimation({ id, name, mode: gif.plays > 1 ? 'loop' : defaultModeOf(name), frames })]
    const isCounted = gif.plays > 1 && gif.plays < Infinity
    return {
      documents: [{ name, file: null, content: createSprite({ sources, slices, animations }) }],
      problems: isCounted ? [warning(path, 'import.animatedRepeats', { name, plays: gif.plays })] : [],
    }
  },
}
