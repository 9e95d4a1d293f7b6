import type { PointerEvent as ReactPointerEvent } from 'react'
import type { Point } from '#shared/base/geometry'
import type { Gesture } from '#shared/project/openDocument'
import { commitTyping } from '../ui/fields'

/** What happens between a press and its release. Escape, or losing the pointer, cancels instead of ending. */
export interface Drag<Pointer = PointerEvent> {
  /** For drawing by hand: `move` also gets the positions that were passed between two frames. */
  followsEveryMove?: boolean
  move(pointer: Pointer): void
  end?(pointer: Pointer): void
  cancel?(): void
}

export const MIDDLE_BUTTON = 1

interface HeldKeys {
  shift: boolean
  /** Ctrl, or Command on macOS. */
  mod: boolean
  alt: boolean
}

export function heldKeys({ shiftKey, ctrlKey, metaKey, altKey }: MouseEvent): HeldKeys {
  return { shift: shiftKey, mod: ctrlKey || metaKey, alt: altKey }
}

/** Follows a pressed pointer, inside the window or out, until it is released. */
export function trackDrag(drag: Drag): void {
  const tracking = new AbortController()
  const options = { signal: tracking.signal, capture: true }
  const cancel = (): void => {
    tracking.abort()
    drag.cancel?.()
  }
  const release = (event: PointerEvent): void => {
    tracking.abort()
    drag.end?.(event)
  }
  const cancelOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return
    event.stopPropagation()
    cancel()
  }
  window.addEventListener('pointermove', (event) => drag.move(event), options)
  window.addEventListener('pointerup', release, options)
  window.addEventListener('pointercancel', cancel, options)
  window.addEventListener('keydown', cancelOnEscape, options)
}

/** An `onPointerDown` handler that starts a drag with the main button, and keeps the press from its parents. */
export function startsDrag(begin: (press: PointerEvent) => Drag): (event: ReactPointerEvent) => void {
  return (event) => {
    if (event.button !== 0) return
    event.stopPropagation()
    commitTyping()
    trackDrag(begin(event.nativeEvent))
  }
}

const CLICK_SLACK_PIXELS = 3

/** Tells a drag from a click with an unsteady hand. Once true, it stays true. */
export function dragDetector(
  start: WorldPointer,
  slackPixels = CLICK_SLACK_PIXELS,
): (pointer: WorldPointer) => boolean {
  let hasMoved = false
  return ({ x, y, zoom }) => (hasMoved ||= Math.hypot(x - start.x, y - start.y) * zoom > slackPixels)
}

/** A pointer in world pixels. */
export interface WorldPointer extends Point, HeldKeys {
  zoom: number
  button: 'left' | 'right'
}

/** One drag that does what each of its parts does, in order. */
export function chained<Pointer>(...parts: Partial<Drag<Pointer>>[]): Drag<Pointer> {
  return {
    followsEveryMove: parts.some((part) => part.followsEveryMove),
    move: (pointer) => parts.forEach((part) => part.move?.(pointer)),
    end: (pointer) => parts.forEach((part) => part.end?.(pointer)),
    cancel: () => parts.forEach((part) => part.cancel?.()),
  }
}

/** Makes a drag one undo step. The gesture is committed before the drag's own `end`, and undone before its `cancel`. */
export function asGesture<Pointer>(gesture: Gesture<unknown>, drag: Drag<Pointer>): Drag<Pointer> {
  return chained({ end: () => gesture.commit(), cancel: () => gesture.cancel() }, drag)
}

/** The end of a drag, moved out so that it spans a square. */
export function squared(from: Point, to: Point): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y]
  const side = Math.max(Math.abs(dx), Math.abs(dy))
  return { x: from.x + (dx < 0 ? -side : side), y: from.y + (dy < 0 ? -side : side) }
}
