import type { Format } from '../../convert/format'
import { mapExporter } from '../../convert/maps/exportMaps'
import { spriteExporter } from '../../convert/sprites/exportSprites'
import { godotSprite } from './exporter'

export const godot: Format = {
  name: 'godot',
  title: 'Godot 4 SpriteFrames',
  exporters: { sprite: spriteExporter(godotSprite, { mirroredCopies: true }), map: mapExporter() },
  ending: '.tres',
}
