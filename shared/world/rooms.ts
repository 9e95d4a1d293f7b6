// Where rooms lie, and which of them touch.

import weakMemoize from '@emotion/weak-memoize'
import { inflated, intersection, minus, type Rect } from '../base/geometry'
import { stemOf } from '../base/names'
import { mapKeeping, patched } from '../base/patching'
import type { ContentAt } from '../document/gate'
import { pixelBounds } from '../map/gridGeometry'
import { allLayers } from '../map/layers'
import type { GameMap, Neighbour } from '../map/model'
import type { LoadedRoom, Room, World } from './model'

export function nameOfRoom({ file }: Room): string {
  return stemOf(file)
}

export function isLoaded(room: Room): room is LoadedRoom {
  return room.map !== undefined
}

export function depthOf({ depth = 0 }: Room): number {
  return depth
}

export function startOf({ rooms, start }: World): Room | undefined {
  return rooms.find(({ id }) => id === start) ?? rooms[0]
}

/** What a map covers as a room, in its own pixels. */
export const extentOf = weakMemoize((map: GameMap): Rect => ({ ...pixelBounds(map), ...map.clip }))

/** Stands for a room whose map has not been read, or cannot be. */
const UNKNOWN_SIZE = { width: 128, height: 128 }

/** In the world's pixels. */
export const areaOfRoom = weakMemoize((room: Room): Rect =>
  room.map ? placedExtent(room, room.map) : { x: room.x, y: room.y, ...UNKNOWN_SIZE },
)

function placedExtent(room: Room, map: GameMap): Rect {
  const { x, y, width, height } = extentOf(map)
  return { x: room.x + x, y: room.y + y, width, height }
}

/** The world with each room's map as `contentAt` gives it. The very same world when it holds those already. */
export function withMaps(world: World, contentAt: ContentAt): World {
  const rooms = mapKeeping(world.rooms, (room) => patched(room, { map: mapIn(contentAt(room.file)) }))
  return patched(world, { rooms })
}

/** Whether what it draws depends on the rooms around it. */
export const seesNeighbours = weakMemoize(
  (map: GameMap): boolean => map.world !== undefined && allLayers(map).some(({ kind }) => kind === 'rules'),
)

/**
 * The map of `file`, with the rooms of its world that touch it at a side or a corner. The window, exports and thumbnails
 * differ only in where `contentAt` reads from. The very same map when it has those neighbours already.
 */
export function withNeighbours(map: GameMap, file: string | null, contentAt: ContentAt): GameMap {
  const world = map.world !== undefined && seesNeighbours(map) ? contentAt(map.world) : undefined
  const placed = world?.kind === 'world' ? placedRooms(contentAt)(world as World) : []
  const own = placed.find(({ room }) => room.file === file)
  const neighbours = own ? neighboursOf(own, placed) : []
  if (areSame(neighbours, map.neighbours ?? [])) return map
  return { ...map, neighbours: neighbours.length > 0 ? neighbours : undefined }
}

interface PlacedRoom {
  room: Room
  map: GameMap
  area: Rect
}

/** Worked out once for all of a world's rooms, so one `contentAt` must go on giving the same. */
const placedRooms = weakMemoize((contentAt: ContentAt) =>
  weakMemoize(({ rooms }: World): PlacedRoom[] =>
    rooms.flatMap((room) => {
      const map = mapIn(contentAt(room.file))
      return map ? { room, map, area: placedExtent(room, map) } : []
    }),
  ),
)

function neighboursOf(own: PlacedRoom, placed: PlacedRoom[]): Neighbour[] {
  const around = inflated(own.area, 1)
  return placed
    .filter(({ room, area }) => intersection(around, area) && room !== own.room && depthOf(room) === depthOf(own.room))
    .map(({ room, map }) => ({ map, offset: minus(room, own.room) }))
}

function areSame(one: Neighbour[], other: Neighbour[]): boolean {
  const isAt = ({ map, offset }: Neighbour, at: number): boolean =>
    map === other[at]?.map && offset.x === other[at].offset.x && offset.y === other[at].offset.y
  return one.length === other.length && one.every(isAt)
}

function mapIn(content: ReturnType<ContentAt>): GameMap | undefined {
  return content?.kind === 'map' ? (content as GameMap) : undefined
}
