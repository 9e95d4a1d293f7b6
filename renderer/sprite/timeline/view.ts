import type { AnimationId, Sprite } from '#shared/sprite/model'
import { defineView } from '../../documents/Tab'

interface TimelineView {
  /** Until the user zooms or retimes, an animation is fitted to the panel. */
  zoom?: { animationId: AnimationId; pixelsPerMs: number }
  /** The scale on screen, fitted or not. */
  pixelsPerMs: number
  /** While frames are dragged: the gap that they would drop into. */
  dropGap?: number
  /** A notify has just been added, and its name is ready to be typed. */
  isNaming: boolean
}

export const timelineView = defineView<Sprite, TimelineView>(() => ({ pixelsPerMs: 1, isNaming: false }))
