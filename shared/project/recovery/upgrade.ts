// A journal holds the model as it was in memory, so each change to the model needs a migration here.

import { derivedId } from '../../base/ids'
import { stemOf } from '../../base/names'
import { gridOfChunks, type CellGrid, type Chunk } from '../../map/chunks'
import { withTerrainIds } from '../../map/create'
import { mapLayers } from '../../map/layers'
import type { GameMap, MapTileset, Tileset } from '../../map/model'
import { missingTileset } from '../../map/sharedTilesets'
import { mergeDocuments } from '../documents'
import type { RecoveredWork } from './journal'

/** In version 1 a map held its own copy of a shared tileset. `base` is what the file held before it was edited. */
interface FirstLink {
  file: string
  state: 'saved' | 'edited' | 'missing'
  base?: Tileset
}

interface FirstGrid {
  shelves: Map<number, Map<number, Chunk>>
}

/**
 * Today's work for that of version 1, with the tilesets that were edited through maps as documents of their own. They
 * come first, and may change some of the `current` work, which an upgrade that was cut short has left.
 */
export function upgradeWork(old: RecoveredWork[], current: RecoveredWork[]): RecoveredWork[] {
  const upgraded = [...current, ...old.map(upgradeDocument)]
  for (const tileset of old.flatMap(editedTilesets)) {
    if (upgraded.some(({ id }) => id === tileset.id)) continue
    const rival = upgraded.find(({ file }) => file === tileset.file)
    const merged = rival && tileset.saved && mergeDocuments(tileset.saved, rival.content, tileset.content)
    if (rival && merged?.conflicts.length === 0)
      upgraded[upgraded.indexOf(rival)] = { ...rival, content: merged.content }
    // Two copies that disagree are both kept, the second as an untitled tileset.
    else upgraded.push(rival ? { ...tileset, file: null, saved: undefined } : tileset)
  }
  return upgraded.sort((a, b) => Number(b.content.kind === 'tileset') - Number(a.content.kind === 'tileset'))
}

function upgradeDocument(work: RecoveredWork): RecoveredWork {
  const { content, saved } = work
  if (content.kind === 'map') return { ...work, content: upgradeMap(content) }
  if (content.kind !== 'tileset') return work
  return { ...work, content: upgradeTileset(content), saved: saved && upgradeTileset(saved as Tileset) }
}

function editedTilesets({ id, content }: RecoveredWork): RecoveredWork[] {
  return (content.kind === 'map' ? content.tilesets : []).flatMap(({ shared, tileset }) => {
    const link = shared as FirstLink | undefined
    if (link?.state !== 'edited') return []
    const { file, base } = link
    const mark = { id: derivedId(id, file), name: stemOf(file), file, isDirty: true, fingerprint: null }
    return { ...mark, content: upgradeTileset(tileset), saved: base && upgradeTileset(base) }
  })
}

function upgradeMap(map: GameMap): GameMap {
  const tilesets = map.tilesets.map(({ id, slot, tileset, shared }): MapTileset => ({
    id,
    slot,
    ...(shared ? missingTileset(shared.file) : { tileset: upgradeTileset(tileset) }),
  }))
  return mapLayers({ ...map, tilesets, collision: upgradeGrid(map.collision) }, (layer) =>
    layer.kind === 'tiles' ? { ...layer, cells: upgradeGrid(layer.cells) } : layer,
  )
}

function upgradeGrid(grid: unknown): CellGrid {
  return gridOfChunks([...(grid as FirstGrid).shelves.values()].flatMap((row) => [...row]))
}

function upgradeTileset(tileset: Tileset): Tileset {
  return {
    ...tileset,
    terrainSets: tileset.terrainSets.map((set) => ({ ...set, terrains: withTerrainIds(set.terrains) })),
  }
}
