import { stillFormatOf } from '../../codecs/stillImage'
import type { Format, Importer } from '../../convert/format'
import { importSheet } from '../../convert/sheets/importSheet'
import { sliceSheet } from '../../imaging/slicing/sliceSheet'

/** Slices a PNG, BMP, WebP or JPEG into one sprite, which plays all its frames. */
export const sheetImporter: Importer = {
  accepts: ({ bytes }) => stillFormatOf(bytes) !== undefined,

  async import({ path, bytes }, host, options) {
    const image = await host.decodeImage(bytes, path)
    return importSheet(path, image, sliceSheet(image, path, options, host.progress), options)
  },
}

export const sheet: Format = { name: 'sheet', title: 'Sprite sheet', importers: [sheetImporter] }
