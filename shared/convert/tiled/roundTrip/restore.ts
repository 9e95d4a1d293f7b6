import { union, type Rect } from '../../../base/geometry'
import { collisionCode, slotOf, type Cell } from '../../../map/cell'
import { cellAt, chunkRect, GridWriter, paintedBounds } from '../../../map/cellGrid'
import { chunkKeysOf, type CellGrid } from '../../../map/chunks'
import { resolveCollision } from '../../../map/compile/collision'
import { allLayers, allObjects, mapLayers } from '../../../map/layers'
import { COLLISION_KINDS, type CollisionKind, type GameMap, type Layer, type Tileset } from '../../../map/model'
import { bodySettings, mapBounds } from '../../../map/stored/mapSchema'
import { tilesIn } from '../collision/fromLayers'
import { isScenery, layerRoles } from '../collision/layerRoles'
import { guessMark, statedKindOfCell } from '../collision/markTiles'
import { guessSpawn } from '../collision/spawn'
import { membersOf, OWN, valueOf, withoutOwnProperties } from './ownProperties'

/**
 * Takes back a map that we exported, which may have been edited in Tiled since. Its collision layer is the truth: where
 * the marks and switches would give anything else, the cell is painted. Undefined for a map that has no such layer.
 */
export function restore(exported: GameMap): GameMap | undefined {
  const withRole = (role: string): Layer | undefined =>
    allLayers(exported).find((layer) => valueOf(layer, OWN.role) === role)
  const [truth, spawnLayer] = [withRole('collision'), withRole('spawn')]
  if (truth?.kind !== 'tiles') return undefined
  const [spawn, ...others] = spawnLayer?.kind === 'objects' ? spawnLayer.objects : []

  const bare = withSwitches(withoutLayers(exported, others.length === 0 ? [truth, spawnLayer] : [truth]))
  const map: GameMap = {
    ...withoutOwnProperties(bare),
    bounds: boundsOf(exported),
    body: bodySettings.safeParse(membersOf(exported, OWN.body)).data,
    tilesets: bare.tilesets
      .filter(({ slot, tileset }) => valueOf(tileset, OWN.role) !== 'collision' || usesSlot(bare, slot))
      .map((use) => ({ ...use, tileset: withMarks(use.tileset) })),
  }
  const painted = { ...map, collision: differences(map, truth.cells, exported) }
  return { ...painted, spawn: spawn ? { x: spawn.x, y: spawn.y } : guessSpawn(painted) }
}

function withoutLayers(map: GameMap, gone: (Layer | undefined)[]): GameMap {
  const prune = <Parent extends { layers: Layer[] }>(parent: Parent): Parent => ({
    ...parent,
    layers: parent.layers.filter((layer) => !gone.includes(layer)),
  })
  return mapLayers(prune(map), (layer) => (layer.kind === 'group' ? prune(layer) : layer))
}

function withSwitches(exported: GameMap): GameMap {
  const said = new Map(allLayers(exported).map((layer) => [layer.id, valueOf(layer, OWN.collides)]))
  const map = mapLayers(exported, withoutOwnProperties)
  const guessed = new Map(layerRoles(map).map(({ layer, role }) => [layer.id, !isScenery(role)]))
  return mapLayers(map, (layer) =>
    layer.kind === 'tiles' ? { ...layer, collides: (said.get(layer.id) ?? guessed.get(layer.id)) === true } : layer,
  )
}

function withMarks(tileset: Tileset): Tileset {
  const tiles = new Map(tileset.tiles)
  for (const [key, exported] of tiles) {
    const tile = withoutOwnProperties(exported)
    const kind = COLLISION_KINDS.find((each) => each === valueOf(exported, OWN.mark)) ?? guessMark(tile, tileset)
    tiles.set(key, kind === 'empty' ? tile : { ...tile, collision: kind })
  }
  return { ...withoutOwnProperties(tileset), tiles }
}

function usesSlot(map: GameMap, slot: number): boolean {
  const painted = allLayers(map).flatMap((layer) => (layer.kind === 'tiles' ? tilesIn(layer) : []))
  const placed = allObjects(map).flatMap(({ shape }) => (shape.kind === 'tile' ? [shape.cell] : []))
  return [...painted, ...placed].some((cell) => slotOf(cell) === slot)
}

function boundsOf(map: GameMap): Rect {
  const stated = map.infinite && mapBounds.safeParse(membersOf(map, OWN.bounds)).data
  if (!stated) return map.bounds
  const painted = allLayers(map).flatMap((layer) => (layer.kind === 'tiles' && paintedBounds(layer.cells)) || [])
  return painted.reduce(union, stated)
}

function differences(map: GameMap, truth: CellGrid, exported: GameMap): CellGrid {
  const kinds = new Map<Cell, CollisionKind>([[0, 'empty']])
  const kindOf = (cell: Cell): CollisionKind => {
    const kind = kinds.get(cell) ?? statedKindOfCell(exported, cell) ?? 'blocked'
    kinds.set(cell, kind)
    return kind
  }
  const ofTiles = resolveCollision(map)
  const writer = new GridWriter()
  for (const area of Array.from(new Set([...chunkKeysOf(truth), ...ofTiles.chunkKeys()]), chunkRect)) {
    for (let y = area.y; y < area.y + area.height; y++) {
      for (let x = area.x; x < area.x + area.width; x++) {
        const kind = kindOf(cellAt(truth, x, y))
        if (kind !== ofTiles.at(x, y)) writer.set(x, y, collisionCode(kind))
      }
    }
  }
  return writer.finish()
}
