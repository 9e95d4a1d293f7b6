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

/** In the world's pixels. */
export const areaOfRoom = weakMemoize((room: LoadedRoom): Rect => placedExtent(room, room.map))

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
  const rooms = world?.kind === 'world' ? (world as World).rooms : []
  const own = rooms.find((room) => room.file === file)
  const neighbours = own ? neighboursOf(own, map, rooms, contentAt) : []
  if (areSame(neighbours, map.neighbours ?? [])) return map
  return { ...map, neighbours: neighbours.length > 0 ? neighbours : undefined }
}

function neighboursOf(own: Room, map: GameMap, rooms: Room[], contentAt: ContentAt): Neighbour[] {
  const around = inflated(placedExtent(own, map), 1)
  const neighbours: Neighbour[] = []
  for (const room of rooms) {
    const other = room !== own && depthOf(room) === depthOf(own) && mapIn(contentAt(room.file))
    if (other && intersection(around, placedExtent(room, other)))
      neighbours.push({ map: other, offset: minus(room, own) })
  }
  return neighbours
}

function areSame(one: Neighbour[], other: Neighbour[]): boolean {
  const isAt = ({ map, offset }: Neighbour, at: number): boolean =>
    map === other[at]?.map && offset.x === other[at].offset.x && offset.y === other[at].offset.y
  return one.length === other.length && one.every(isAt)
}

function mapIn(content: ReturnType<ContentAt>): GameMap | undefined {
  return content?.kind === 'map' ? (content as GameMap) : undefined
}
