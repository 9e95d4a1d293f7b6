import { union, type Point, type Rect } from '#shared/base/geometry'
import { newId } from '#shared/base/ids'
import { putSlice, type Sheet } from '#shared/sprite/edits/slices'
import type { Drag } from '../../../canvas/drag'
import type { WorldPointer } from '../../../canvas/Viewport'
import type { SpriteTab } from '../../view'
import { select, selectedSlices, shownSlices } from '../view'
import { clickSlice, hasLeft, sliceAt } from './selectTool'

/** A drag makes a slice of every pixel that it spans. A click only selects. */
export function pressToDraw(tab: SpriteTab, sheet: Sheet, start: WorldPointer): Drag<WorldPointer> {
  const id = newId()
  const selection = selectedSlices(tab)
  const gesture = tab.begin()
  let isDrawing = false
  return {
    move(pointer) {
      isDrawing ||= hasLeft(start, pointer)
      if (!isDrawing) return
      gesture.preview((sprite) => putSlice(sprite, sheet, { id, ...union(pixelAt(start), pixelAt(pointer)) }))
      select(tab, [id])
    },
    end() {
      gesture.commit()
      if (!isDrawing) clickSlice(tab, sliceAt(shownSlices(tab), start)?.id, start)
    },
    cancel() {
      gesture.cancel()
      select(tab, selection)
    },
  }
}

function pixelAt({ x, y }: Point): Rect {
  return { x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 }
}
