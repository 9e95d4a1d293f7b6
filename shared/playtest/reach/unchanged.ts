// Which edits leave play as it was, so that the prover need not hear of them.

import weakMemoize from '@emotion/weak-memoize'
import { isEqual, omit } from 'es-toolkit'
import { intersection, type Rect } from '../../base/geometry'
import { chunkRect } from '../../map/cellGrid'
import { changedChunks, EMPTY_GRID } from '../../map/chunks'
import { resolveCollision, spread, type ResolvedCollision } from '../../map/compile/collision'
import { placedLayers } from '../../map/drawing/placedLayers'
import { gridOfMap } from '../../map/gridGeometry'
import type { GameMap } from '../../map/model'
import { behaviorOf } from '../../runtime/rooms'
import { actorsOf } from '../actors'
import { playedObjects, type Playable, type PlayableRoom } from '../playable'

/** This runs during a stroke, so a wider change is taken to matter. */
const MOST_CHUNKS_COMPARED = 32

/** `after`, with the map from `before` for each room that plays as it did. It is `before` itself if they all do. */
export function keepingUnchanged(before: Playable | undefined, after: Playable): Playable {
  if (!before) return after
  const targets = new Set(actorsOf(after).flatMap(({ behavior }) => (behavior.kind === 'door' ? behavior.to : [])))
  function kept(room: PlayableRoom): PlayableRoom {
    const old = before?.find(({ name }) => name === room.name)
    if (!old || !playsAlike(old.map, room.map, targets)) return room
    return isEqual(omit(old, ['map']), omit(room, ['map'])) ? old : { ...room, map: old.map }
  }
  const [first, ...others] = after
  const rooms: Playable = [kept(first), ...others.map(kept)]
  return rooms.length === before.length && rooms.every((room, index) => room === before[index]) ? before : rooms
}

function playsAlike(before: GameMap, after: GameMap, targets: Set<unknown>): boolean {
  const partsOf = (map: GameMap): unknown[] => [
    gridOfMap(map),
    [map.bounds, map.clip, map.spawn, map.body],
    playedObjects(map)
      .filter((object) => behaviorOf(object) ?? targets.has(object.id))
      .map((object) => omit(object, ['properties', 'visible'])),
  ]
  return before === after || (isEqual(partsOf(before), partsOf(after)) && collidesAlike(before)(after))
}

const collidesAlike = weakMemoize((before: GameMap) =>
  weakMemoize((after: GameMap): boolean => {
    const [old, now] = [resolveCollision(before), resolveCollision(after)]
    const areas = isEqual(collisionSettingsOf(before), collisionSettingsOf(after))
      ? now.grids
          .flatMap((grid, index) => changedChunks(old.grids[index] ?? EMPTY_GRID, grid))
          .map(([key]) => spread(key, now.extent))
      : Array.from(new Set([...old.chunkKeys(), ...now.chunkKeys()]), chunkRect)
    return (
      areas.length <= MOST_CHUNKS_COMPARED && areas.every((area) => agreeIn(intersection(area, after.bounds), old, now))
    )
  }),
)

/** All that decides what the cells of its layers mean. */
function collisionSettingsOf(map: GameMap): unknown[] {
  const layers = placedLayers(map).flatMap(({ layer, offset }): unknown[] => {
    if (layer.kind === 'tiles') return layer.collides ? [[layer.id, offset, layer.actsAs]] : []
    return layer.kind === 'rules' ? [[offset, omit(layer, ['values', 'pins', 'name', 'visible', 'locked'])]] : []
  })
  return [map.tilesets, layers]
}

function agreeIn(area: Rect | null, one: ResolvedCollision, other: ResolvedCollision): boolean {
  if (!area) return true
  for (let y = area.y; y < area.y + area.height; y++)
    for (let x = area.x; x < area.x + area.width; x++) if (one.at(x, y) !== other.at(x, y)) return false
  return true
}
