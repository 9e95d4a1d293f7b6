import { wholePixelsBetween } from '#shared/base/geometry'
import { moveSlices, type Sheet } from '#shared/sprite/edits/slices'
import type { Drag } from '../../../canvas/drag'
import type { WorldPointer } from '../../../canvas/Viewport'
import type { SpriteTab } from '../../view'
import { select, selectedSlices, shownSlices } from '../view'
import { hasLeft, sliceAt } from './selectTool'

/** Drags the selection, or the slice under the press when that is not part of it. */
export function pressToMove(tab: SpriteTab, sheet: Sheet, start: WorldPointer): Drag<WorldPointer> | undefined {
  const grabbed = sliceAt(shownSlices(tab), start)
  if (!grabbed || start.shift || start.mod) return undefined
  if (!selectedSlices(tab).includes(grabbed.id)) select(tab, [grabbed.id])
  const ids = selectedSlices(tab)
  const gesture = tab.begin()
  let isMoving = false
  return {
    move(pointer) {
      isMoving ||= hasLeft(start, pointer)
      if (isMoving) gesture.preview((sprite) => moveSlices(sprite, sheet, ids, wholePixelsBetween(start, pointer)))
    },
    end() {
      gesture.commit()
      if (!isMoving) select(tab, [grabbed.id])
    },
    cancel: () => gesture.cancel(),
  }
}
