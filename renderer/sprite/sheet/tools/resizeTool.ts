import type { Point, Rect } from '#shared/geometry'
import { placeOnSheet, type PlacedSlice } from '#shared/sprite/arrangement'
import { putSlice, type Sheet } from '#shared/sprite/edits/slices'
import { sliceOf } from '#shared/sprite/lookup'
import type { Drag } from '../../../canvas/drag'
import type { WorldPointer } from '../../../canvas/Viewport'
import type { SpriteTab } from '../../view'
import { selectedSlices, sheetView, shownSource } from '../view'

/** Where it sits on a rectangle, from 0 to 1 along each side. */
export interface Handle extends Point {
  cursor: string
}

export const HANDLES: Handle[] = [
  { x: 0, y: 0, cursor: 'nwse-resize' },
  { x: 1, y: 0, cursor: 'nesw-resize' },
  { x: 0, y: 1, cursor: 'nesw-resize' },
  { x: 1, y: 1, cursor: 'nwse-resize' },
  { x: 0.5, y: 0, cursor: 'ns-resize' },
  { x: 0.5, y: 1, cursor: 'ns-resize' },
  { x: 0, y: 0.5, cursor: 'ew-resize' },
  { x: 1, y: 0.5, cursor: 'ew-resize' },
]

/** In screen pixels. */
const REACH = 6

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

export function handlePoint(rect: Rect, handle: Handle): Point {
  return { x: rect.x + rect.width * handle.x, y: rect.y + rect.height * handle.y }
}

export function handleAt(rect: Rect, pointer: WorldPointer): Handle | undefined {
  return HANDLES.find((handle) => {
    const { x, y } = handlePoint(rect, handle)
    return Math.max(Math.abs(x - pointer.x), Math.abs(y - pointer.y)) * pointer.zoom <= REACH
  })
}

export function pressToResize(tab: SpriteTab, sheet: Sheet, start: WorldPointer): Drag<WorldPointer> | undefined {
  const slice = sliceWithHandles(tab)
  const handle = slice && handleAt(slice, start)
  if (!handle) return undefined
  const gesture = tab.begin()
  return {
    move(pointer) {
      const [x, width] = stretch(slice.x, slice.width, handle.x, Math.round(pointer.x - start.x))
      const [y, height] = stretch(slice.y, slice.height, handle.y, Math.round(pointer.y - start.y))
      gesture.preview((sprite) => putSlice(sprite, sheet, { id: slice.id, x, y, width, height }))
    },
    end: () => gesture.commit(),
    cancel: () => gesture.cancel(),
  }
}

/** Moves the edge at `side` of a span, and stops a pixel short of the other. */
function stretch(start: number, length: number, side: number, by: number): [start: number, length: number] {
  if (side === 1) return [start, Math.max(1, length + by)]
  const shift = side === 0 ? Math.min(by, length - 1) : 0
  return [start + shift, length - shift]
}
