import { t, type MessageKey } from '#shared/messages/translate'
import { isStaggered } from '#shared/runtime/projection'
import type { Action } from '../../actions/action'
import { focusEditor } from '../../ui/focus'
import { dropTool } from '../landing/dropTool'
import { placeGoal, placeSpawn, placeType } from '../objects/tools/actions'
import { placeTool } from '../objects/tools/placeTool'
import { selectTool } from '../objects/tools/selectTool'
import { brush, eraser, fill, line, rectangle } from '../paint/brushes'
import { PAINTED_KINDS, toggleRandom } from '../paint/PaintOptions'
import { select, selectAllLayers } from '../paint/select'
import { terrain } from '../paint/terrain'
import { routeTool } from '../reach/routeTool'
import { findRule } from '../rules/findRule'
import type { Tool } from '../tool'
import { mapView, type MapTab, type MapView } from '../view'
import { CarriedObjects } from './CarriedObjects'

/** In the order of the toolbar. */
const TOOLS: Tool[] = [
  brush,
  eraser,
  line,
  rectangle,
  fill,
  terrain,
  select,
  { ...selectAllLayers, Overlay: CarriedObjects },
  selectTool,
  placeTool,
  dropTool,
  routeTool,
]

/** Stands in for a tool on a staggered or hexagonal map, and only says why. */
function disabled({ id, label, icon }: Tool, reason: MessageKey): Tool {
  return { id, label, icon, hidesTransforms: true, disabledReason: () => t(reason), press: () => undefined }
}

const DISABLED_WHEN_STAGGERED = [
  ...[line, rectangle, terrain, select, selectAllLayers].map((tool) => disabled(tool, 'orientation.lacksTool')),
  ...[dropTool, routeTool].map((tool) => disabled(tool, 'orientation.cannotBePlayed')),
]

export function currentTool(tab: MapTab): Tool {
  const { toolId } = mapView(tab).getState()
  const offered = [...(isStaggered(tab.content) ? DISABLED_WHEN_STAGGERED : []), ...TOOLS, findRule]
  return offered.find(({ id }) => id === toolId) ?? brush
}

export const TOOL_ACTIONS = TOOLS.map((tool): Action<MapTab> => ({
  label: tool.label,
  icon: tool.icon,
  keys: tool.keys,
  separated: tool.separated,
  menu: 'editor',
  checked: (tab) => currentTool(tab).id === tool.id && !tool.isDelegated?.(tab),
  run(tab) {
    focusEditor()
    tool.onActivate?.(tab)
    mapView(tab).setState({ toolId: tool.id, ...(!tool.worksOnCollision && { paints: 'tiles' }) })
  },
})).toSpliced(TOOLS.indexOf(placeTool) + 1, 0, placeType, placeSpawn, placeGoal)

/** In the order of their number keys. */
const KEYED_KINDS = [...PAINTED_KINDS, 'slopeUp', 'ladder', 'hazard'] as const

function paintCollision(tab: MapTab, choice: Partial<MapView> = {}): void {
  const { id, worksOnCollision } = currentTool(tab)
  mapView(tab).setState({ ...choice, paints: 'collision', toolId: worksOnCollision ? id : 'brush' })
}

const paintsCollision = (tab: MapTab): boolean => mapView(tab).getState().paints === 'collision'

/** What the painting tools paint with. */
export const PAINT_ACTIONS: Action<MapTab>[] = [
  toggleRandom,
  {
    label: 'map.paintCollision',
    menu: 'editor',
    keys: ['C'],
    checked: paintsCollision,
    run: (tab) => (paintsCollision(tab) ? mapView(tab).setState({ paints: 'tiles' }) : paintCollision(tab)),
  },
  ...KEYED_KINDS.map((collisionKind, index): Action<MapTab> => ({
    label: `map.paint_${collisionKind}`,
    keys: [String(index + 1)],
    run: (tab) => paintCollision(tab, { collisionKind, collisionStamp: undefined }),
  })),
]
