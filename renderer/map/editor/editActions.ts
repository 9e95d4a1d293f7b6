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
import type { Point } from '#shared/base/geometry'
import type { Action } from '../../actions/action'
import { focusedPanel, focusEditor, type PanelId } from '../../ui/focus'
import { ARROW_NAMES, ARROWS } from '../../ui/keys'
import { listedSelection } from '../objects/inspector/ObjectList'
import { cellSelection } from '../paint/select'
import type { SelectionHandler } from '../tool'
import type { MapTab } from '../view'
import { currentTool } from './tools'

type Condition = 'hasSelection' | 'canPaste' | 'canDuplicate' | 'canTransform'
type Command = 'duplicate' | 'remove' | 'selectAll' | 'deselect'

const handlerOf = (tab: MapTab): SelectionHandler =>
  focusedPanel() === 'objects' ? listedSelection : (currentTool(tab).selection ?? cellSelection)

const doing = (command: Command) => (tab: MapTab) => handlerOf(tab)[command](tab)
const flipping = (axis: 'x' | 'y') => (tab: MapTab) => handlerOf(tab).flip(tab, axis)
const rotating = (turn: 'clockwise' | 'counterclockwise') => (tab: MapTab) => handlerOf(tab).rotate(tab, turn)
const nudging = (direction: Point) => (tab: MapTab) => handlerOf(tab).nudge(tab, direction)

/** A paste brings what was copied last, whichever tool is active: in another map, that is seldom the same one. */
let copiedBy: SelectionHandler = cellSelection

function copy(tab: MapTab): void {
  copiedBy = handlerOf(tab)
  copiedBy.copy(tab)
}

function cut(tab: MapTab): void {
  copy(tab)
  handlerOf(tab).remove(tab)
}

/** Choosing the layer to paste into leaves the focus in their list. */
function paste(tab: MapTab): void {
  copiedBy.paste(tab)
  focusEditor()
}

function when(condition: Condition | null, action: Action<MapTab>): Action<MapTab> {
  const handler = (tab: MapTab): SelectionHandler => (condition === 'canPaste' ? copiedBy : handlerOf(tab))
  const enabled = (tab: MapTab): boolean => !tab.isInGesture && (condition === null || handler(tab)[condition](tab))
  return { menu: 'edit', panels: ['canvas', 'objects'], ...action, enabled }
}

/** A stamp is flipped as soon as it is picked, or its layer is. */
const STAMPING: PanelId[] = ['canvas', 'objects', 'layers', 'palette', 'values']

const TRANSFORMS: Action<MapTab>[] = [
  { label: 'map.flipX', icon: CaretsToAxisDashedVertical, keys: ['X'], separated: true, run: flipping('x') },
  { label: 'map.flipY', icon: CaretsToAxisDashedHorizontal, keys: ['Y'], run: flipping('y') },
  { label: 'map.rotateLeft', icon: RotateCcw, keys: ['Shift+Z'], run: rotating('counterclockwise') },
  { label: 'map.rotateRight', icon: RotateCw, keys: ['Z'], run: rotating('clockwise') },
]

export const TRANSFORM_ACTIONS = TRANSFORMS.map((action) => when('canTransform', { ...action, panels: STAMPING }))

export const EDIT_ACTIONS = [
  when('hasSelection', { label: 'map.cut', icon: Scissors, keys: ['Mod+X'], separated: true, run: cut }),
  when('hasSelection', { label: 'map.copy', icon: Copy, keys: ['Mod+C'], run: copy }),
  when('canPaste', {
    label: 'map.paste',
    icon: ClipboardPaste,
    keys: ['Mod+V'],
    panels: ['canvas', 'objects', 'layers'],
    run: paste,
  }),
  when('canDuplicate', { label: 'map.duplicate', icon: CopyPlus, keys: ['Mod+D'], run: doing('duplicate') }),
  when('hasSelection', { label: 'map.delete', icon: Trash2, keys: ['Delete', 'Backspace'], run: doing('remove') }),
  when(null, { label: 'map.selectAll', keys: ['Mod+A'], separated: true, run: doing('selectAll') }),
  when('hasSelection', { label: 'map.deselect', keys: ['Escape', 'Mod+Shift+A'], run: doing('deselect') }),
  ...TRANSFORM_ACTIONS,
  ...ARROW_NAMES.map((way) =>
    when('hasSelection', {
      label: `map.nudge${way}`,
      keys: [`Arrow${way}`],
      menu: undefined,
      run: nudging(ARROWS[way]),
    }),
  ),
]
