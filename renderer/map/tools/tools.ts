import type { Action } from '../../actions/action'
import { mapView, type MapTab } from '../view'
import { brush } from './brush'
import type { Tool } from './tool'

/** In the order of the toolbar. */
export const TOOLS: Tool[] = [brush]

export function currentTool(tab: MapTab): Tool {
  const { toolId } = mapView(tab).getState()
  return TOOLS.find(({ id }) => id === toolId) ?? brush
}

export const TOOL_ACTIONS = TOOLS.map(({ id, label, icon, keys, separated }): Action<MapTab> => ({
  label,
  icon,
  keys,
  separated,
  menu: 'editor',
  checked: (tab) => currentTool(tab).id === id,
  run: (tab) => mapView(tab).setState({ toolId: id }),
}))
