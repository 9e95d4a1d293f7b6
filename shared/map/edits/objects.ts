import { idsOf } from '../../base/collections'
import { minus, plus, type Point } from '../../base/geometry'
import { patched } from '../../base/patching'
import { NO_TYPES } from '../../types/model'
import { byDepth } from '../drawing/blits'
import { groundLayers, placedLayers, type PlacedLayer } from '../drawing/placedLayers'
import { mapLayers } from '../layers'
import type { GameMap, LayerId, MapObject, ObjectId, ObjectLayer } from '../model'
import { shiftWithPoints } from './entities'

// Like painting, these leave a locked layer as it is.

export function addObjects(map: GameMap, layer: LayerId, added: MapObject[]): GameMap {
  return editObjectLists(map, ({ id, objects }) => (id === layer ? [...objects, ...added] : objects))
}

export function removeObjects(map: GameMap, ids: ObjectId[]): GameMap {
  const chosen = new Set(ids)
  return editObjectLists(map, ({ objects }) => objects.filter(({ id }) => !chosen.has(id)))
}

export function updateObjects(map: GameMap, ids: ObjectId[], change: (object: MapObject) => MapObject): GameMap {
  const chosen = new Set(ids)
  return editObjectLists(map, ({ objects }) => objects.map((each) => (chosen.has(each.id) ? change(each) : each)))
}

export function setObjects(map: GameMap, ids: ObjectId[], settings: Partial<Omit<MapObject, 'id'>>): GameMap {
  return updateObjects(map, ids, (object) => patched(object, settings))
}

export function moveObjects(map: GameMap, ids: ObjectId[], by: Point, types = NO_TYPES): GameMap {
  return updateObjects(map, ids, (object) => shiftWithPoints(object, by, types))
}

export type Restacking = 'front' | 'back' | 'forward' | 'backward'

/**
 * To either end of their layer, or past the nearest object that `overlaps` them.
 * A layer that was drawn by y is drawn in the order of its list from then on, or the change would not show.
 */
export function reorderObjects(
  map: GameMap,
  ids: ObjectId[],
  to: Restacking,
  overlaps: (a: MapObject, b: MapObject) => boolean = () => true,
): GameMap {
  const chosen = new Set(ids)
  const facing = (objects: MapObject[]): MapObject[] => (to.startsWith('back') ? objects.toReversed() : objects)

  function advance(objects: MapObject[]): MapObject[] {
    const moved = objects.filter(({ id }) => chosen.has(id))
    const first = objects.findIndex(({ id }) => chosen.has(id))
    const isPassed = (other: MapObject, index: number): boolean =>
      index > first && !chosen.has(other.id) && moved.some((each) => overlaps(each, other))
    const end = to === 'front' || to === 'back' ? objects.length : objects.findIndex(isPassed) + 1
    const rank = ({ id }: MapObject): number => Number(chosen.has(id))
    return [...objects.slice(0, end).sort((a, b) => rank(a) - rank(b)), ...objects.slice(end)]
  }

  return editOpenLayers(map, (layer) => {
    const drawn = layer.drawOrder === 'topdown' ? layer.objects.toSorted(byDepth(map)) : layer.objects
    const objects = facing(advance(facing(drawn)))
    return objects.every((each, at) => each === drawn[at]) ? layer : { ...layer, drawOrder: 'index', objects }
  })
}

/** They stay where they are in the world. */
export function moveObjectsToLayer(map: GameMap, ids: ObjectId[], target: LayerId): GameMap {
  const to = groundLayers(map).find(({ layer, locked }) => layer.id === target && layer.kind === 'objects' && !locked)
  if (!to) return map
  const moved = objectsWithLayers(map, ids)
    .filter(({ layer, locked }) => layer !== target && !locked)
    .map(({ object, offset }) => ({ ...object, ...minus(plus(object, offset), to.offset) }))
  return addObjects(removeObjects(map, idsOf(moved)), target, moved)
}

type ObjectOnLayer = Pick<PlacedLayer, 'offset' | 'locked'> & { object: MapObject; layer: LayerId }

/** The offsets are on the ground. */
export function objectsWithLayers(map: GameMap, ids: ObjectId[]): ObjectOnLayer[] {
  const chosen = new Set(ids)
  return groundLayers(map).flatMap(({ layer, offset, locked }) => {
    const objects = layer.kind === 'objects' ? layer.objects.filter(({ id }) => chosen.has(id)) : []
    return objects.map((object) => ({ object, layer: layer.id, offset, locked }))
  })
}

export function setSpawn(map: GameMap, spawn: Point | undefined): GameMap {
  return spawn?.x === map.spawn?.x && spawn?.y === map.spawn?.y ? map : { ...map, spawn }
}

function editObjectLists(map: GameMap, edit: (layer: ObjectLayer) => MapObject[]): GameMap {
  return editOpenLayers(map, (layer) => {
    const objects = edit(layer)
    const isSame = objects.length === layer.objects.length && objects.every((each, at) => each === layer.objects[at])
    return isSame ? layer : { ...layer, objects }
  })
}

function editOpenLayers(map: GameMap, edit: (layer: ObjectLayer) => ObjectLayer): GameMap {
  const open = new Set(placedLayers(map).flatMap(({ layer, locked }) => (locked ? [] : layer.id)))
  return mapLayers(map, (layer) => (layer.kind === 'objects' && open.has(layer.id) ? edit(layer) : layer))
}
