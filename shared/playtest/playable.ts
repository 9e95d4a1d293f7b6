// A map or a world, as play and the prover take it.

import weakMemoize from '@emotion/weak-memoize'
import type { Point } from '../base/geometry'
import { resolveCollision } from '../map/compile/collision'
import { compileObject } from '../map/compile/compileParts'
import { groundLayers } from '../map/drawing/placedLayers'
import { gridOfMap } from '../map/gridGeometry'
import type { GameMap } from '../map/model'
import { Playthrough, type ObjectData, type RoomsData, type RoomSource } from '../runtime/index'
import { ROOMS_TAG } from '../world/compile'
import type { RoomId, World } from '../world/model'
import { depthOf, extentOf, isLoaded, nameOfRoom, startOf } from '../world/rooms'
import { cellKindOf } from './collision'

/** `x` and `y` are where its map's origin lies in the world. */
export interface PlayableRoom extends Point {
  /** Its id in its world, which outlasts a rename. Absent for a map of no world. */
  id?: RoomId
  name: string
  depth: number
  /** As it is exported: with the project's body settings, and its objects' behaviours. */
  map: GameMap
}

/** Play begins in the first. */
export type Playable = readonly [PlayableRoom, ...PlayableRoom[]]

export function playableMap(map: GameMap, name = ''): Playable {
  return [{ name, x: 0, y: 0, depth: 0, map }]
}

/** Of a resolved world. Undefined if the room where it begins cannot be read. */
export function playableWorld(world: World): Playable | undefined {
  const start = startOf(world)
  const [first, ...others] = [start, ...world.rooms.filter((room) => room !== start)].map(
    (room) =>
      room &&
      isLoaded(room) && {
        id: room.id,
        name: nameOfRoom(room),
        x: room.x,
        y: room.y,
        depth: depthOf(room),
        map: room.map,
      },
  )
  return first ? [first, ...others.flatMap((room) => room || [])] : undefined
}

export function playthroughOf(playable: Playable): Playthrough {
  return new Playthrough(...sourcesOf(playable))
}

/** What a game would load, but with cells that are looked up as they are needed. */
export function sourcesOf(playable: Playable): [RoomsData, Record<string, RoomSource>] {
  const rooms = playable.map(({ name, x, y, depth, map }) => {
    const { x: left, y: top, width, height } = extentOf(map)
    return { name, file: '', x, y, width, height, left, top, depth }
  })
  const maps = playable.map(({ name, map }) => [name, sourceOf(map, name)] as const)
  return [{ ...ROOMS_TAG, name: '', start: playable[0].name, rooms }, Object.fromEntries(maps)]
}

/** The very ones that `playthroughOf` plays, for `isGone` and `offsetOf`. Hidden ones act too, as they do in a game. */
export const playedObjects = weakMemoize((map: GameMap): ObjectData[] => {
  const context = { map, filePath: ({ value }: { value: string }) => value, gidOf: () => 0 }
  return groundLayers(map).flatMap(({ layer, offset }) =>
    layer.kind === 'objects' ? layer.objects.map((object) => compileObject(object, offset, context)) : [],
  )
})

function sourceOf(map: GameMap, name: string): RoomSource {
  const { x: originColumn, y: originRow, width, height } = map.bounds
  const collision = resolveCollision(map)
  return {
    name,
    ...gridOfMap(map),
    originColumn,
    originRow,
    width,
    height,
    spawn: map.spawn,
    body: map.body,
    layers: [{ type: 'objects', name: '', objects: playedObjects(map) }],
    cellAt: (column, row) => cellKindOf(collision.at(column, row)),
  }
}
