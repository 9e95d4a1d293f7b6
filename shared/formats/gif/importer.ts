import { derivedId } from '../../base/ids'
import { stemOf } from '../../base/names'
import { warning } from '../../base/problems'
import { isGif, parseGif } from '../../codecs/gif/parse'
import { renderGif } from '../../codecs/gif/render'
import type { Importer } from '../../convert/format'
import { linkFrames } from '../../convert/linkFrames'
import { importIfSheet } from '../../convert/sheets/importSheet'
import { createAnimation, createSprite, DEFAULT_DIRECTION } from '../../sprite/create'
import { defaultModeOf } from '../../sprite/stateNames'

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
