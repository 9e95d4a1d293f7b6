import type { Point } from '#shared/base/geometry'
import type { Action } from '../actions/action'
import { ARROWS, LONG_NUDGE } from '../actions/arrows'
import type { SpriteTab } from './view'

/** An action for each arrow key, and a longer one with Shift. `area` is the message file that has their labels. */
export function nudgeActions(
  area: 'sprite' | 'pose',
  enabled: (tab: SpriteTab) => boolean,
  nudge: (tab: SpriteTab, by: Point) => void,
): Action<SpriteTab>[] {
  return (['Left', 'Right', 'Up', 'Down'] as const).flatMap((arrow): Action<SpriteTab>[] => {
    const { x, y } = ARROWS[arrow]
    const far = { x: x * LONG_NUDGE, y: y * LONG_NUDGE }
    return [
      { label: `${area}.nudge${arrow}`, keys: [`Arrow${arrow}`], enabled, run: (tab) => nudge(tab, { x, y }) },
      { label: `${area}.shove${arrow}`, keys: [`Shift+Arrow${arrow}`], enabled, run: (tab) => nudge(tab, far) },
    ]
  })
}
