import { newId } from '../../base/ids'
import { mapKeeping, patched } from '../../base/patching'
import { InputError } from '../../base/problems'
import { EMPTY, MAX_SLOT, slotOf } from '../cell'
import { mapCells } from '../cellGrid'
import { mapLayers } from '../layers'
import type { GameMap, MapTileset, SharedLink, Tileset, TilesetId } from '../model'
import { imageSizesOf, withImageSizes } from '../references'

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

/** Applies one of the edits in `tiles.ts` or `terrainSets.ts`. A shared tileset is then among `unsavedTilesets`. */
export function updateTileset(map: GameMap, id: TilesetId, edit: (tileset: Tileset) => Tileset): GameMap {
  return updateUse(map, id, (use) => {
    const tileset = edit(use.tileset)
    if (tileset === use.tileset) return use
    if (use.shared?.state !== 'saved') return { ...use, tileset }
    return { ...use, tileset, shared: { file: use.shared.file, state: 'edited', base: use.tileset } }
  })
}

/** Another tileset takes its place, in every cell. This is how a missing one is relinked. */
export function replaceTileset(map: GameMap, id: TilesetId, tileset: Tileset, sharedFile?: string): GameMap {
  const shared = sharedFile === undefined ? undefined : ({ file: sharedFile, state: 'saved' } as const)
  return { ...map, tilesets: map.tilesets.map((use) => (use.id === id ? { ...use, tileset, shared } : use)) }
}

/** Moves a tileset out to a file of its own, which is then among `unsavedTilesets`. */
export function shareTileset(map: GameMap, id: TilesetId, file: string): GameMap {
  return updateUse(map, id, (use) => ({ ...use, shared: { file, state: 'edited' } }))
}

export function embedTileset(map: GameMap, id: TilesetId): GameMap {
  return updateUse(map, id, (use) => patched(use, { shared: undefined }))
}

export interface UnsavedTileset extends Pick<SharedLink, 'file' | 'base'> {
  id: TilesetId
  content: Tileset
}

/** The shared tilesets that were changed through this map. Saving the map must write these first. */
export function unsavedTilesets(map: GameMap): UnsavedTileset[] {
  return map.tilesets.flatMap(({ id, shared, tileset }) =>
    shared?.state === 'edited' ? { id, file: shared.file, base: shared.base, content: tileset } : [],
  )
}

/**
 * Any revision of a map, once one of its `unsavedTilesets` has been written. Those that undo returns to now differ from
 * the file, and so count as edited.
 */
export function withTilesetSaved(map: GameMap, { file, base, content }: UnsavedTileset): GameMap {
  const saved = (use: MapTileset): MapTileset => {
    if (use.shared?.file !== file || use.shared.state === 'missing') return use
    if (use.tileset === content) return { ...use, shared: { file, state: 'saved' } }
    // An unedited revision stood for the file, with whatever others had saved there since.
    const tileset = use.shared.state === 'saved' ? (base ?? use.tileset) : use.tileset
    return { ...use, tileset: withImageSizesOf(content, tileset), shared: { file, state: 'edited', base: content } }
  }
  return patched(map, { tilesets: mapKeeping(map.tilesets, saved) })
}

/** An image that was resized since stays so, whatever is undone. */
function withImageSizesOf(latest: Tileset, tileset: Tileset): Tileset {
  const sizes = imageSizesOf(latest)
  return withImageSizes(tileset, (file) => sizes.get(file))
}

// The stand-in for a missing tileset is never edited, so it can never be saved over the real one.
function updateUse(map: GameMap, id: TilesetId, edit: (use: MapTileset) => MapTileset): GameMap {
  const tilesets = mapKeeping(map.tilesets, (use) =>
    use.id === id && use.shared?.state !== 'missing' ? edit(use) : use,
  )
  return patched(map, { tilesets })
}
