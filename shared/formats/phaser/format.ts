import type { Format } from '../../convert/format'
import { mapExporter } from '../../convert/maps/exportMaps'
import { spriteExporter } from '../../convert/sprites/exportSprites'
import { phaserMap } from './phaserMap'
import { phaserSprite } from './phaserSprite'

export const phaser: Format = {
  name: 'phaser',
  title: 'Phaser',
  exporters: { sprite: spriteExporter(phaserSprite, { mirroredCopies: true }), map: mapExporter(phaserMap) },
  ending: '.phaser.json',
}
