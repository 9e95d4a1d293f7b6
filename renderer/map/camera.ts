import { clamp } from 'es-toolkit'
import { contains, inflated, type Point, type Size } from '#shared/base/geometry'
import { pixelBounds } from '#shared/map/gridGeometry'
import type { GameMap } from '#shared/map/model'
import { centredOn, fitCamera, useReadout, visibleRect, type Camera } from '../canvas/camera'
import { cameraCenter, mapCamera, pointerState, type MapTab } from './view'

/** A whole zoom keeps the art's pixels all one size, which is worth this much of the room and no more. */
const MOST_ROOM_LOST = 0.2
/** Tiles of 8, 16 or 32 px are still a whole number of screen pixels wide. */
const STEPS_PER_WHOLE = 8
/** How much of the rooms around one is shown, as a share of its longer side. */
const NEIGHBOURS_SHARE = 0.12

export function fitMap(map: GameMap, viewport: Size): Camera {
  const own = pixelBounds(map)
  const margin = map.world === undefined ? 0 : NEIGHBOURS_SHARE * Math.max(own.width, own.height)
  return fitCamera(inflated(own, margin), viewport, (most) =>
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

/** The middle of the view, as a share of each side, within which the player moves without the camera. */
const FREE_SHARE = { x: 0.2, y: 0.3 }
/** In screen pixels. */
const SMALLEST_PLAYER = 32
/** What the play controls cover at the bottom, in screen pixels. */
const CONTROLS_HEIGHT = 80

/** Zooms in if the player would be too small to play by. Returns what undoes that, unless the user has zoomed since. */
export function zoomForPlay(tab: MapTab, player: Size): () => void {
  const { camera, size } = mapCamera(tab).getState()
  if (!size) return () => undefined
  const least = SMALLEST_PLAYER / Math.max(player.width, player.height)
  const { zoom } = camera ?? fitMap(tab.content, size)
  const wanted = zoom >= least ? zoom : crispZoomFrom(least)
  mapCamera(tab).setState({ camera: centredOn(cameraCenter(tab), wanted, size) })
  showZoom(wanted)
  return () => {
    // A view that was fitted is fitted again, so that it goes on following the size of its pane.
    if ((camera && wanted === zoom) || mapCamera(tab).getState().camera?.zoom !== wanted) return
    mapCamera(tab).setState({ camera })
    showZoom(zoom)
  }
}

function showZoom(zoom: number): void {
  if (useReadout.getState().zoom !== null) useReadout.setState({ zoom })
}

function crispZoomFrom(least: number): number {
  return least < 1 ? 2 ** Math.ceil(Math.log2(least)) : Math.ceil(least)
}

/** Moves the view no more than it must, and never during a drag. */
export function follow(tab: MapTab, target: Point): void {
  const { camera, size } = mapCamera(tab).getState()
  const { pointer, isDragging } = pointerState(tab).getState()
  if (!camera || !size || isDragging) return
  const map = pixelBounds(tab.content)
  const { zoom } = camera

  function along(axis: keyof Point, side: keyof Size, from: Camera, length: number): number {
    const margin = (length * (1 - FREE_SHARE[axis])) / 2
    const seenAt = from[axis] + target[axis] * zoom
    const wanted = from[axis] + clamp(seenAt, margin, length - margin) - seenAt
    const [start, end] = [-map[axis] * zoom, length - (map[axis] + map[side]) * zoom]
    const onMap = end >= start ? (start + end) / 2 : clamp(wanted, end, start)
    // It stops at the map's edges, unless the player has jumped out over one.
    const shownAt = onMap + target[axis] * zoom
    return onMap + clamp(shownAt, SMALLEST_PLAYER, length - SMALLEST_PLAYER) - shownAt
  }
  const x = along('x', 'width', camera, size.width)
  const y = along('y', 'height', camera, size.height - CONTROLS_HEIGHT)
  if (x === camera.x && y === camera.y) return
  mapCamera(tab).setState({ camera: { x, y, zoom } })
  // The mouse has not moved, but the map has moved under it.
  if (!pointer) return
  const moved = { x: pointer.x - (x - camera.x) / zoom, y: pointer.y - (y - camera.y) / zoom }
  pointerState(tab).setState({ pointer: { ...pointer, ...moved } })
  useReadout.setState({ position: '' })
}
