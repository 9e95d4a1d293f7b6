import type { Rect, Size } from '#shared/base/geometry'
import { fitCamera, type Camera } from '../../canvas/camera'

/** A whole zoom keeps the art's pixels all one size, which is worth this much of the room and no more. */
const MOST_ROOM_LOST = 0.2
/** Tiles of 8, 16 or 32 px are still a whole number of screen pixels wide. */
const STEPS_PER_WHOLE = 8

export function fitMap(bounds: Rect, viewport: Size): Camera {
  return fitCamera(bounds, viewport, (most) =>
    Math.floor(most) >= most * (1 - MOST_ROOM_LOST)
      ? Math.floor(most)
      : Math.floor(most * STEPS_PER_WHOLE) / STEPS_PER_WHOLE,
  )
}
