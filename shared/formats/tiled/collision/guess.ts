import { contains } from '../../../geometry'
import { collisionCode } from '../../../map/cell'
import { GridWriter, type CellGrid } from '../../../map/cellGrid'
import { resolveCollision } from '../../../map/collision'
import type { GameMap } from '../../../map/model'
import type { Notes } from '../notes'
import { guessLayers } from './fromLayers'
import { patchesFromObjects, type Patch } from './fromObjects'
import { markTiles } from './markTiles'
import { guessSpawn } from './spawn'

/** Gives the map tile marks, layer switches, painted cells and a spawn, and notes where each came from. */
export function guessCollision(imported: GameMap, notes: Notes): GameMap {
  const tilesets = imported.tilesets.map((use) => ({ ...use, tileset: markTiles(use.tileset, notes) }))
  const fromObjects = patchesFromObjects(imported, notes)
  const hasSolidObjects = fromObjects.some(({ isOfSolidLayer }) => isOfSolidLayer)
  const { map, patches } = guessLayers({ ...imported, tilesets }, hasSolidObjects, notes)
  const guessed = { ...map, collision: painted([...patches, ...fromObjects], map) }
  if (resolveCollision(guessed).chunkKeys().size === 0) notes.add('tiled.noCollision')
  return { ...guessed, spawn: guessSpawn(guessed, notes) }
}

/** A painted cell overrules whatever is there, so one-way cells go first, and never over a blocked tile. */
function painted(patches: Patch[], map: GameMap): CellGrid {
  const ofTiles = resolveCollision(map)
  const writer = new GridWriter()
  for (const kind of ['oneWay', 'blocked'] as const) {
    const code = collisionCode(kind)
    for (const { area } of patches.filter((patch) => patch.kind === kind)) {
      for (let y = area.y; y < area.y + area.height; y++) {
        for (let x = area.x; x < area.x + area.width; x++) {
          if (contains(map.bounds, { x, y }) && (kind === 'blocked' || ofTiles.at(x, y) !== 'blocked'))
            writer.set(x, y, code)
        }
      }
    }
  }
  return writer.finish()
}
