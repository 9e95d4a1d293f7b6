import { warning, type Problem } from '../../base/problems'
import { BLEND_MODES } from '../../imaging/blend'
import type { AsepriteFile } from '../../codecs/aseprite/file'
import { isAseprite, parseAseprite } from '../../codecs/aseprite/parse'
import { renderAseprite } from '../../codecs/aseprite/render'
import { importedFrom, type Format, type Importer } from '../../convert/format'
import { linkFrames } from '../../convert/linkFrames'
import { importIfSheet } from '../../convert/sheets/importSheet'
import { spriteExporter } from '../../convert/sprites/exportSprites'
import { animationsOf, spritePivotOf } from '../../convert/timeline/animations'
import { createSprite } from '../../sprite/create'
import { asepriteSprite } from './exporter'

export const asepriteImporter: Importer = {
  accepts: ({ bytes }) => isAseprite(bytes),

  async import({ path, bytes }, host, options) {
    const file = parseAseprite(bytes, path)
    const pictures = renderAseprite(file, host)
    // Only when asked, since cutting it up gives up its tags and slices.
    const sheet = options.cell && importIfSheet(path, pictures, options)
    if (sheet) return sheet
    const { sources, slices } = linkFrames(path, pictures, options)
    const { animations, problems } = animationsOf(file, slices)
    const pivot = spritePivotOf(file)
    const content = createSprite({ sources, slices, animations, ...(pivot && { pivot }) })
    return importedFrom(path, content, [...problems, ...leftOut(file)])
  },
}

export const aseprite: Format = {
  name: 'aseprite',
  title: 'Aseprite JSON',
  importers: [asepriteImporter],
  exporters: { sprite: spriteExporter(asepriteSprite, { onePage: true, mirroredCopies: true }) },
  ending: '.aseprite.json',
}

function leftOut({ path, layers, slices, tilesets, hasSquarePixels }: AsepriteFile): Problem[] {
  const problems = hasSquarePixels ? [] : [warning(path, 'import.asePixelRatio')]
  for (const { name, visible, blendMode, tilesetId, userData } of layers) {
    const lacksTiles = tilesetId !== undefined && !tilesets.get(tilesetId)?.strip
    if (visible && lacksTiles) problems.push(warning(path, 'import.aseExternalTileset', { name }))
    if (visible && blendMode >= BLEND_MODES.length) problems.push(warning(path, 'import.aseBlendMode', { name }))
    if (userData) problems.push(warning(path, 'import.aseLayerData', { name }))
  }
  for (const { name, isNinePatch } of slices) {
    if (isNinePatch) problems.push(warning(path, 'import.aseNinePatch', { name }))
  }
  return problems
}
