import { centerOf, contains, type Point, type Rect } from '#shared/base/geometry'
import { boundsOfRooms, roomsOnFloor } from '#shared/world/layout'
import type { Room, RoomId, World } from '#shared/world/model'
import { areaOfRoom, depthOf, startOf } from '#shared/world/rooms'
import { centredOn, visibleRect, type CameraState } from '../canvas/camera'
import type { WorldPointer } from '../canvas/drag'
import type { TabProps } from '../documents/editor'
import { defineView, type Tab } from '../documents/Tab'
import { tabsOfKind, useTabs } from '../documents/tabs'

export type WorldTab = Tab<World>
export type WorldProps = TabProps<World>

/** Ids here may outlive their rooms, after an undo or a reload: read them through the functions below. */
interface WorldView {
  selection: RoomId[]
  /** The floor that is shown while nothing is selected. */
  depth?: number
  renaming?: RoomId
}

export const worldView = defineView<World, WorldView>(({ rooms: [only, other] }) => ({
  // So that a new world shows at once where a second room can go.
  selection: only && !other ? [only.id] : [],
}))

export const worldCamera = defineView<World, CameraState>(() => ({ camera: null }))

/** `pointer` is null off the canvas. */
export const worldPointer = defineView<World, { pointer: WorldPointer | null; marquee?: Rect }>(() => ({
  pointer: null,
}))

export function selectedRooms(tab: WorldTab): Room[] {
  const selection = new Set(worldView(tab).getState().selection)
  return tab.content.rooms.filter(({ id }) => selection.has(id))
}

export function onlySelected(tab: WorldTab): Room | undefined {
  const [room, other] = selectedRooms(tab)
  return other ? undefined : room
}

/** From the lowest up. */
export function depthsIn({ rooms }: World): number[] {
  return [...new Set(rooms.map(depthOf))].sort((a, b) => a - b)
}

/** The floor that the pointer works on. */
export function currentDepth(tab: WorldTab): number {
  const { depth } = worldView(tab).getState()
  const shown =
    selectedRooms(tab)[0] ?? tab.content.rooms.find((room) => depthOf(room) === depth) ?? startOf(tab.content)
  return shown ? depthOf(shown) : 0
}

export function currentFloor(tab: WorldTab): Room[] {
  return roomsOnFloor(tab.content, currentDepth(tab))
}

export function selectRooms(tab: WorldTab, selection: RoomId[]): void {
  worldView(tab).setState({ selection, depth: currentDepth(tab) })
}

/** Also brings its middle into view, or else `point`. */
export function showRoom(tab: WorldTab, id: RoomId, point?: Point): void {
  selectRooms(tab, [id])
  const [room] = selectedRooms(tab)
  const { camera, size } = worldCamera(tab).getState()
  const sought = point ?? (room && centerOf(areaOfRoom(room)))
  if (!sought || !camera || !size || contains(visibleRect(camera, size), sought)) return
  worldCamera(tab).setState({ camera: centredOn(sought, camera.zoom, size) })
}

// Coming back from a room, the next one is added beside it.
useTabs.subscribe(({ active }, { active: before }) => {
  const [world] = tabsOfKind(active && active !== before ? [active] : [], 'world')
  const left = world?.content.rooms.find(({ file }) => file === before?.document.file)
  if (world && left && !selectedRooms(world).includes(left)) showRoom(world, left.id)
})

const EMPTY_VIEW = { x: 0, y: 0, width: 640, height: 384 }

export function boundsOfWorld({ rooms }: World): Rect {
  return boundsOfRooms(rooms) ?? EMPTY_VIEW
}
