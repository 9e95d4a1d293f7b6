// What the pointer and the keys do to a bar in a box's lane.

import { clamp } from 'es-toolkit'
import type { BoxRun } from '#shared/sprite/boxRuns'
import { allowedShift, moveBoxRun, setBoxRunEnd } from '#shared/sprite/edits/boxRuns'
import { fillItem } from '#shared/sprite/edits/copyItems'
import type { Span } from '#shared/sprite/lookup'
import type { Sprite } from '#shared/sprite/model'
import { actionOn, type Action } from '../../actions/action'
import { asGesture, type Drag } from '../../canvas/drag'
import { playerOf } from '../playback/Player'
import { selectedRun, selectRunAt } from '../pose/runSelection'
import { poseTarget } from '../pose/view'
import { currentFrames, type SpriteTab } from '../view'
import { hasMoved, type TimelineSnapshot } from './gestures'

type Part = keyof Span | 'whole'

/** An edit, and the frame on which the part that it moves ends up. */
interface Change {
  edit: (sprite: Sprite) => Sprite
  frame: number
}

/** `sprite` is the one that has `run`. */
function shifted(tab: SpriteTab, sprite: Sprite, run: BoxRun, part: Part, by: number): Change {
  const facing = poseTarget(tab)
  if (part === 'whole') {
    const frame = run.first + allowedShift(sprite, facing, run, by)
    return { frame, edit: (before) => moveBoxRun(before, facing, run, by) }
  }
  const [least, most] = part === 'first' ? [0, run.last] : [run.first, currentFrames(tab).length - 1]
  const frame = clamp(run[part] + by, least, most)
  return { frame, edit: (before) => setBoxRunEnd(before, facing, run, part, frame) }
}

export function showRun(tab: SpriteTab, name: string, frame: number): void {
  selectRunAt(tab, name, frame)
  playerOf(tab).goTo(frame)
}

/** A click selects, and a drag moves the whole run or one end. */
export function pressRun({ tab, layout, xOf }: TimelineSnapshot, run: BoxRun, part: Part, press: PointerEvent): Drag {
  const frameAt = (pointer: PointerEvent): number => layout.positionAt(xOf(pointer)).frame
  const grabbed = part === 'whole' ? clamp(frameAt(press), run.first, run.last) : run[part]
  showRun(tab, run.name, grabbed)
  const [sprite, gesture] = [tab.content, tab.begin()]
  let shown = 0
  return asGesture(gesture, {
    move(pointer) {
      const by = hasMoved(press, pointer) ? frameAt(pointer) - grabbed : 0
      if (by === shown) return
      shown = by
      const { edit, frame } = shifted(tab, sprite, run, part, by)
      gesture.preview(edit)
      showRun(tab, run.name, frame)
    },
    cancel: () => showRun(tab, run.name, grabbed),
  })
}

/** Gives a frame the box, as the nearest frame before it has it. */
export function addBoxAt(tab: SpriteTab, name: string, index: number): void {
  const target = poseTarget(tab, currentFrames(tab).slice(index, index + 1))
  tab.edit((sprite) => fillItem(sprite, target, { kind: 'box', name }))
  showRun(tab, name, index)
}

const MODIFIERS = [
  ['whole', ''],
  ['last', 'Shift+'],
  ['first', 'Alt+'],
] as const

export const BOX_RUN_ACTIONS = MODIFIERS.flatMap(([part, modifier]) =>
  (['Left', 'Right'] as const).map((side): Action<SpriteTab> =>
    actionOn(
      selectedRun,
      { label: `timeline.moveBox${side}_${part}`, keys: [`${modifier}Arrow${side}`], panels: ['timeline'] },
      (tab, run) => {
        const { edit, frame } = shifted(tab, tab.content, run, part, side === 'Left' ? -1 : 1)
        tab.edit(edit)
        showRun(tab, run.name, frame)
      },
    ),
  ),
)
