import { warning, type Problem } from '../../base/problems'
import type { ExportSettings, Format } from '../../convert/format'
import { mapExporter } from '../../convert/maps/exportMaps'
import { worldExporter } from '../../convert/maps/exportWorlds'
import { leftToJson, spriteExporter } from '../../convert/sprites/exportSprites'
import type { PackedSprite } from '../../convert/sprites/packSprites'
import type { OutputFile } from '../../host/host'
import { mapScene } from './mapScene'
import { godotSprite } from './spriteFrames'
import { DEMO_SCENE, SPRITE_SCENE, spriteScenes } from './spriteScenes'
import { worldScene } from './worldScene'

export const godot: Format = {
  name: 'godot',
  title: 'Godot 4',
  exporters: {
    sprite: spriteExporter(spriteFiles, { mirroredCopies: true }, leftToAddon),
    map: { ...mapExporter(mapScene), showsSprites: true },
    world: worldExporter('.json', worldScene),
  },
  runtime: 'gdscript',
  endings: ['.tres', '.tscn'],
  companions: [SPRITE_SCENE, DEMO_SCENE],
}

function spriteFiles(sprite: PackedSprite, { hasAddon }: ExportSettings): OutputFile[] {
  return [...(hasAddon ? spriteScenes(sprite.data) : []), ...godotSprite(sprite)]
}

function leftToAddon(sprite: PackedSprite, { hasAddon }: ExportSettings): Problem[] {
  const left = hasAddon ? [] : leftToJson(sprite)
  return left.length > 0 ? [...left, warning(sprite.origin, 'engines.godotNoAddon')] : []
}
