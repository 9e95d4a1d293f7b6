import { renderAnimated } from '../../codecs/animated/frames'
import { isAnimatedStill, parseAnimatedStill } from '../../codecs/stillImage'
import type { Format, Importer } from '../../convert/format'
import { importAnimation } from '../../convert/sheets/importAnimation'

/** An animated PNG or WebP is one animation, as a GIF is. */
export const animatedImporter: Importer = {
  accepts: ({ bytes }) => isAnimatedStill(bytes),

  async import({ path, bytes }, host, options) {
    const file = parseAnimatedStill(bytes, path)
    return importAnimation(path, renderAnimated(file, path, host), file.plays, options, host)
  },
}

export const animated: Format = { name: 'animated', title: 'Animated PNG and WebP', importers: [animatedImporter] }
