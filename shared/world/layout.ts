// Where a room lands when it is dragged, sized or added.

import { minBy } from 'es-toolkit'
import {
  centerOf,
  contains,
  gapBetween,
  inflated,
  intersection,
  minus,
  union,
  type Point,
  type Rect,
  type Size,
} from '../base/geometry'
import { geometryOf } from '../map/gridGeometry'
import type { Room, RoomId, World } from './model'
import { areaOfRoom, depthOf } from './rooms'

const AXES = { x: 'width', y: 'height' } as const
const PIXEL = { width: 1, height: 1 }

/** What an edge snaps to. */
export interface Snapping {
  step: Size
  /** An edge of one of these wins over the step, if it is within `distance`. */
  areas: Rect[]
  distance: number
}

/** Whole pixels only. */
export const NO_SNAPPING: Snapping = { step: PIXEL, areas: [], distance: 0 }

export function roomsOnFloor({ rooms }: World, depth: number): Room[] {
  return rooms.filter((room) => depthOf(room) === depth)
}

/** The topmost. */
export function roomAt(rooms: Room[], point: Point): Room | undefined {
  return rooms.findLast((room) => contains(areaOfRoom(room), point))
}

export function boundsOfRooms(rooms: Room[]): Rect | undefined {
  return rooms.length === 0 ? undefined : rooms.map(areaOfRoom).reduce(union)
}

/** The world's grid or else the room's cells, so that its tiles line up with its neighbours'. */
export function stepOf({ grid }: World, { map }: Room): Size {
  return grid ?? (map ? geometryOf(map).cellSize : PIXEL)
}

/** For `room`, while it and the others that are `moving` are dragged. */
export function snappingFor(world: World, room: Room, moving: RoomId[], distance: number): Snapping {
  const others = world.grid ? [] : roomsOnFloor(world, depthOf(room)).filter(({ id }) => !moving.includes(id))
  return { step: stepOf(world, room), areas: others.map(areaOfRoom), distance }
}

/** Where an area's top left goes. */
export function snappedCorner(area: Rect, snapping: Snapping): Point {
  const along = (axis: keyof Point): number =>
    area[axis] + pullOn([area[axis], area[axis] + area[AXES[axis]]], axis, area, snapping)
  return { x: along('x'), y: along('y') }
}

/** `after`, with the edges that differ from `before` snapped, and at least a step between them and the others. */
export function snappedEdges(before: Rect, after: Rect, snapping: Snapping): Rect {
  function along(axis: keyof Point): [start: number, length: number] {
    const side = AXES[axis]
    const snapped = (edge: number): number => edge + pullOn([edge], axis, after, snapping)
    let [start, end] = [after[axis], after[axis] + after[side]]
    if (start !== before[axis]) start = Math.min(snapped(start), end - snapping.step[side])
    else if (after[side] !== before[side]) end = Math.max(snapped(end), start + snapping.step[side])
    return [start, end - start]
  }
  const [[x, width], [y, height]] = [along('x'), along('y')]
  return { x, y, width, height }
}

/** How far these edges of an area move together. The first goes by the step. */
function pullOn(edges: [number, ...number[]], axis: keyof Point, area: Rect, snapping: Snapping): number {
  const { step, areas, distance } = snapping
  const pulls = areas
    .filter((other) => intersection(inflated(area, distance), other))
    .flatMap((other) => [other[axis], other[axis] + other[AXES[axis]]])
    .flatMap((target) => edges.map((edge) => target - edge))
    .filter((pull) => Math.abs(pull) <= distance)
  const length = step[AXES[axis]]
  return minBy(pulls, Math.abs) ?? Math.round(edges[0] / length) * length - edges[0]
}

/** An area of the same size that touches it on one side. `way` has an `x` or a `y` of 1 or -1. */
export function areaBeside(area: Rect, way: Point): Rect {
  return { ...area, x: area.x + way.x * area.width, y: area.y + way.y * area.height }
}

export function isFree(area: Rect, rooms: Room[]): boolean {
  return !rooms.some((room) => intersection(area, areaOfRoom(room)))
}

/** The area, pushed one way until it is clear of the rooms. */
export function freeArea(wanted: Rect, way: Point, rooms: Room[]): Rect {
  const blocking = rooms.map(areaOfRoom).find((other) => intersection(wanted, other))
  if (!blocking) return wanted
  const past = (axis: keyof Point): number =>
    way[axis] === 0 ? wanted[axis] : blocking[axis] + (way[axis] > 0 ? blocking[AXES[axis]] : -wanted[AXES[axis]])
  return freeArea({ ...wanted, x: past('x'), y: past('y') }, way, rooms)
}

export function nearestRoom<Of extends Room>(rooms: Of[], point: Point): Of | undefined {
  return minBy(rooms, (room) => gapBetween(areaOfRoom(room), { ...point, width: 0, height: 0 }))
}

/** The room that an arrow key leads to: the nearest beyond that side and, of several that touch, the most in line. */
export function roomToward(rooms: Room[], from: Room, way: Point): Room | undefined {
  const area = areaOfRoom(from)
  const axis = way.x === 0 ? 'y' : 'x'
  const offsetOf = (room: Room): Point => minus(centerOf(areaOfRoom(room)), centerOf(area))
  const beyond = rooms.filter((room) => offsetOf(room)[axis] * way[axis] > area[AXES[axis]] / 2)
  return minBy(
    beyond,
    (room) => 2 * gapBetween(area, areaOfRoom(room)) + Math.abs(offsetOf(room)[axis === 'x' ? 'y' : 'x']),
  )
}
