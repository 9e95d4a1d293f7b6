// References that lead from one room into another.

import weakMemoize from '@emotion/weak-memoize'
import { centerOf, plus, type Point } from '../base/geometry'
import { listReferences } from '../document/references'
import { objectBox } from '../map/drawing/blits'
import { transformPoint } from '../map/drawing/matrix'
import { objectTransform } from '../map/drawing/objectSpace'
import { placedLayers } from '../map/drawing/placedLayers'
import type { GameMap, MapObject, ObjectId } from '../map/model'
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

function endIn(room: Room | undefined, id: ObjectId | undefined): LinkEnd | undefined {
  const middle = room?.map && (id === undefined ? centerOf(extentOf(room.map)) : locatedIn(room.map).get(id)?.middle)
  return middle && { room, at: plus(room, middle) }
}

/** By their ids, a map's objects, each with its middle in the map's pixels. */
export const locatedIn = weakMemoize((map: GameMap) => {
  const located = new Map<ObjectId, { object: MapObject; middle: Point }>()
  for (const { layer, offset } of placedLayers(map)) {
    for (const object of layer.kind === 'objects' ? layer.objects : []) {
      const middle = transformPoint(objectTransform(map, object), centerOf(objectBox(map, object)))
      located.set(object.id, { object, middle: plus(middle, offset) })
    }
  }
  return located
})
