import type { Format } from '../../convert/format'
import { spriteExporter } from '../../convert/sprites/exportSprites'
import { asepriteSprite } from './exporter'
import { asepriteImporter } from './importer'

export const aseprite: Format = {
  name: 'aseprite',
  title: 'Aseprite JSON',
  importers: [asepriteImporter],
  exporters: { sprite: spriteExporter(asepriteSprite, { onePage: true, mirroredCopies: true }) },
  ending: '.aseprite.json',
}
