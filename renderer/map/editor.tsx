import type { GameMap } from '#shared/map/model'
import type { Editor } from '../documents/editor'
import { MapCanvas } from './canvas/MapCanvas'
import { VIEW_ACTIONS } from './canvas/viewActions'
import { EDIT_ACTIONS } from './tools/editActions'
import { PAINT_ACTIONS } from './tools/paintActions'
import { TOOL_ACTIONS } from './tools/tools'

function Inspector(): null {
  return null
}

export const mapEditor: Editor<GameMap> = {
  Main: MapCanvas,
  Inspector,
  actions: [...EDIT_ACTIONS, ...TOOL_ACTIONS, ...PAINT_ACTIONS, ...VIEW_ACTIONS],
}
