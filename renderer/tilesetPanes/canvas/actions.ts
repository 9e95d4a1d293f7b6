import { ImagePlus, Mountain, MousePointer2, Trash2, type LucideIcon } from 'lucide-react'
import { addCollectionImages, removeCollectionTiles } from '#shared/map/edits/tiles'
import { tileKeys } from '#shared/map/tiles'
import type { Action } from '../../actions/action'
import { folderNear } from '../../documents/save'
import { COLLISION_ICONS } from '../CollisionChoice'
import { chooseImages } from '../source/choose'
import {
  chooseTool,
  currentTileset,
  editTileset,
  selectedKeys,
  selectTiles,
  tilesetView,
  type TilesetTab,
  type TilesetTool,
} from '../view'

function taking(tool: TilesetTool, icon: LucideIcon, key: string): Action<TilesetTab> {
  return {
    label: `tileset.tool_${tool}`,
    icon,
    keys: [key],
    menu: 'tileset',
    checked: (tab) => tilesetView(tab).getState().tool === tool,
    run: (tab) => chooseTool(tab, tool),
  }
}

export const selectTool = taking('select', MousePointer2, 'R')
export const COLLISION_TOOLS = [
  taking('blocked', COLLISION_ICONS.blocked, '1'),
  taking('oneWay', COLLISION_ICONS.oneWay, '2'),
]
export const terrainTool = taking('terrain', Mountain, 'T')

const isCollection = (tab: TilesetTab): boolean => currentTileset(tab)?.image === undefined

export const addImages: Action<TilesetTab> = {
  label: 'tileset.addImages',
  icon: ImagePlus,
  menu: 'tileset',
  separated: true,
  enabled: isCollection,
  async run(tab) {
    const images = await chooseImages(folderNear(tab.document))
    editTileset(tab, (collection) => addCollectionImages(collection, images))
  },
}

export const removeTiles: Action<TilesetTab> = {
  label: 'tileset.removeTiles',
  icon: Trash2,
  menu: 'tileset',
  keys: ['Delete'],
  enabled: (tab) => isCollection(tab) && selectedKeys(tab).length > 0,
  run: (tab) => editTileset(tab, (collection) => removeCollectionTiles(collection, selectedKeys(tab))),
}

export const TILESET_ACTIONS: Action<TilesetTab>[] = [
  selectTool,
  ...COLLISION_TOOLS,
  terrainTool,
  addImages,
  removeTiles,
  {
    label: 'tileset.selectAll',
    menu: 'tileset',
    keys: ['Mod+A'],
    run(tab) {
      const tileset = currentTileset(tab)
      if (tileset) selectTiles(tab, tileKeys(tileset))
    },
  },
  {
    label: 'tileset.putToolDown',
    keys: ['Escape'],
    enabled: (tab) => tilesetView(tab).getState().tool !== 'select',
    run: (tab) => chooseTool(tab, 'select'),
  },
]
