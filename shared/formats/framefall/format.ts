import { exportTypeOf, onDemand, type Format } from '../../convert/format'
import { mapExporter } from '../../convert/maps/exportMaps'
import { worldExporter } from '../../convert/maps/exportWorlds'
import { spriteExporter } from '../../convert/sprites/exportSprites'

export const exportedSpriteImporter = onDemand(
  ({ bytes }) => exportTypeOf(bytes) === 'sprite',
  async () => (await import('./importSprite')).importExportedSprite,
)

export const exportedMapImporter = onDemand(
  ({ bytes }) => exportTypeOf(bytes) === 'map' || exportTypeOf(bytes) === 'world',
  async () => (await import('./importMap')).importExportedMap,
)

export const framefall: Format = {
  name: 'framefall',
  title: 'Framefall JSON',
  importers: [exportedSpriteImporter, exportedMapImporter],
  exporters: { sprite: spriteExporter(), map: mapExporter(), world: worldExporter() },
  endings: ['.json'],
}
