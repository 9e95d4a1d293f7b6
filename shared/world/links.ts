// References that lead from one room into another.

import weakMemoize from '@emotion/weak-memoize'
import { centerOf, plus, type Point } from '../base/geometry'
import { listReferences } from '../document/references'
import { objectBox } from '../map/drawing/blits'
import { placement, transformPoint } from '../map/drawing/matrix'
import { placedLayers } from '../map/drawing/placedLayers'
import type { GameMap, ObjectId } from '../map/model'
import { visitMapReferences } from '../map/references'
import type { Room, World } from './model'
import { extentOf } from './rooms'

/** `at` is the middle of an object, in the world's pixels. */
interface LinkEnd {
  room: Room
  at: Point
}

export interface RoomLink {
  from: LinkEnd
  to: LinkEnd
}

/** Of a resolved world. One that a map or a layer holds starts in the middle of its room. */
export const linksIn = weakMemoize((world: World): RoomLink[] => {
  const byFile = new Map(world.rooms.map((room) => [room.file, room]))
  return world.rooms.flatMap((room) =>
    (room.map ? referencesOut(room.map) : []).flatMap(({ to: id, room: file = '', place }) => {
      const [from, to] = [endIn(room, place?.object), endIn(byFile.get(file), id)]
      return from && to ? { from, to } : []
    }),
  )
})

const referencesOut = weakMemoize((map: GameMap) =>
  listReferences({ ...map, tilesets: [] }, visitMapReferences).filter(({ room }) => room !== undefined),
)

function endIn(room: Room | undefined, object: ObjectId | undefined): LinkEnd | undefined {
  const middle = room?.map && (object === undefined ? centerOf(extentOf(room.map)) : middlesIn(room.map).get(object))
  return middle && { room, at: plus(room, middle) }
}

const middlesIn = weakMemoize((map: GameMap): Map<ObjectId, Point> => {
  const middles = new Map<ObjectId, Point>()
  for (const { layer, offset } of placedLayers(map)) {
    for (const object of layer.kind === 'objects' ? layer.objects : []) {
      const turned = placement(plus(object, offset), object.rotation)
      middles.set(object.id, transformPoint(turned, centerOf(objectBox(map, object))))
    }
  }
  return middles
})
