import { clamp, isEqual } from 'es-toolkit'
import { create, createStore, type StoreApi } from 'zustand'
import { centerOf, type Point, type Rect, type Size } from '#shared/base/geometry'

/** World point (0, 0) is drawn at `x`, `y` in the viewport's CSS pixels, and a world pixel is `zoom` of them wide. */
export interface Camera extends Point {
  zoom: number
}

const MIN_ZOOM = 1 / 512
const MAX_ZOOM = 64
const FIT_MARGIN = 16

export function toWorld(camera: Camera, { x, y }: Point): Point {
  return { x: (x - camera.x) / camera.zoom, y: (y - camera.y) / camera.zoom }
}

export function visibleRect(camera: Camera, { width, height }: Size): Rect {
  return { ...toWorld(camera, { x: 0, y: 0 }), width: width / camera.zoom, height: height / camera.zoom }
}

/** Keeps the world point under `anchor` where it is. */
export function zoomAt(camera: Camera, anchor: Point, wanted: number): Camera {
  const zoom = clamp(wanted, MIN_ZOOM, MAX_ZOOM)
  const world = toWorld(camera, anchor)
  return { zoom, x: anchor.x - world.x * zoom, y: anchor.y - world.y * zoom }
}

export function centredOn({ x, y }: Point, zoom: number, viewport: Size): Camera {
  return { zoom, x: viewport.width / 2 - x * zoom, y: viewport.height / 2 - y * zoom }
}

/** Shows all of `content`, at a whole zoom when it is enlarged, so that its pixels are all one size. */
export function fitCamera(content: Rect, viewport: Size, roundDown = Math.floor): Camera {
  const room = (side: keyof Size): number => (viewport[side] - 2 * FIT_MARGIN) / Math.max(content[side], 1)
  const most = clamp(Math.min(room('width'), room('height')), MIN_ZOOM, MAX_ZOOM)
  return centredOn(centerOf(content), most >= 1 ? roundDown(most) : most, viewport)
}

/** What the status bar says about the viewport under the pointer. */
export const useReadout = create<{ position: string; zoom: number | null }>(() => ({ position: '', zoom: null }))

/** Keep one in a `defineView` store. Setting `camera` to null fits the content again. */
export interface CameraState {
  camera: Camera | null
  /** Written by the viewport, for a minimap or a zoom command. */
  size?: Size
}

/** The fitted cameras that are held still, with the size of viewport that each was fitted to. */
const fittedTo = new WeakMap<Camera, Size>()

/** Keeps a `fitted` view from following its content, which is about to be edited. */
export function holdCamera(store: StoreApi<CameraState>, fitted: Camera): void {
  const { camera, size } = store.getState()
  if (camera || !size) return
  fittedTo.set(fitted, size)
  store.setState({ camera: fitted })
}

/** A view that was only held, and that the user has not moved since, still follows the size of its viewport. */
export function refitIfResized(store: StoreApi<CameraState>): void {
  const { camera, size } = store.getState()
  const before = camera && fittedTo.get(camera)
  if (before && size && !isEqual(before, size)) store.setState({ camera: null })
}

export function createCameraStore(): StoreApi<CameraState> {
  return createStore<CameraState>(() => ({ camera: null }))
}
