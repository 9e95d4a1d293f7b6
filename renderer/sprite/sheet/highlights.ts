import { slicesShownBy } from '#shared/sprite/lookup'
import type { SliceId } from '#shared/sprite/model'
import { currentAnimation, type SpriteTab } from '../view'
import { selectedSlices, sliceNumbers } from './view'

/** What the pane says about each slice, on a sheet or a contact sheet. */
export interface SliceHighlights {
  numbers: Map<SliceId, number>
  selected: Set<SliceId>
  /** Its turns in the selection, such as `2,6`. Empty while the selection is one plain run. */
  turns: Map<SliceId, string>
  /** Those of the current animation, unless that is all of them. */
  animated: Set<SliceId>
}

export function sliceHighlights(tab: SpriteTab): SliceHighlights {
  const numbers = sliceNumbers(tab.content)
  const selection = selectedSlices(tab)
  const order = selection.map((id) => numbers.get(id) ?? 0)
  const turns = new Map<SliceId, string>()
  if (order.some((number, turn) => number !== (order[0] ?? 0) + turn)) {
    selection.forEach((id, turn) => turns.set(id, [turns.get(id) ?? [], turn + 1].flat().join(',')))
  }
  const animation = currentAnimation(tab)
  const animated = new Set(animation && slicesShownBy(animation))
  if (animated.size === numbers.size) animated.clear()
  return { numbers, selected: new Set(selection), turns, animated }
}
