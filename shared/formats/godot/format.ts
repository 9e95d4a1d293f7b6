import type { Format } from '../../convert/format'
import { mapExporter } from '../../convert/maps/exportMaps'
import { worldExporter } from '../../convert/maps/exportWorlds'
import { spriteExporter } from '../../convert/sprites/exportSprites'
import { mapScene } from './mapScene'
import { godotSprite } from './spriteFrames'
import { worldScene } from './worldScene'

export const godot: Format = {
  name: 'godot',
  title: 'Godot 4',
  exporters: {
    sprite: spriteExporter(godotSprite, { mirroredCopies: true }, 'effects.onlyInJson'),
    map: { ...mapExporter(mapScene), showsSprites: true },
    world: worldExporter('.json', worldScene),
  },
  endings: ['.tres', '.tscn'],
}
