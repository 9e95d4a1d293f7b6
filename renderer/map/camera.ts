import { contains, inflated, type Point, type Size } from '#shared/base/geometry'
import { pixelBounds } from '#shared/map/gridGeometry'
import type { GameMap } from '#shared/map/model'
import { centredOn, fitCamera, useReadout, visibleRect, type Camera } from '../canvas/camera'
import { mapCamera, type MapTab } from './view'

/** A whole zoom keeps the art's pixels all one size, which is worth this much of the room and no more. */
const MOST_ROOM_LOST = 0.2
/** Tiles of 8, 16 or 32 px are still a whole number of screen pixels wide. */
const STEPS_PER_WHOLE = 8
/** How much of the rooms around one is shown, as a share of its longer side. */
const NEIGHBOURS_SHARE = 0.12

export function fitMap(map: GameMap, viewport: Size): Camera {
  const own = pixelBounds(map)
  const margin = map.world === undefined ? 0 : NEIGHBOURS_SHARE * Math.max(own.width, own.height)
  return fitCamera(inflated(own, margin), viewport, crispZoom)
}

/** The largest good one up to `most`. */
export function crispZoom(most: number): number {
  if (most < 1) return most
  const whole = Math.floor(most)
  return whole >= most * (1 - MOST_ROOM_LOST) ? whole : Math.floor(most * STEPS_PER_WHOLE) / STEPS_PER_WHOLE
}

// Without a camera of the user's the whole map is shown, so there is nowhere to go.

export function lookAt(tab: MapTab, point: Point): void {
  const { camera, size, isGame } = mapCamera(tab).getState()
  if (camera && size && !isGame) mapCamera(tab).setState({ camera: centredOn(point, camera.zoom, size) })
}

export function isOnScreen(tab: MapTab, point: Point): boolean {
  const { camera, size } = mapCamera(tab).getState()
  return !camera || !size || contains(visibleRect(camera, size), point)
}

export function bringIntoView(tab: MapTab, point: Point): void {
  if (!isOnScreen(tab, point)) lookAt(tab, point)
}

/** Also zooms in, if the map is shown smaller than its art. A canvas that has yet to be measured is waited for. */
export function closeInOn(tab: MapTab, point: Point): void {
  const { camera, size } = mapCamera(tab).getState()
  if (!size) {
    const stop = mapCamera(tab).subscribe(() => {
      stop()
      closeInOn(tab, point)
    })
  } else if ((camera ?? fitMap(tab.content, size)).zoom >= 1) bringIntoView(tab, point)
  else {
    mapCamera(tab).setState({ camera: centredOn(point, 1, size) })
    showZoom(1)
  }
}

function showZoom(zoom: number): void {
  if (useReadout.getState().zoom !== null) useReadout.setState({ zoom })
}
