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
import { cellSubject } from '../paint/select'
import type { Subject } from '../tool'
import type { MapTab } from '../view'
import { currentTool } from './tools'

type Condition = 'hasSelection' | 'canPaste' | 'canDuplicate' | 'canTurn'

const subjectOf = (tab: MapTab): Subject => currentTool(tab).subject ?? cellSubject

function onSubject(
  parts: Omit<Action<MapTab>, 'run'>,
  condition: Condition | null,
  run: (subject: Subject, tab: MapTab) => void,
): Action<MapTab> {
  return {
    menu: 'edit',
    ...parts,
    enabled: (tab) => !tab.isInGesture && (condition === null || subjectOf(tab)[condition](tab)),
    run: (tab) => run(subjectOf(tab), tab),
  }
}

export const TURN_ACTIONS = [
  onSubject(
    { label: 'map.flipX', icon: CaretsToAxisDashedVertical, keys: ['X'], separated: true },
    'canTurn',
    (subject, tab) => subject.flip(tab, 'x'),
  ),
  onSubject({ label: 'map.flipY', icon: CaretsToAxisDashedHorizontal, keys: ['Y'] }, 'canTurn', (subject, tab) =>
    subject.flip(tab, 'y'),
  ),
  onSubject({ label: 'map.rotateLeft', icon: RotateCcw, keys: ['Shift+Z'] }, 'canTurn', (subject, tab) =>
    subject.rotate(tab, 'counterclockwise'),
  ),
  onSubject({ label: 'map.rotateRight', icon: RotateCw, keys: ['Z'] }, 'canTurn', (subject, tab) =>
    subject.rotate(tab, 'clockwise'),
  ),
]

export const EDIT_ACTIONS = [
  onSubject({ label: 'map.cut', icon: Scissors, keys: ['Mod+X'], separated: true }, 'hasSelection', (subject, tab) => {
    subject.copy(tab)
    subject.remove(tab)
  }),
  onSubject({ label: 'map.copy', icon: Copy, keys: ['Mod+C'] }, 'hasSelection', (subject, tab) => subject.copy(tab)),
  onSubject({ label: 'map.paste', icon: ClipboardPaste, keys: ['Mod+V'] }, 'canPaste', (subject, tab) =>
    subject.paste(tab),
  ),
  onSubject({ label: 'map.duplicate', icon: CopyPlus, keys: ['Mod+D'] }, 'canDuplicate', (subject, tab) =>
    subject.duplicate(tab),
  ),
  onSubject({ label: 'map.delete', icon: Trash2, keys: ['Delete', 'Backspace'] }, 'hasSelection', (subject, tab) =>
    subject.remove(tab),
  ),
  onSubject({ label: 'map.selectAll', keys: ['Mod+A'], separated: true }, null, (subject, tab) =>
    subject.selectAll(tab),
  ),
  onSubject({ label: 'map.deselect', keys: ['Escape', 'Mod+Shift+A'] }, 'hasSelection', (subject, tab) =>
    subject.deselect(tab),
  ),
  ...TURN_ACTIONS,
  ...ARROW_NAMES.map((way) =>
    onSubject({ label: `map.nudge${way}`, keys: [`Arrow${way}`], menu: undefined }, 'hasSelection', (subject, tab) =>
      subject.nudge(tab, ARROWS[way]),
    ),
  ),
]
