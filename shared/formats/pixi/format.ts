import type { Format } from '../../convert/format'
import { mapExporter } from '../../convert/maps/exportMaps'
import { spriteExporter } from '../../convert/sprites/exportSprites'
import { pixiSprite } from './pixiSprite'

export const pixi: Format = {
  name: 'pixi',
  title: 'PixiJS',
  exporters: { sprite: spriteExporter(pixiSprite, { mirroredCopies: true }), map: mapExporter() },
  ending: '.pixi.json',
}
