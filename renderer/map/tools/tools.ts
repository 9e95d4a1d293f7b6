import type { Action } from '../../actions/action'
import { placeGoal, placeSpawn } from '../objects/actions'
import { placeTool } from '../objects/tools/placeTool'
import { selectTool } from '../objects/tools/selectTool'
import { dropTool } from '../landing/dropTool'
import { routeTool } from '../reach/routeTool'
import { mapView, type MapTab } from '../view'
import { brush } from './brush'
import { eraser } from './eraser'
import { fill } from './fill'
import { line } from './line'
import { rectangle } from './rectangle'
import { select } from './select'
import { terrain } from './terrain'
import type { Tool } from './tool'

/** In the order of the toolbar. */
export const TOOLS: Tool[] = [
  brush,
  eraser,
  line,
  rectangle,
  fill,
  terrain,
  select,
  selectTool,
  placeTool,
  dropTool,
  routeTool,
]

export function currentTool(tab: MapTab): Tool {
  const { toolId } = mapView(tab).getState()
  return TOOLS.find(({ id }) => id === toolId) ?? brush
}

export const TOOL_ACTIONS = TOOLS.map((tool): Action<MapTab> => ({
  label: tool.label,
  icon: tool.icon,
  keys: tool.keys,
  separated: tool.separated,
  menu: 'editor',
  checked: (tab) => currentTool(tab) === tool && !tool.isBorrowed?.(tab),
  run(tab) {
    tool.onTakeUp?.(tab)
    mapView(tab).setState({ toolId: tool.id, ...(!tool.worksOnCollision && { paints: 'tiles' }) })
  },
})).toSpliced(TOOLS.indexOf(placeTool) + 1, 0, placeSpawn, placeGoal)
