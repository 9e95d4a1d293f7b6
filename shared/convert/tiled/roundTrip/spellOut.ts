import { derivedId } from '../../../base/ids'
import { createObject, createObjectLayer } from '../../../map/create'
import { mapLayers } from '../../../map/layers'
import type { GameMap, Layer, Tileset } from '../../../map/model'
import { isScenery, layerRoles } from '../collision/layerRoles'
import { guessMark } from '../collision/markTiles'
import { guessSpawn } from '../collision/spawn'
import { OWN, settingsAsClass, withProperty } from './ownProperties'

/** The map with its marks, switches, spawn and body put into things that Tiled keeps. `restore` is the inverse. */
export function spellOut(original: GameMap): GameMap {
  const scenery = new Set(layerRoles(original).flatMap(({ layer, role }) => (isScenery(role) ? [layer.id] : [])))
  const map = mapLayers(original, (layer) =>
    layer.kind === 'tiles' && layer.collides === scenery.has(layer.id)
      ? withProperty(layer, { name: OWN.collides, type: 'bool', value: layer.collides })
      : layer,
  )
  return {
    ...(map.body ? withProperty(map, settingsAsClass(OWN.body, map.body)) : map),
    tilesets: map.tilesets.map((use) => ({ ...use, tileset: spellOutMarks(use.tileset) })),
    layers: [...map.layers, ...spawnLayer(map)],
  }
}

function spellOutMarks(tileset: Tileset): Tileset {
  const tiles = new Map(tileset.tiles)
  for (const [key, tile] of tiles) {
    const value = tile.collision ?? 'empty'
    if (value !== guessMark(tile, tileset))
      tiles.set(key, withProperty(tile, { name: OWN.mark, type: 'string', value }))
  }
  return { ...tileset, tiles }
}

function spawnLayer(map: GameMap): Layer[] {
  const { spawn } = map
  const guessed = guessSpawn(map)
  if (!spawn || (spawn.x === guessed?.x && spawn.y === guessed.y)) return []
  const point = createObject({
    id: derivedId(OWN.role, 'point'),
    name: 'spawn',
    type: 'spawn',
    ...spawn,
    shape: { kind: 'point' },
  })
  const layer = createObjectLayer({ id: derivedId(OWN.role, 'spawn'), name: 'spawn', visible: false, objects: [point] })
  return [withProperty(layer, { name: OWN.role, type: 'string', value: 'spawn' })]
}
