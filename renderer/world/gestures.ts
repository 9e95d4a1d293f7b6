// What the pointer does on a world's canvas.

import { xor } from 'es-toolkit'
import { idsOf } from '#shared/base/collections'
import { centerOf, minus, plus, rectBetween, type Point, type Rect } from '#shared/base/geometry'
import { moveRooms, resizeRoom } from '#shared/world/edits'
import {
  areaBeside,
  isFree,
  NO_SNAPPING,
  roomAt,
  snappedCorner,
  snappedEdges,
  snappingFor,
  type Snapping,
} from '#shared/world/layout'
import type { Room, RoomId, World } from '#shared/world/model'
import { areaOfRoom } from '#shared/world/rooms'
import { asGesture, dragDetector, type Drag, type WorldPointer } from '../canvas/drag'
import { handleAt, resized, type Handle } from '../canvas/handles'
import { attempt } from '../notices/notices'
import { roomsInView } from '../rooms/drawRooms'
import { enterRoom } from '../rooms/membership'
import { warnOfResizedRoom } from '../rooms/resizeWarnings'
import { ARROWS } from '../ui/keys'
import { addAround, addBeside } from './addRooms'
import { currentFloor, onlySelected, selectedRooms, selectRooms, worldPointer, type WorldTab } from './view'

/** In screen pixels. */
const SNAP_PIXELS = 10
export const ADD_BUTTON = { radius: 10, gap: 24 }
/** A room that is smaller on the screen is all for dragging. */
const LEAST_WITH_HANDLES = 28

/** A button beside the selected room, which adds another there. */
export interface AddButton {
  at: Point
  way: Point
  /** What the new room would cover. */
  area: Rect
}

type Target =
  ({ kind: 'add' } & AddButton) | { kind: 'handle'; room: Room; handle: Handle } | { kind: 'room'; room: Room }

/** The one selected room, if it can be resized at this zoom. */
export function roomWithHandles(tab: WorldTab, zoom: number): Room | undefined {
  const room = onlySelected(tab)
  return room?.map &&
    !room.map.orientation &&
    Math.min(areaOfRoom(room).width, areaOfRoom(room).height) * zoom >= LEAST_WITH_HANDLES
    ? room
    : undefined
}

export function addButtons(tab: WorldTab, zoom: number): AddButton[] {
  const room = onlySelected(tab)
  if (!room?.map || tab.isInGesture) return []
  const [own, floor, gap] = [areaOfRoom(room), currentFloor(tab), ADD_BUTTON.gap / zoom]
  return Object.values(ARROWS).flatMap((way) => {
    const area = areaBeside(own, way)
    const at = plus(centerOf(own), { x: way.x * (own.width / 2 + gap), y: way.y * (own.height / 2 + gap) })
    return isFree(area, floor) && !roomAt(floor, at) ? { at, way, area } : []
  })
}

export function targetAt(tab: WorldTab, pointer: WorldPointer): Target | undefined {
  const { x, y, zoom } = pointer
  const button = addButtons(tab, zoom).find(({ at }) => Math.hypot(at.x - x, at.y - y) * zoom <= ADD_BUTTON.radius + 2)
  if (button) return { kind: 'add', ...button }
  const sized = roomWithHandles(tab, zoom)
  const handle = sized && handleAt(areaOfRoom(sized), pointer)
  if (handle) return { kind: 'handle', room: sized, handle }
  const room = roomAt(currentFloor(tab), pointer)
  return room && { kind: 'room', room }
}

export function cursorOf(tab: WorldTab): string | undefined {
  const { pointer } = worldPointer(tab).getState()
  const target = pointer ? targetAt(tab, pointer) : undefined
  return target && (target.kind === 'handle' ? target.handle.cursor : target.kind === 'add' ? 'pointer' : 'move')
}

/** Where the last press landed on a button. The room that it made is under a second press, and is not to be entered. */
const pressedButton = new WeakMap<WorldTab, Point>()

export function press(tab: WorldTab, pointer: WorldPointer): Drag<WorldPointer> | undefined {
  const target = targetAt(tab, pointer)
  const selected = idsOf(selectedRooms(tab))
  if (pointer.button === 'right') {
    if (target?.kind === 'room' && !selected.includes(target.room.id)) selectRooms(tab, [target.room.id])
    return undefined
  }
  if (!target) return marqueeDrag(tab, pointer, pointer.shift ? selected : [])
  if (target.kind === 'handle') return resizeDrag(tab, pointer, target.room, target.handle)
  if (target.kind === 'add') {
    pressedButton.set(tab, pointer)
    void attempt(() => addBeside(tab, target.way))
    return undefined
  }
  const { id } = target.room
  if (pointer.shift) selectRooms(tab, xor(selected, [id]))
  else if (!selected.includes(id)) selectRooms(tab, [id])
  return pointer.shift ? undefined : moveDrag(tab, pointer, target.room)
}

/** Enters a room, or adds one where there is none. */
export function doubleClick(tab: WorldTab): void {
  const { pointer } = worldPointer(tab).getState()
  const button = pressedButton.get(tab)
  pressedButton.delete(tab)
  if (!pointer || (button && !dragDetector({ ...pointer, ...button })(pointer))) return
  const room = roomAt(currentFloor(tab), pointer)
  if (room) enterRoom(room)
  else void attempt(() => addAround(tab, pointer))
}

function snappingAt(world: World, room: Room, moving: RoomId[], { mod, zoom }: WorldPointer): Snapping {
  return mod ? NO_SNAPPING : snappingFor(world, room, moving, SNAP_PIXELS / zoom)
}

function moveDrag(tab: WorldTab, start: WorldPointer, held: Room): Drag<WorldPointer> {
  const [gesture, hasMoved, ids, area] = [tab.begin(), dragDetector(start), idsOf(selectedRooms(tab)), areaOfRoom(held)]
  return asGesture(gesture, {
    move(pointer) {
      if (!hasMoved(pointer)) return
      const dragged = { ...area, ...plus(area, minus(pointer, start)) }
      gesture.preview((world) =>
        moveRooms(world, ids, minus(snappedCorner(dragged, snappingAt(world, held, ids, pointer)), area)),
      )
    },
    end: (pointer) => hasMoved(pointer) || selectRooms(tab, [held.id]),
  })
}

function resizeDrag(tab: WorldTab, start: WorldPointer, room: Room, handle: Handle): Drag<WorldPointer> {
  const [gesture, hasMoved, area] = [tab.begin(), dragDetector(start), areaOfRoom(room)]
  return asGesture(gesture, {
    move(pointer) {
      if (!hasMoved(pointer)) return
      const dragged = resized(area, handle, minus(pointer, start))
      gesture.preview((world) =>
        resizeRoom(world, room.id, snappedEdges(area, dragged, snappingAt(world, room, [room.id], pointer))),
      )
    },
    end: () => warnOfResizedRoom(tab, room),
  })
}

function marqueeDrag(tab: WorldTab, start: WorldPointer, kept: RoomId[]): Drag<WorldPointer> {
  const hide = (): void => worldPointer(tab).setState({ marquee: undefined })
  selectRooms(tab, kept)
  return {
    move(pointer) {
      const marquee = rectBetween(start, pointer)
      worldPointer(tab).setState({ marquee })
      selectRooms(tab, [...kept, ...idsOf(roomsInView(currentFloor(tab), marquee))])
    },
    end: hide,
    cancel: hide,
  }
}
