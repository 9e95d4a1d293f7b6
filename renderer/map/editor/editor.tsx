import type { GameMap } from '#shared/map/model'
import type { Editor } from '../../documents/editor'
import { TEST_ACTIONS } from '../landing/view'
import { LAYER_ACTIONS } from '../layers/actions'
import { LayerList } from '../layers/LayerList'
import { OBJECT_ACTIONS, OBJECT_VIEW_ACTIONS } from '../objects/tools/actions'
import { START_ACTIONS, stopPlay } from '../play/actions'
import { blockPainted } from '../play/setup'
import { SETTINGS_ACTIONS } from '../settings/MapSettings'
import { withTilesetEditor } from '../tilesets/withTilesetEditor'
import { EDIT_ACTIONS } from './editActions'
import { Inspector } from './Inspector'
import { MapCanvas } from './MapCanvas'
import { PAINT_ACTIONS, TOOL_ACTIONS } from './tools'
import { VIEW_ACTIONS } from './viewActions'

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
