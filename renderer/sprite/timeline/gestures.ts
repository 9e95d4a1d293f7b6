import { idsOf } from '#shared/base/collections'
import { moveFrames, setFrameDurations } from '#shared/sprite/edits/animations'
import { setRangeEnd, shiftNotifies } from '#shared/sprite/edits/notifies'
import type { Span } from '#shared/sprite/lookup'
import type { Animation, Notify, Sprite } from '#shared/sprite/model'
import { msOfTicks } from '#shared/sprite/ticks'
import { asGesture, type Drag } from '../../canvas/drag'
import { countsInTicks, snapDuration, useDurationUnit } from '../durationUnit'
import { playerOf } from '../playback/Player'
import { afterClick, clickFrame, notifyFollower, selectedFrames, selectNotifies } from '../playback/selection'
import { focusOn, spriteView, type SpriteTab } from '../view'
import { zoomBy } from './actions'
import type { TrackLayout } from './layout'
import { timelineView } from './view'

/** The timeline as it stood when a gesture began. */
export interface TimelineSnapshot {
  tab: SpriteTab
  animation: Animation
  layout: TrackLayout
  /** A pointer's distance from the start of the first frame. */
  xOf: (pointer: Pick<MouseEvent, 'clientX'>) => number
}

/** Only what lies between the two x's is rendered. */
export interface TrackPart {
  track: TimelineSnapshot
  fromX: number
  toX: number
}

const DRAG_THRESHOLD = 4

export function scrub({ tab, layout, xOf }: TimelineSnapshot, press: PointerEvent): Drag {
  function move(pointer: PointerEvent): void {
    const x = xOf(pointer)
    const { frame, fraction } = countsInTicks() ? layout.positionOnGrid(x, msOfTicks(1)) : layout.positionAt(x)
    playerOf(tab).goTo(frame, fraction)
  }
  move(press)
  return { move }
}

/** A click selects, and a drag reorders. */
export function pressFrame(
  { tab, animation, layout, xOf }: TimelineSnapshot,
  index: number,
  press: PointerEvent,
): Drag {
  const view = timelineView(tab)
  // Pressing one of several selected frames may be the start of dragging them all.
  const wasSelected = selectedFrames(tab).some((frame) => frame === animation.frames[index])
  if (!wasSelected) clickFrame(tab, index, press)
  const cancel = (): void => view.setState({ dropGap: undefined })
  return {
    move(pointer) {
      const isDragging = view.getState().dropGap !== undefined || hasMoved(press, pointer)
      if (isDragging) view.setState({ dropGap: layout.gapAt(xOf(pointer)) })
    },
    end() {
      const { dropGap } = view.getState()
      cancel()
      if (dropGap !== undefined)
        tab.edit((sprite) => moveFrames(sprite, animation.id, idsOf(selectedFrames(tab)), dropGap))
      else if (wasSelected) clickFrame(tab, index, press)
    },
    cancel,
  }
}

/** Drags a frame's right edge. Every selected frame takes the same duration; Shift gives single milliseconds. */
export function retime(track: TimelineSnapshot, index: number, press: PointerEvent): Drag {
  const { tab, animation, layout, xOf } = track
  const dragged = idsOf(animation.frames.slice(index, index + 1))
  const selected = idsOf(selectedFrames(tab))
  const frameIds = dragged.every((id) => selected.includes(id)) ? selected : dragged
  // The frames before this one grow too, and its edge should stay under the pointer.
  const growing = animation.frames.slice(0, index + 1).filter(({ id }) => frameIds.includes(id)).length
  const startX = xOf(press)
  // Holds the scale, which would otherwise refit as the animation's length changes.
  zoomBy(tab, 1)
  focusOn(tab, 'timeline')
  return editByDrag(tab, press, (sprite, pointer) => {
    const wantedMs = (layout.durationsMs[index] ?? 0) + (xOf(pointer) - startX) / layout.pixelsPerMs / growing
    const durationMs = snapDuration(wantedMs, useDurationUnit.getState().unit, pointer.shiftKey)
    return setFrameDurations(sprite, animation.id, frameIds, durationMs)
  })
}

/** Drags the selected notifies, or with `end`, that end of each range. */
export function pressNotify(track: TimelineSnapshot, notify: Notify, press: PointerEvent, end?: keyof Span): Drag {
  const { tab, animation, layout, xOf } = track
  const before = spriteView(tab).getState().notifyIds
  const ids = before.includes(notify.id) ? before : afterClick(before, notify.id, press)
  const follow = notifyFollower(tab)
  selectNotifies(tab, ids)
  follow()
  const frameAt = (pointer: PointerEvent): number => layout.positionAt(xOf(pointer)).frame
  const grabbedFrame = frameAt(press)
  const drag = editByDrag(tab, press, (sprite, pointer) =>
    end
      ? setRangeEnd(sprite, animation.id, ids, end, frameAt(pointer))
      : shiftNotifies(sprite, animation.id, ids, frameAt(pointer) - grabbedFrame),
  )
  return {
    ...drag,
    move(pointer) {
      drag.move(pointer)
      follow()
    },
    end(pointer) {
      drag.end?.(pointer)
      if (!hasMoved(press, pointer)) selectNotifies(tab, afterClick(before, notify.id, press))
    },
  }
}

type DragEdit = (sprite: Sprite, pointer: PointerEvent) => Sprite

function editByDrag(tab: SpriteTab, press: PointerEvent, edit: DragEdit): Drag {
  const gesture = tab.begin()
  let isDragging = false
  return asGesture(gesture, {
    move(pointer) {
      isDragging ||= hasMoved(press, pointer)
      if (isDragging) gesture.preview((sprite) => edit(sprite, pointer))
    },
  })
}

export function hasMoved(press: PointerEvent, pointer: PointerEvent): boolean {
  return Math.abs(pointer.clientX - press.clientX) >= DRAG_THRESHOLD
}
