import {
  CaretsToAxisDashedHorizontal,
  CaretsToAxisDashedVertical,
  ClipboardPaste,
  Copy,
  CopyPlus,
  RotateCcw,
  RotateCw,
  Scissors,
  Trash2,
} from 'lucide-react'
import type { Action } from '../../actions/action'
import { ARROW_NAMES, ARROWS } from '../../ui/keys'
import { cellSelection } from '../paint/select'
import type { SelectionHandler } from '../tool'
import type { MapTab } from '../view'
import { currentTool } from './tools'

type Condition = 'hasSelection' | 'canPaste' | 'canDuplicate' | 'canTransform'

const handlerOf = (tab: MapTab): SelectionHandler => currentTool(tab).selection ?? cellSelection

function onSelection(
  parts: Omit<Action<MapTab>, 'run'>,
  condition: Condition | null,
  run: (handler: SelectionHandler, tab: MapTab) => void,
): Action<MapTab> {
  return {
    menu: 'edit',
    ...parts,
    enabled: (tab) => !tab.isInGesture && (condition === null || handlerOf(tab)[condition](tab)),
    run: (tab) => run(handlerOf(tab), tab),
  }
}

export const TRANSFORM_ACTIONS = [
  onSelection(
    { label: 'map.flipX', icon: CaretsToAxisDashedVertical, keys: ['X'], separated: true },
    'canTransform',
    (handler, tab) => handler.flip(tab, 'x'),
  ),
  onSelection({ label: 'map.flipY', icon: CaretsToAxisDashedHorizontal, keys: ['Y'] }, 'canTransform', (handler, tab) =>
    handler.flip(tab, 'y'),
  ),
  onSelection({ label: 'map.rotateLeft', icon: RotateCcw, keys: ['Shift+Z'] }, 'canTransform', (handler, tab) =>
    handler.rotate(tab, 'counterclockwise'),
  ),
  onSelection({ label: 'map.rotateRight', icon: RotateCw, keys: ['Z'] }, 'canTransform', (handler, tab) =>
    handler.rotate(tab, 'clockwise'),
  ),
]

export const EDIT_ACTIONS = [
  onSelection(
    { label: 'map.cut', icon: Scissors, keys: ['Mod+X'], separated: true },
    'hasSelection',
    (handler, tab) => {
      handler.copy(tab)
      handler.remove(tab)
    },
  ),
  onSelection({ label: 'map.copy', icon: Copy, keys: ['Mod+C'] }, 'hasSelection', (handler, tab) => handler.copy(tab)),
  onSelection({ label: 'map.paste', icon: ClipboardPaste, keys: ['Mod+V'] }, 'canPaste', (handler, tab) =>
    handler.paste(tab),
  ),
  onSelection({ label: 'map.duplicate', icon: CopyPlus, keys: ['Mod+D'] }, 'canDuplicate', (handler, tab) =>
    handler.duplicate(tab),
  ),
  onSelection({ label: 'map.delete', icon: Trash2, keys: ['Delete', 'Backspace'] }, 'hasSelection', (handler, tab) =>
    handler.remove(tab),
  ),
  onSelection({ label: 'map.selectAll', keys: ['Mod+A'], separated: true }, null, (handler, tab) =>
    handler.selectAll(tab),
  ),
  onSelection({ label: 'map.deselect', keys: ['Escape', 'Mod+Shift+A'] }, 'hasSelection', (handler, tab) =>
    handler.deselect(tab),
  ),
  ...TRANSFORM_ACTIONS,
  ...ARROW_NAMES.map((way) =>
    onSelection({ label: `map.nudge${way}`, keys: [`Arrow${way}`], menu: undefined }, 'hasSelection', (handler, tab) =>
      handler.nudge(tab, ARROWS[way]),
    ),
  ),
]
