import type { Point, Rect } from '#shared/base/geometry'
import type { WorldPointer } from './drag'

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
const HIT_PIXELS = 6

export function handlePoint(rect: Rect, handle: Handle): Point {
  return { x: rect.x + rect.width * handle.x, y: rect.y + rect.height * handle.y }
}

export function handleAt(rect: Rect, pointer: WorldPointer): Handle | undefined {
  return HANDLES.find((handle) => {
    const { x, y } = handlePoint(rect, handle)
    return Math.max(Math.abs(x - pointer.x), Math.abs(y - pointer.y)) * pointer.zoom <= HIT_PIXELS
  })
}

export function resized(rect: Rect, handle: Handle, by: Point): Rect {
  const [x, width] = stretch(rect.x, rect.width, handle.x, by.x)
  const [y, height] = stretch(rect.y, rect.height, handle.y, by.y)
  return { x, y, width, height }
}

/** Moves the edge at `side` of a span, and stops a pixel short of the other. */
function stretch(start: number, length: number, side: number, by: number): [start: number, length: number] {
  if (side === 1) return [start, Math.max(1, length + by)]
  const shift = side === 0 ? Math.min(by, length - 1) : 0
  return [start + shift, length - shift]
}
