import { peekJson } from '../../base/text/decodeText'
import { onDemand, type Format } from '../../convert/format'
import { mapExporter } from '../../convert/maps/exportMaps'
import { worldExporter } from '../../convert/maps/exportWorlds'
import { spriteExporter } from '../../convert/sprites/exportSprites'
import { MAP_FORMAT, SPRITE_FORMAT } from './recognise'

export const exportedSpriteImporter = onDemand(
  ({ bytes }) => SPRITE_FORMAT.test(peekJson(bytes)),
  async () => (await import('./importSprite')).importExportedSprite,
)

export const exportedMapImporter = onDemand(
  ({ bytes }) => MAP_FORMAT.test(peekJson(bytes)),
  async () => (await import('./importMap')).importExportedMap,
)

export const framefall: Format = {
  name: 'framefall',
  title: 'Framefall JSON',
  importers: [exportedSpriteImporter, exportedMapImporter],
  exporters: { sprite: spriteExporter(), map: mapExporter(), world: worldExporter() },
  endings: ['.json'],
}
