import type { Point } from '../../geometry'
import { placedLayers, type PlacedLayer } from '../drawing/placedLayers'
import { mapKeeping, mapLayers } from '../layers'
import { patched } from '../links'
import type { GameMap, LayerId, MapObject, ObjectId } from '../model'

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
  return updateObjects(map, ids, (object) => patched(object, { x: object.x + by.x, y: object.y + by.y }))
}

/** To either end of their layer's list, which is the order of drawing when its `drawOrder` is `index`. */
export function reorderObjects(map: GameMap, ids: ObjectId[], to: 'front' | 'back'): GameMap {
  const rank = ({ id }: MapObject): number => Number(ids.includes(id) === (to === 'front'))
  return editObjectLists(map, (objects) => objects.toSorted((a, b) => rank(a) - rank(b)))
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
