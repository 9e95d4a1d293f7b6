import type { Point } from '../../base/geometry'
import { mapKeeping, patched } from '../../base/patching'
import { placedLayers, type PlacedLayer } from '../drawing/placedLayers'
import { mapLayers } from '../layers'
import type { GameMap, LayerId, MapObject, ObjectId } from '../model'
import { shiftObject } from './objectGeometry'

// Like painting, these leave a locked layer as it is.

export function addObjects(map: GameMap, layer: LayerId, added: MapObject[]): GameMap {
  return editObjectLists(map, (objects, placed) =>
    placed.layer.id === layer && added.length > 0 ? [...objects, ...added] : objects,
  )
}

export function removeObjects(map: GameMap, ids: ObjectId[]): GameMap {
  const chosen = new Set(ids)
  return editObjectLists(map, (objects) => objects.filter(({ id }) => !chosen.has(id)))
}

export function updateObjects(map: GameMap, ids: ObjectId[], change: (object: MapObject) => MapObject): GameMap {
  const chosen = new Set(ids)
  return editObjectLists(map, (objects) => mapKeeping(objects, (each) => (chosen.has(each.id) ? change(each) : each)))
}

export function setObjects(map: GameMap, ids: ObjectId[], settings: Partial<Omit<MapObject, 'id'>>): GameMap {
  return updateObjects(map, ids, (object) => patched(object, settings))
}

export function moveObjects(map: GameMap, ids: ObjectId[], by: Point): GameMap {
  return updateObjects(map, ids, (object) => shiftObject(object, by))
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

  const open = new Set(placedLayers(map).flatMap(({ layer, locked }) => (locked ? [] : layer.id)))
  return mapLayers(map, (layer) => {
    if (layer.kind !== 'objects' || !open.has(layer.id)) return layer
    const drawn = layer.drawOrder === 'topdown' ? layer.objects.toSorted((a, b) => a.y - b.y) : layer.objects
    const objects = facing(advance(facing(drawn)))
    return objects.every((each, at) => each === drawn[at]) ? layer : { ...layer, drawOrder: 'index', objects }
  })
}

/** They stay where they are in the world. */
export function moveObjectsToLayer(map: GameMap, ids: ObjectId[], target: LayerId): GameMap {
  const open = placedLayers(map).filter(({ layer, locked }) => layer.kind === 'objects' && !locked)
  const to = open.find(({ layer }) => layer.id === target)?.offset
  if (!to) return map
  const moved = open.flatMap(({ layer, offset }) =>
    (layer.kind === 'objects' && layer.id !== target ? layer.objects : [])
      .filter(({ id }) => ids.includes(id))
      .map((object) => ({ ...object, x: object.x + offset.x - to.x, y: object.y + offset.y - to.y })),
  )
  return addObjects(
    removeObjects(
      map,
      moved.map(({ id }) => id),
    ),
    target,
    moved,
  )
}

export function setSpawn(map: GameMap, spawn: Point | undefined): GameMap {
  return spawn?.x === map.spawn?.x && spawn?.y === map.spawn?.y ? map : { ...map, spawn }
}

function editObjectLists(map: GameMap, edit: (objects: MapObject[], placed: PlacedLayer) => MapObject[]): GameMap {
  const open = new Map(placedLayers(map).flatMap((placed) => (placed.locked ? [] : [[placed.layer.id, placed]])))
  return mapLayers(map, (layer) => {
    const placed = open.get(layer.id)
    if (layer.kind !== 'objects' || !placed) return layer
    const objects = edit(layer.objects, placed)
    const isSame = objects.length === layer.objects.length && objects.every((each, at) => each === layer.objects[at])
    return isSame ? layer : { ...layer, objects }
  })
}
