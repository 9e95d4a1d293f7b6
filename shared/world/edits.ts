// Edits of a resolved world. What they do to a room's map, the store passes on to that document.

import { clamp } from 'es-toolkit'
import { minus, type Point, type Rect, type Size } from '../base/geometry'
import { changeById, mapKeeping, patched } from '../base/patching'
import { EMPTY_GRID } from '../map/chunks'
import { emptiedLayer } from '../map/edits/layers'
import { resizeMap } from '../map/edits/resize'
import { geometryOf, pixelBounds } from '../map/gridGeometry'
import { mapLayers } from '../map/layers'
import { MAX_MAP_SIDE, type GameMap } from '../map/model'
import { WORLD_REACH, type LoadedRoom, type Room, type RoomId, type World } from './model'
import { extentOf } from './rooms'

export const EMPTY_WORLD: World = { kind: 'world', rooms: [] }

/** Puts the map's top left at `corner`, and has it name `worldFile`. */
export function addRoom(
  world: World,
  { map, ...room }: Omit<LoadedRoom, 'x' | 'y'>,
  corner: Point,
  worldFile: string,
): World {
  if (world.rooms.some(({ file }) => file === room.file)) return world
  const added = { ...room, ...withinReach(minus(corner, extentOf(map))), map: { ...map, world: worldFile } }
  // Named, so that it stays the start whichever way a merge orders the rooms.
  return { ...world, start: world.rooms.length === 0 ? room.id : world.start, rooms: [...world.rooms, added] }
}

/** Their maps are left as they are. */
export function removeRooms(world: World, ids: RoomId[]): World {
  const rooms = world.rooms.filter(({ id }) => !ids.includes(id))
  if (rooms.length === world.rooms.length) return world
  return { ...world, rooms, start: rooms.some(({ id }) => id === world.start) ? world.start : rooms[0]?.id }
}

export function moveRooms(world: World, ids: RoomId[], by: Point): World {
  return updateRooms(world, ids, (room) => patched(room, withinReach({ x: room.x + by.x, y: room.y + by.y })))
}

export function setDepth(world: World, ids: RoomId[], depth: number): World {
  return updateRooms(world, ids, (room) => patched(room, { depth: depth || undefined }))
}

/** To the whole cells nearest to an area of the world. What is painted stays where it is, or is cut off. Only an orthogonal room is a box. */
export function resizeRoom(world: World, id: RoomId, area: Rect): World {
  const rooms = changeById(world.rooms, id, (room) => {
    if (!room.map || room.map.orientation) return room
    const [geometry, corner] = [geometryOf(room.map), minus(area, room)]
    const from = geometry.toCells(corner)
    const [shown, cells] = [extentOf(room.map), pixelBounds(room.map)]
    // A clipped room ends within its cells, and an edge that has not moved keeps them all.
    const farEdge = (axis: keyof Point, side: keyof Size): number =>
      corner[axis] + area[side] === shown[axis] + shown[side] ? cells[axis] + cells[side] : corner[axis] + area[side]
    const to = geometry.toCells({ x: farEdge('x', 'width'), y: farEdge('y', 'height') })
    const [x, y] = [Math.round(from.x) + 0, Math.round(from.y) + 0]
    const [width, height] = [clamp(Math.round(to.x) - x, 1, MAX_MAP_SIDE), clamp(Math.round(to.y) - y, 1, MAX_MAP_SIDE)]
    return patched(room, { map: resizeMap(room.map, { x, y, width, height }) })
  })
  return patched(world, { rooms })
}

export function updateMaps(world: World, ids: RoomId[], edit: (map: GameMap) => GameMap): World {
  return updateRooms(world, ids, (room) => patched(room, { map: room.map && edit(room.map) }))
}

/** The same map as a document of its own: it goes wherever its world is exported to. */
export function copyOfRoom(map: GameMap): GameMap {
  return { ...map, exports: undefined, neighbours: undefined }
}

/** An empty map of about that many pixels, with another's layers, tilesets, rules and playtest settings. */
export function blankLike(model: GameMap, size: Size): GameMap {
  const { width, height } = model.orientation ? model.bounds : geometryOf(model).cellsIn({ ...size, x: 0, y: 0 })
  return {
    ...copyOfRoom(mapLayers(model, emptiedLayer)),
    bounds: { x: 0, y: 0, width: Math.min(width, MAX_MAP_SIDE), height: Math.min(height, MAX_MAP_SIDE) },
    collision: EMPTY_GRID,
    clip: undefined,
    spawn: undefined,
    tests: undefined,
    properties: undefined,
  }
}

function updateRooms(world: World, ids: RoomId[], change: (room: Room) => Room): World {
  return patched(world, { rooms: mapKeeping(world.rooms, (room) => (ids.includes(room.id) ? change(room) : room)) })
}

function withinReach({ x, y }: Point): Point {
  // Adding zero turns -0 into 0, which a document should not hold.
  const kept = (value: number): number => clamp(Math.round(value), -WORLD_REACH, WORLD_REACH) + 0
  return { x: kept(x), y: kept(y) }
}
