import { ArrowDown, ArrowLeftRight, ArrowUp, Plus, Trash2 } from 'lucide-react'
import {
  addDirection,
  addMirroredDirection,
  canAddMirror,
  completeWays,
  moveDirection,
  removeDirection,
} from '#shared/sprite/edits/directions'
import { compassPoints } from '#shared/sprite/compass'
import type { DirectionId, Sprite } from '#shared/sprite/model'
import type { Action } from '../../actions/action'
import { editAndReportLosses } from '../sideEffects'
import { chosenDirection, focusOn, showDirection, type SpriteTab } from '../view'

const hasSeveral = (tab: SpriteTab): boolean => tab.content.directions.length > 1
const chosenId = (tab: SpriteTab): DirectionId => chosenDirection(tab)?.id ?? ''

export function editChosen(tab: SpriteTab, edit: (sprite: Sprite, id: DirectionId) => Sprite): void {
  const id = chosenId(tab)
  // Until now it may have been chosen only for being the first.
  showDirection(tab, id)
  tab.edit((sprite) => edit(sprite, id))
}

const add: Action<SpriteTab> = {
  label: 'pose.addDirection',
  icon: Plus,
  run(tab) {
    tab.edit((sprite) => addDirection(sprite, { name: 'direction' }))
    showDirection(tab, tab.content.directions.at(-1)?.id)
    focusOn(tab, 'pose')
  },
}

export const addMirrored: Action<SpriteTab> = {
  label: 'pose.addMirrored',
  icon: ArrowLeftRight,
  menu: 'editor',
  enabled(tab) {
    const direction = chosenDirection(tab)
    return direction !== undefined && canAddMirror(tab.content, direction)
  },
  run(tab) {
    const id = chosenId(tab)
    editChosen(tab, addMirroredDirection)
    showDirection(tab, tab.content.directions.find(({ mirrorOf }) => mirrorOf === id)?.id)
  },
}

export const ADDING_ACTIONS: Action<SpriteTab>[] = [
  add,
  addMirrored,
  ...([2, 4, 8] as const).map((count): Action<SpriteTab> => ({
    label: `pose.ways_${count}`,
    separated: count === 2,
    enabled: (tab) => completeWays(tab.content, count) !== tab.content,
    run: (tab) => tab.edit((sprite) => completeWays(sprite, count)),
  })),
]

function moveBy(step: 1 | -1): Pick<Action<SpriteTab>, 'enabled' | 'run'> {
  return {
    enabled: (tab) => moveDirection(tab.content, chosenId(tab), step) !== tab.content,
    run: (tab) => editChosen(tab, (sprite, id) => moveDirection(sprite, id, step)),
  }
}

export const LIST_ACTIONS: Action<SpriteTab>[] = [
  { label: 'pose.moveDirectionUp', icon: ArrowUp, ...moveBy(-1) },
  { label: 'pose.moveDirectionDown', icon: ArrowDown, ...moveBy(1) },
  {
    label: 'pose.removeDirection',
    icon: Trash2,
    keys: ['Delete', 'Backspace'],
    panels: ['directions'],
    enabled: hasSeveral,
    run: (tab) => editAndReportLosses(tab, (sprite) => removeDirection(sprite, chosenId(tab))),
  },
]

export const DIRECTION_ACTIONS: Action<SpriteTab>[] = [
  ...ADDING_ACTIONS,
  ...LIST_ACTIONS,
  { label: 'pose.turnClockwise', menu: 'view', keys: [']'], enabled: hasSeveral, run: (tab) => turn(tab, 1) },
  { label: 'pose.turnAnticlockwise', menu: 'view', keys: ['['], enabled: hasSeveral, run: (tab) => turn(tab, -1) },
]

function turn(tab: SpriteTab, step: 1 | -1): void {
  const ids = compassPoints(tab.content.directions).map(({ direction }) => direction.id)
  showDirection(tab, ids.at((ids.indexOf(chosenId(tab)) + step) % ids.length))
}
