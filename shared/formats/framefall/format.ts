import type { Format } from '../../convert/format'
import { mapExporter } from '../../convert/maps/exportMaps'
import { worldExporter } from '../../convert/maps/exportWorlds'
import { spriteExporter } from '../../convert/sprites/exportSprites'
import { exportedMapImporter } from './importMap'
import { exportedSpriteImporter } from './importSprite'

export const framefall: Format = {
  name: 'framefall',
  title: 'Framefall JSON',
  importers: [exportedSpriteImporter, exportedMapImporter],
  exporters: { sprite: spriteExporter(), map: mapExporter(), world: worldExporter() },
  endings: ['.json'],
}
