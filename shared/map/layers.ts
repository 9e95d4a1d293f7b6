import { mapKeeping, patched } from '../base/patching'
import type { GameMap, GroupLayer, Layer, LayerId, MapObject, ObjectId, ObjectLayer } from './model'

/** Every layer, bottom first, each group before what it holds. */
export function allLayers({ layers }: { layers: Layer[] }): Layer[] {
  return layers.flatMap((layer) => (layer.kind === 'group' ? [layer, ...allLayers(layer)] : [layer]))
}

export function findLayer(map: GameMap, id: LayerId): Layer | undefined {
  return allLayers(map).find((layer) => layer.id === id)
}

/** Undefined for a layer at the top of the tree. */
export function parentOf(map: GameMap, id: LayerId): GroupLayer | undefined {
  return allLayers(map)
    .filter((layer) => layer.kind === 'group')
    .find(({ layers }) => layers.some((layer) => layer.id === id))
}

export function allObjects(map: { layers: Layer[] }): MapObject[] {
  return allLayers(map).flatMap((layer) => (layer.kind === 'objects' ? layer.objects : []))
}

export function findObject(map: GameMap, id: ObjectId): { layer: ObjectLayer; object: MapObject } | undefined {
  for (const layer of allLayers(map)) {
    if (layer.kind !== 'objects') continue
    const object = layer.objects.find((each) => each.id === id)
    if (object) return { layer, object }
  }
  return undefined
}

/** Passes every layer through `change`, a group after what it holds. What does not change keeps its identity. */
export function mapLayers<Parent extends { layers: Layer[] }>(parent: Parent, change: (layer: Layer) => Layer): Parent {
  const layers = mapKeeping(parent.layers, (layer) => change(layer.kind === 'group' ? mapLayers(layer, change) : layer))
  return layers === parent.layers ? parent : { ...parent, layers }
}

/** Those of locked layers too, so it is for what follows from other documents, and not for the user's edits. */
export function mapObjects(map: GameMap, change: (object: MapObject) => MapObject): GameMap {
  return mapLayers(map, (layer) =>
    layer.kind === 'objects' ? patched(layer, { objects: mapKeeping(layer.objects, change) }) : layer,
  )
}
