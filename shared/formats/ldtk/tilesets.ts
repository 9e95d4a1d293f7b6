import { derivedId } from '../../base/ids'
import { nameAllocator, stemOf } from '../../base/names'
import { InputError } from '../../base/problems'
import type { Notes } from '../../convert/notes'
import { markTiles } from '../../convert/tiled/collision/markTiles'
import { MAX_SLOT } from '../../map/cell'
import { createCollection, createTileset } from '../../map/create'
import type { MapTileset, Tileset } from '../../map/model'
import { plannedFile } from '../../project/documents'
import { levelsOf, type LoadedProject } from './readProject'
import { toRuleSet } from './ruleSets'
import type { LayerDefinition } from './schema'
import { annotatedTiles, tilesetUidOf, type LdtkSheet, type Sheets } from './sheets'
import type { Floors } from './values'

/** Those that a map keeps for itself: its background, and the tiles that hang over an image's edge. */
export const BACKGROUND_SLOT = MAX_SLOT
export const CUT_TILES_SLOT = MAX_SLOT - 1

/** By their sheets. Under undefined is the one for values that have no art, if there are any. */
export type SharedTilesets = Map<LdtkSheet | undefined, Required<MapTileset>>

/** Each has the rule sets that draw from it, in any level, and the same slot in every map. */
export function toTilesets(project: LoadedProject, sheets: Sheets, floors: Floors, notes: Notes): SharedTilesets {
  const most = CUT_TILES_SLOT - 2
  if (sheets.size > most) throw new InputError(project.file, 'tiled.tooManyTilesets', { most })
  const { layers } = project.defs
  const instances = levelsOf(project).flatMap(({ layerInstances = [] }) => layerInstances)
  const sheetsOf = (layer: LayerDefinition): Set<LdtkSheet | undefined> => {
    const own = instances.filter(({ layerDefUid }) => layerDefUid === layer.uid)
    return new Set([undefined, ...own].map((each) => sheets.get(tilesetUidOf(layer, each))))
  }
  const ruled = layers.filter(({ type }) => type === 'IntGrid' || type === 'AutoLayer')
  const users = ruled.map((layer) => ({ layer, drawsFrom: sheetsOf(layer) }))

  const tilesets: SharedTilesets = new Map()
  const unique = nameAllocator()
  for (const sheet of [...sheets.values(), undefined]) {
    const ruleSets = users.flatMap(({ layer, drawsFrom }) =>
      drawsFrom.has(sheet) ? toRuleSet(layer, layers, floors, sheet) : [],
    )
    if (!sheet && ruleSets.length === 0) continue
    const name = unique(sheet?.identifier ?? `${stemOf(project.file)}_values`)
    const plain = sheet ? markTiles(tilesetOf(sheet), notes) : createCollection(name)
    tilesets.set(sheet, {
      id: derivedId('tileset', sheet?.uid ?? 'values'),
      slot: tilesets.size + 1,
      tileset: { ...plain, name, ...(ruleSets.length > 0 && { ruleSets }) },
      shared: { file: plannedFile(project.file, name, 'tileset') },
    })
  }
  return tilesets
}

function tilesetOf(sheet: LdtkSheet): Tileset {
  const { image, identifier: name, tileGridSize: side, padding: margin, spacing } = sheet
  const tileset = createTileset(image, { tileWidth: side, tileHeight: side, margin, spacing })
  return { ...tileset, name, tiles: annotatedTiles(sheet) }
}
