import type { GameMap } from '#shared/map/model'
import type { Editor } from '../../documents/editor'
import { deleteTest, TEST_ACTIONS } from '../landing/view'
import { LAYER_ACTIONS } from '../layers/actions'
import { LayerList } from '../layers/LayerList'
import { PALETTE_ACTIONS } from '../objects/inspector/TypePalette'
import { CELL_NUDGES, OBJECT_VIEW_ACTIONS, SHAPE_ACTIONS, STACK_ACTIONS } from '../objects/tools/actions'
import { finishPicking } from '../objects/tools/picking'
import { finishShape } from '../objects/tools/placeTool'
import { PLAY_ACTIONS, stopPlay } from '../play/actions'
import { blockPainted } from '../play/setup'
import { RULE_ACTIONS } from '../rules/actions'
import { SETTINGS_ACTIONS } from '../settings/MapSettings'
import { withTilesetEditor } from '../tilesets/withTilesetEditor'
import { VALUE_ACTIONS } from '../values/actions'
import { WORLD_ACTIONS } from '../world/actions'
import { EDIT_ACTIONS } from './editActions'
import { Inspector } from './Inspector'
import { MapCanvas } from './MapCanvas'
import { mapPlaces } from './places'
import { PAINT_ACTIONS, TOOL_ACTIONS } from './tools'
import { VIEW_ACTIONS } from './viewActions'

export const mapEditor: Editor<GameMap> = withTilesetEditor({
  Main: MapCanvas,
  Sidebar: LayerList,
  Inspector,
  places: mapPlaces,
  actions: [
    // First, so that Escape stops the game before it clears a selection.
    stopPlay,
    ...EDIT_ACTIONS,
    ...TOOL_ACTIONS,
    ...PAINT_ACTIONS,
    ...VALUE_ACTIONS,
    ...SETTINGS_ACTIONS,
    ...WORLD_ACTIONS,
    // Before the layers', since PageUp and PageDown are for objects while some are selected.
    ...STACK_ACTIONS,
    ...SHAPE_ACTIONS,
    ...PALETTE_ACTIONS,
    finishShape,
    finishPicking,
    ...CELL_NUDGES,
    ...LAYER_ACTIONS,
    ...RULE_ACTIONS,
    ...VIEW_ACTIONS,
    ...OBJECT_VIEW_ACTIONS,
    blockPainted,
    ...PLAY_ACTIONS,
    ...TEST_ACTIONS,
    deleteTest,
  ],
})
