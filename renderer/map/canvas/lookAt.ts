import { contains, type Point } from '#shared/base/geometry'
import { centredOn, visibleRect } from '../../canvas/camera'
import { mapCamera, type MapTab } from '../view'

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
