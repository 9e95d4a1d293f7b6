import { minBy } from 'es-toolkit'
import { contains, minus, plus, type Point, type Rect } from '#shared/base/geometry'
import type { GameMap, MapObject } from '#shared/map/model'
import { roomsOnFloor } from '#shared/world/layout'
import { locatedIn } from '#shared/world/links'
import { depthOf } from '#shared/world/rooms'
import type { WorldPointer } from '../canvas/drag'
import type { Tab } from '../documents/Tab'
import { roomsInView } from './drawRooms'
import { roomOf, worldOf } from './membership'

/** An object of another room. `at` is its middle, in the pixels of the map that it is seen from. */
export interface ObjectAround {
  room: string
  object: MapObject
  at: Point
}

/** In screen pixels. */
const HIT_PIXELS = 12

/** Those of its floor whose middles lie in an area of the map. */
export function objectsAround(tab: Tab<GameMap>, area: Rect): ObjectAround[] {
  const [world, own] = [worldOf(tab), roomOf(tab)]
  if (!world || !own) return []
  return roomsInView(roomsOnFloor(world, depthOf(own)), { ...area, ...plus(area, own) }).flatMap((room) =>
    (room !== own && room.map ? [...locatedIn(room.map).values()] : [])
      .map(({ object, middle }) => ({ room: room.file, object, at: plus(middle, minus(room, own)) }))
      .filter(({ at }) => contains(area, at)),
  )
}

export function objectAroundAt(tab: Tab<GameMap>, { x, y, zoom }: WorldPointer): ObjectAround | undefined {
  const reach = HIT_PIXELS / zoom
  const near = objectsAround(tab, { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach })
  return minBy(near, ({ at }) => Math.hypot(at.x - x, at.y - y))
}
