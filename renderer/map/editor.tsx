import type { GameMap } from '#shared/map/model'
import type { Editor } from '../documents/editor'
import { MapCanvas } from './canvas/MapCanvas'
import { VIEW_ACTIONS } from './canvas/viewActions'
import { Inspector } from './Inspector'
import { LAYER_ACTIONS } from './layers/actions'
import { LayerList } from './layers/LayerList'
import { OBJECT_ACTIONS, OBJECT_VIEW_ACTIONS } from './objects/actions'
import { START_ACTIONS, stopPlay } from './play/actions'
import { blockPainted } from './play/setup'
import { TEST_ACTIONS } from './landing/testActions'
import { SETTINGS_ACTIONS } from './settings/actions'
import { withTilesetEditor } from './tilesets/withTilesetEditor'
import { EDIT_ACTIONS } from './tools/editActions'
import { PAINT_ACTIONS } from './tools/paintActions'
import { TOOL_ACTIONS } from './tools/tools'

export const mapEditor: Editor<GameMap> = withTilesetEditor({
  Main: MapCanvas,
  Sidebar: LayerList,
  Inspector,
  actions: [
    // First, so that Escape stops the game before it clears a selection.
    stopPlay,
    ...EDIT_ACTIONS,
    ...TOOL_ACTIONS,
    ...PAINT_ACTIONS,
    ...SETTINGS_ACTIONS,
    // Before the layers', since PageUp and PageDown are for objects while some are selected.
    ...OBJECT_ACTIONS,
    ...LAYER_ACTIONS,
    ...VIEW_ACTIONS,
    ...OBJECT_VIEW_ACTIONS,
    blockPainted,
    ...START_ACTIONS,
    ...TEST_ACTIONS,
  ],
})
