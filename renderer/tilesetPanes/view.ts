import type { TileKey } from '#shared/map/cell'
import { firstLayerToPaint, tilesetsDrawnBy } from '#shared/map/edits/startingPoints'
import { updateTileset } from '#shared/map/edits/tilesets'
import type { CollisionKind, GameMap, MapTileset, TerrainSet, Tileset, TilesetId } from '#shared/map/model'
import { tileIdOf, tileSource } from '#shared/map/tiles'
import { t } from '#shared/messages/translate'
import { defineView, type Edit, type Tab } from '../documents/Tab'

/** A tileset is edited in a tab of its own, or in that of a map which uses it. */
type TilesetHost = GameMap | Tileset
export type TilesetTab = Tab<TilesetHost>

export type TilesetTool = 'select' | 'blocked' | 'oneWay' | 'shaped' | 'terrain' | 'rule' | 'frames' | 'colorKey'

/** What is named here may be gone after an undo or a reload: read it through the functions below. */
interface TilesetView {
  /** In a map: which of its tilesets is shown, and whether the tileset editor has taken the canvas's place. */
  tilesetId?: TilesetId
  isOpen: boolean
  tool: TilesetTool
  /** What the `shaped` tool marks. */
  shapedKind: CollisionKind
  page: 'tileset' | 'tiles' | 'terrains' | 'rules'
  keys: TileKey[]
  setId?: string
  terrain: number
}

export const tilesetView = defineView<TilesetHost, TilesetView>((content) => ({
  tilesetId: content.kind === 'map' ? tilesetsDrawnBy(content, firstLayerToPaint(content))[0]?.id : undefined,
  isOpen: false,
  tool: 'select',
  shapedKind: 'slopeUp',
  page: 'tileset',
  keys: [],
  terrain: 1,
}))

/** Undefined in a tileset's own tab, and in a map that has none. */
export function currentUse(tab: TilesetTab): MapTileset | undefined {
  if (tab.content.kind !== 'map') return undefined
  const { tilesets } = tab.content
  return tilesets.find(({ id }) => id === tilesetView(tab).getState().tilesetId) ?? tilesets[0]
}

export function currentTileset(tab: TilesetTab): Tileset | undefined {
  return tab.content.kind === 'tileset' ? tab.content : currentUse(tab)?.tileset
}

export function showTileset(tab: TilesetTab, tilesetId: TilesetId): void {
  if (tilesetView(tab).getState().tilesetId !== tilesetId)
    tilesetView(tab).setState({ tilesetId, keys: [], tool: 'select' })
}

/** Makes an edit of the current tileset into one of the tab's document. */
export function inTileset(tab: TilesetTab, edit: Edit<Tileset>): Edit<TilesetHost> {
  const id = currentUse(tab)?.id
  return (content) => {
    if (content.kind === 'tileset') return edit(content)
    return id === undefined ? content : updateTileset(content, id, edit)
  }
}

export function editTileset(tab: TilesetTab, edit: Edit<Tileset>): void {
  tab.edit(inTileset(tab, edit))
}

export function chooseTool(tab: TilesetTab, tool: TilesetTool): void {
  const { page } = tilesetView(tab).getState()
  const kept = page === 'rules' ? 'tiles' : page
  tilesetView(tab).setState({ tool, page: tool === 'terrain' ? 'terrains' : tool === 'rule' ? 'rules' : kept })
}

export function selectTiles(tab: TilesetTab, keys: TileKey[]): void {
  tilesetView(tab).setState({ keys, tool: 'select', page: 'tiles' })
}

export function selectedKeys(tab: TilesetTab): TileKey[] {
  const tileset = currentTileset(tab)
  const { keys } = tilesetView(tab).getState()
  return keys.filter((key) => tileset && tileSource(tileset, key))
}

export function currentSet(tab: TilesetTab): TerrainSet | undefined {
  const sets = currentTileset(tab)?.terrainSets ?? []
  return sets.find(({ id }) => id === tilesetView(tab).getState().setId) ?? sets[0]
}

/** From 1; 0 when the current set has no terrains. */
export function currentTerrainNumber(tab: TilesetTab): number {
  return Math.min(tilesetView(tab).getState().terrain, currentSet(tab)?.terrains.length ?? 0)
}

export interface TilesetProps {
  tab: TilesetTab
  tileset: Tileset
}

export function tileName(tileset: Tileset, key: TileKey): string {
  return t('tileset.tileNumber', { id: tileIdOf(tileset, key) ?? key })
}
