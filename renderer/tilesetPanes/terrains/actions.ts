import { Plus, Trash2 } from 'lucide-react'
import { newId } from '#shared/base/ids'
import { uniqueName } from '#shared/base/names'
import { addTerrain, addTerrainSet, removeTerrain, removeTerrainSet } from '#shared/map/edits/terrainSets'
import type { TerrainSet, Tileset } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { Action } from '../../actions/action'
import { HUES } from '../../ui/ColorField'
import { currentSet, currentTerrainNumber, editTileset, tilesetView, type TilesetTab } from '../view'

export const SET_KINDS = ['corner', 'edge', 'mixed'] as const

function withNewTerrain(tileset: Tileset, { id, terrains }: Pick<TerrainSet, 'id' | 'terrains'>): Tileset {
  const names = terrains.map(({ name }) => name)
  const color = HUES.find((hue) => terrains.every((terrain) => terrain.color !== hue)) ?? HUES[0]
  return addTerrain(tileset, id, { name: uniqueName(t('tileset.terrain'), names), color })
}

export const NEW_SET_ACTIONS = SET_KINDS.map((kind): Action<TilesetTab> => ({
  label: `tileset.newSet_${kind}`,
  run(tab) {
    const id = newId()
    editTileset(tab, (tileset) => {
      const names = tileset.terrainSets.map(({ name }) => name)
      const name = uniqueName(t('tileset.page_terrains'), names)
      return withNewTerrain(addTerrainSet(tileset, { id, name, kind }), { id, terrains: [] })
    })
    tilesetView(tab).setState({ setId: id, terrain: 1, tool: 'terrain', page: 'terrains' })
  },
}))

function onSet(
  parts: Omit<Action<TilesetTab>, 'run'>,
  run: (tab: TilesetTab, set: TerrainSet) => void,
): Action<TilesetTab> {
  return {
    enabled: (tab) => currentSet(tab) !== undefined,
    ...parts,
    run(tab) {
      const set = currentSet(tab)
      if (set) run(tab, set)
    },
  }
}

export const deleteSet = onSet({ label: 'tileset.deleteSet', icon: Trash2 }, (tab, { id }) =>
  editTileset(tab, (tileset) => removeTerrainSet(tileset, id)),
)

export const newTerrain = onSet({ label: 'tileset.newTerrain', icon: Plus }, (tab, set) => {
  editTileset(tab, (tileset) => withNewTerrain(tileset, set))
  tilesetView(tab).setState({ terrain: set.terrains.length + 1, tool: 'terrain', page: 'terrains' })
})

export const deleteTerrain = onSet(
  { label: 'tileset.deleteTerrain', icon: Trash2, enabled: (tab) => currentTerrainNumber(tab) > 0 },
  (tab, { id }) => editTileset(tab, (tileset) => removeTerrain(tileset, id, currentTerrainNumber(tab))),
)

export const TERRAIN_ACTIONS = [...NEW_SET_ACTIONS, deleteSet, newTerrain, deleteTerrain]
