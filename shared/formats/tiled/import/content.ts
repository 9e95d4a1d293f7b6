import { InputError } from '../../../base/problems'
import { refuseHugeTiles } from '../../../convert/hugeInput'
import { guessCollision } from '../../../convert/tiled/collision/guess'
import { markTiles } from '../../../convert/tiled/collision/markTiles'
import { restoreBehaviors } from '../../../convert/tiled/roundTrip/behaviors'
import { restoreEditorData } from '../../../convert/tiled/roundTrip/editorData'
import { tilesetSchema } from '../../../convert/tiled/schema'
import type { GameMap, Tileset } from '../../../map/model'
import { seeingDefaults } from '../../../map/seeingDefaults'
import type { ProjectTypes } from '../../../types/model'
import { checkTiled } from '../read/checkTiled'
import type { TiledFile } from '../read/parseTiled'
import type { TiledReading } from './Classes'
import { importMap } from './map'
import { importTileset } from './tilesets'

/** One map or tileset, with its collision. `types` are those of its project. */
export async function importContent(
  { kind, json }: TiledFile,
  reading: TiledReading,
  types: ProjectTypes,
): Promise<GameMap | Tileset> {
  switch (kind) {
    case 'map': {
      const map = restoreBehaviors(await importMap(json, reading), reading.notes)
      refuseHugeTiles(map, reading.file)
      return (
        restoreEditorData(map, reading.file) ??
        seeingDefaults(map, types, (resolved) => guessCollision(resolved, reading.notes))
      )
    }
    case 'tileset': {
      const { tileset } = await importTileset(checkTiled(tilesetSchema, json, reading), reading)
      return seeingDefaults(tileset, types, (resolved) => markTiles(resolved, reading.notes))
    }
    case 'template':
      throw new InputError(reading.file, 'tiled.templateAlone')
  }
}
