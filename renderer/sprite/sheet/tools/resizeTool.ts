import { wholePixelsBetween } from '#shared/base/geometry'
import { placeOnSheet, type PlacedSlice } from '#shared/sprite/arrangement'
import { putSlice, type Sheet } from '#shared/sprite/edits/slices'
import { sliceOf } from '#shared/sprite/lookup'
import type { Drag } from '../../../canvas/drag'
import { handleAt, resized } from '../../../canvas/handles'
import type { WorldPointer } from '../../../canvas/Viewport'
import type { SpriteTab } from '../../view'
import { selectedSlices, sheetView, shownSource } from '../view'

/** The one selected slice, when it lies on the sheet that is shown. */
export function loneSlice(tab: SpriteTab): PlacedSlice | undefined {
  const [id, ...others] = selectedSlices(tab)
  const slice = id !== undefined && others.length === 0 && sliceOf(tab.content, id)
  return slice && slice.source === shownSource(tab)?.id ? placeOnSheet(slice) : undefined
}

export function sliceWithHandles(tab: SpriteTab): PlacedSlice | undefined {
  const { tool } = sheetView(tab).getState()
  return tool === 'move' || tool === 'draw' ? loneSlice(tab) : undefined
}

export function pressToResize(tab: SpriteTab, sheet: Sheet, start: WorldPointer): Drag<WorldPointer> | undefined {
  const slice = sliceWithHandles(tab)
  const handle = slice && handleAt(slice, start)
  if (!handle) return undefined
  const gesture = tab.begin()
  return {
    move(pointer) {
      const rect = resized(slice, handle, wholePixelsBetween(start, pointer))
      gesture.preview((sprite) => putSlice(sprite, sheet, { id: slice.id, ...rect }))
    },
    end: () => gesture.commit(),
    cancel: () => gesture.cancel(),
  }
}
