import { contains, type Point, type Rect, type Size } from '#shared/base/geometry'
import { centredOn, fitCamera, visibleRect, type Camera } from '../canvas/camera'
import { mapCamera, type MapTab } from './view'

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

// Without a camera of the user's the whole map is shown, so there is nowhere to go.

export function lookAt(tab: MapTab, point: Point): void {
  const { camera, size } = mapCamera(tab).getState()
  if (camera && size) mapCamera(tab).setState({ camera: centredOn(point, camera.zoom, size) })
}

export function isOnScreen(tab: MapTab, point: Point): boolean {
  const { camera, size } = mapCamera(tab).getState()
  return !camera || !size || contains(visibleRect(camera, size), point)
}

export function bringIntoView(tab: MapTab, point: Point): void {
  if (!isOnScreen(tab, point)) lookAt(tab, point)
}
