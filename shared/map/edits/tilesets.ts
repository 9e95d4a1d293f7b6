import { newId } from '../../base/ids'
import { changeById, patched } from '../../base/patching'
import { InputError } from '../../base/problems'
import { distinctCells } from '../bulkCells'
import { EMPTY, keyOf, MAX_SLOT, slotOf } from '../cell'
import { mapCells } from '../cellGrid'
import { allLayers, mapLayers } from '../layers'
import type { GameMap, MapTileset, SharedLink, Tileset, TilesetId } from '../model'
import { updateTiles } from './tiles'

/** It goes to the end of the list. A shared one that the map has already is not added again. */
export function addTileset(map: GameMap, tileset: Tileset, shared?: SharedLink): GameMap {
  if (shared && map.tilesets.some((use) => use.shared?.file === shared.file)) return map
  const taken = new Set(map.tilesets.map(({ slot }) => slot))
  let slot = 1
  while (taken.has(slot)) slot++
  if (slot > MAX_SLOT) throw new InputError('', 'tileset.docTooManyTilesets', { most: MAX_SLOT })
  return { ...map, tilesets: [...map.tilesets, { id: newId(), slot, tileset, ...(shared && { shared }) }] }
}

/** Its tiles and tile objects go with it, from locked layers too. */
export function removeTileset(map: GameMap, id: TilesetId): GameMap {
  const slot = map.tilesets.find((use) => use.id === id)?.slot
  if (slot === undefined) return map
  const cleared = mapLayers(map, (layer) => {
    if (layer.kind === 'tiles') {
      return patched(layer, { cells: mapCells(layer.cells, (cell) => (slotOf(cell) === slot ? EMPTY : cell)) })
    }
    if (layer.kind !== 'objects') return layer
    const objects = layer.objects.filter(({ shape }) => shape.kind !== 'tile' || slotOf(shape.cell) !== slot)
    return objects.length === layer.objects.length ? layer : { ...layer, objects }
  })
  return { ...cleared, tilesets: map.tilesets.filter((use) => use.id !== id) }
}

export function moveTileset(map: GameMap, id: TilesetId, index: number): GameMap {
  const moved = map.tilesets.find((use) => use.id === id)
  if (!moved || map.tilesets[index] === moved) return map
  return { ...map, tilesets: map.tilesets.filter((use) => use !== moved).toSpliced(index, 0, moved) }
}

/** Applies one of the edits in `tiles.ts` or `terrainSets.ts`. For a shared tileset, the store passes it on to that document. */
export function updateTileset(map: GameMap, id: TilesetId, edit: (tileset: Tileset) => Tileset): GameMap {
  return updateUse(map, id, (use) => patched(use, { tileset: edit(use.tileset) }))
}

/** Another tileset takes its place, in every cell. This is how a missing one is relinked. */
export function replaceTileset(map: GameMap, id: TilesetId, tileset: Tileset, sharedFile?: string): GameMap {
  const shared = sharedFile === undefined ? undefined : { file: sharedFile }
  return { ...map, tilesets: changeById(map.tilesets, id, (use) => ({ ...use, tileset, shared })) }
}

/** Moves a tileset out to a file of its own, which is written when the map is saved. */
export function shareTileset(map: GameMap, id: TilesetId, file: string): GameMap {
  return updateUse(map, id, (use) => ({ ...use, shared: { file } }))
}

export function embedTileset(map: GameMap, id: TilesetId): GameMap {
  return updateUse(map, id, (use) => patched(use, { shared: undefined }))
}

// The stand-in for a missing tileset is never edited, so it can never be saved over the real one.
function updateUse(map: GameMap, id: TilesetId, edit: (use: MapTileset) => MapTileset): GameMap {
  return patched(map, { tilesets: changeById(map.tilesets, id, (use) => (use.shared?.isMissing ? use : edit(use))) })
}

/** Marks as blocked each tile that is painted on a colliding layer. One that has a mark keeps it. */
export function blockPaintedTiles(map: GameMap): GameMap {
  const colliding = allLayers(map).flatMap((layer) => (layer.kind === 'tiles' && layer.collides ? layer.cells : []))
  const painted = colliding.flatMap((cells) => [...distinctCells(cells)])
  return map.tilesets.reduce((marked, { id, slot }) => {
    const keys = painted.filter((cell) => slotOf(cell) === slot).map(keyOf)
    return updateTileset(marked, id, (tileset) =>
      updateTiles(tileset, keys, (tile) => (tile.collision ? tile : { ...tile, collision: 'blocked' })),
    )
  }, map)
}
