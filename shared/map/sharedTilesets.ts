// A stored map only names its shared tilesets. A resolved one holds them too, for editors and exporters.

import { stemOf } from '../base/names'
import { mapKeeping, patched } from '../base/patching'
import type { Parts } from '../document/gate'
import { createCollection } from './create'
import type { GameMap, MapTileset, Tileset } from './model'

export const SHARED_TILESETS: Parts<GameMap> = {
  filesOf: ({ tilesets }) => tilesets.flatMap(({ shared }) => shared?.file ?? []),

  resolve(map, partAt) {
    const tilesets = mapKeeping(map.tilesets, (use) => {
      if (!use.shared) return use
      const { file, isMissing } = use.shared
      const part = partAt(file)
      if (part?.kind !== 'tileset') return isMissing ? use : { ...use, ...missingTileset(file) }
      return part === use.tileset ? use : { ...use, tileset: part as Tileset, shared: { file } }
    })
    return patched(map, { tilesets })
  },

  split: (map, before) =>
    map.tilesets.flatMap(({ id, shared, tileset }) => {
      if (!shared || shared.isMissing) return []
      const old = before?.tilesets.find((use) => use.id === id)
      const isMovedOut = old?.tileset === tileset && old.shared?.file !== shared.file
      const isChanged = old?.shared?.file === shared.file && !old.shared.isMissing && old.tileset !== tileset
      return { file: shared.file, content: tileset, isEdited: isMovedOut || isChanged }
    }),
}

/** An empty stand-in for a shared tileset that has not been read. */
export function missingTileset(file: string): Pick<MapTileset, 'tileset' | 'shared'> {
  return { tileset: createCollection(stemOf(file)), shared: { file, isMissing: true } }
}
