import { uniq } from 'es-toolkit'
import { idsOf } from '../../base/collections'
import { derivedId, newId } from '../../base/ids'
import { changeById, mapKeeping, patched } from '../../base/patching'
import { InputError } from '../../base/problems'
import { t } from '../../messages/translate'
import { distinctCells } from '../bulkCells'
import { EMPTY, keyOf, maxSlotOn, slotOf, slotOn } from '../cell'
import { mapCells } from '../cellGrid'
import { chunkCount } from '../chunks'
import { createCollection } from '../create'
import { allLayers, mapLayers } from '../layers'
import type { GameMap, Layer, MapTileset, SharedLink, TileLayer, Tileset, TilesetId } from '../model'
import { ruleLayersOf, ruleSetOf } from '../ruleLayers'
import type { Pin, PinnedTile, RuleLayer, RuleSet } from '../ruleModel'
import { imagesOf } from '../tiles'
import { removeLayer } from './layers'
import { updateTiles } from './tiles'
import { keepPins } from './values'

/** It goes to the end of the list. A shared one that the map has already is not added again. */
export function addTileset(map: GameMap, tileset: Tileset, shared?: SharedLink, id = newId()): GameMap {
  if (shared && map.tilesets.some((use) => use.shared?.file === shared.file)) return map
  const taken = new Set(map.tilesets.map(({ slot }) => slot))
  let slot = 1
  while (taken.has(slot)) slot++
  const most = maxSlotOn(map)
  if (slot > most) throw new InputError('', 'tileset.docTooManyTilesets', { most })
  return { ...map, tilesets: [...map.tilesets, { id, slot, tileset, ...(shared && { shared }) }] }
}

/**
 * Its tiles, pinned tiles, tile objects and rules go with it, from locked layers too. What was blocked out with its values
 * stays, and they move to a tileset with no image, unless it is such a tileset itself.
 */
export function removeTileset(map: GameMap, id: TilesetId): GameMap {
  const removed = map.tilesets.find((use) => use.id === id)
  if (!removed) return map
  const { slot, tileset, shared } = removed
  const cleared = mapLayers(map, (layer) => {
    if (layer.kind === 'tiles') {
      return patched(layer, { cells: mapCells(layer.cells, (cell) => (slotOn(map, cell) === slot ? EMPTY : cell)) })
    }
    if (layer.kind === 'rules') return withoutPinnedTiles(layer, slot)
    if (layer.kind !== 'objects') return layer
    const objects = layer.objects.filter(({ shape }) => shape.kind !== 'tile' || slotOn(map, shape.cell) !== slot)
    return objects.length === layer.objects.length ? layer : { ...layer, objects }
  })
  const without = { ...cleared, tilesets: map.tilesets.filter((use) => use.id !== id) }
  const ruled = ruleLayersOf(map).filter((layer) => layer.tileset === id)
  if (imagesOf(tileset).length === 0 && !shared?.isMissing)
    return idsOf(ruled).reduce((rest, layer) => removeLayer(rest, layer), without)
  const ruleSets = setsOf(map, ruled).map((set) => ({ ...set, groups: [], opaqueTiles: undefined }))
  return withOwnTileset(without, ruled, { ...createCollection(t('values.values')), ruleSets })
}

function withoutPinnedTiles(layer: RuleLayer, slot: number): RuleLayer {
  const isLost = ({ cell }: PinnedTile): boolean => slotOf(cell) === slot
  const kept = keepPins(layer, ({ tiles }) => tiles.length === 0 || !tiles.every(isLost))
  const thinned = (pin: Pin): Pin =>
    pin.tiles.some(isLost) ? { ...pin, tiles: pin.tiles.filter((tile) => !isLost(tile)) } : pin
  return patched(kept, { pins: kept.pins && mapKeeping(kept.pins, thinned) })
}

function setsOf(map: GameMap, layers: RuleLayer[]): RuleSet[] {
  return uniq(layers.flatMap((layer) => ruleSetOf(map, layer) ?? []))
}

/** Adds a tileset for these layers to take their rule sets from. */
function withOwnTileset(map: GameMap, layers: RuleLayer[], tileset: Tileset): GameMap {
  if (layers.length === 0) return map
  const ids = idsOf(layers)
  // Derived, so that two people who settle one conflict by this edit agree.
  const home = derivedId('rules', ...[...ids, ...idsOf(map.tilesets)].sort())
  const added = addTileset(map, tileset, undefined, home)
  return mapLayers(added, (layer) =>
    layer.kind === 'rules' && ids.includes(layer.id) ? { ...layer, tileset: home } : layer,
  )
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

/**
 * Another tileset takes its place, in every cell. This is how a missing one is relinked. It is given the rule sets that
 * layers use and it lacks; if it is shared, and so not this map's to change, those layers keep a copy of the old one.
 */
export function replaceTileset(map: GameMap, id: TilesetId, tileset: Tileset, sharedFile?: string): GameMap {
  const old = map.tilesets.find((use) => use.id === id)?.tileset
  const own = tileset.ruleSets ?? []
  const orphans = ruleLayersOf(map).filter(
    (layer) => layer.tileset === id && ruleSetOf(map, layer) && !own.some((set) => set.id === layer.ruleSet),
  )
  const replacedBy = (parts: Pick<MapTileset, 'tileset' | 'shared'>): GameMap => ({
    ...map,
    tilesets: changeById(map.tilesets, id, (use) => ({ ...use, ...parts })),
  })
  if (sharedFile !== undefined)
    return withOwnTileset(replacedBy({ tileset, shared: { file: sharedFile } }), orphans, old ?? tileset)
  const ruleSets = orphans.length > 0 ? [...own, ...setsOf(map, orphans)] : tileset.ruleSets
  return replacedBy({ tileset: patched(tileset, { ruleSets }), shared: undefined })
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

export function isPaintedAndCollides(layer: Layer): layer is TileLayer {
  return layer.kind === 'tiles' && layer.collides && chunkCount(layer.cells) > 0
}

/**
 * Marks as blocked each tile that is painted on a colliding layer, and has those layers block the tiles that are painted
 * later too. A tile or a layer that has a kind keeps it.
 */
export function blockPaintedTiles(map: GameMap): GameMap {
  const colliding = allLayers(map).filter(isPaintedAndCollides)
  const painted = colliding.flatMap(({ cells }) => [...distinctCells(cells)])
  const blocking = mapLayers(map, (layer) =>
    isPaintedAndCollides(layer) && !layer.actsAs ? { ...layer, actsAs: 'blocked' } : layer,
  )
  return map.tilesets.reduce((marked, { id, slot }) => {
    const keys = painted.filter((cell) => slotOn(map, cell) === slot).map(keyOf)
    return updateTileset(marked, id, (tileset) =>
      updateTiles(tileset, keys, (tile) => (tile.collision ? tile : { ...tile, collision: 'blocked' })),
    )
  }, blocking)
}
