import { idsOf, namesOf } from '../../base/collections'
import { newId } from '../../base/ids'
import { uniqueName } from '../../base/names'
import { patched } from '../../base/patching'
import { chunkCount, EMPTY_GRID } from '../chunks'
import { inherit } from '../drawing/placedLayers'
import { allLayers, allObjects, findLayer, mapLayers, parentOf } from '../layers'
import type { GameMap, GroupLayer, ImageLayer, Layer, LayerId, MapObject, ObjectLayer, TileLayer } from '../model'
import { sourceOf } from '../ruleLayers'
import type { RuleLayer } from '../ruleModel'
import { retargeted } from './targets'

/** A place in the tree: `index` counts from the bottom of a group, or of the map when there is no `parent`. */
export interface LayerPlace {
  parent?: LayerId
  index: number
}

type Settings<Of> = Partial<Omit<Of, 'kind' | 'id' | 'cells' | 'values' | 'objects' | 'layers'>>
export type LayerSettings = Settings<TileLayer> | Settings<RuleLayer> | Settings<ObjectLayer> | Settings<ImageLayer>

/** `wanted`, or `wanted 2` when a layer has that name. */
export function freeLayerName(map: GameMap, wanted: string): string {
  return uniqueName(wanted, namesOf(allLayers(map)))
}

/** Directly above a layer, or above them all. */
export function placeAbove(map: GameMap, id?: LayerId): LayerPlace {
  const parent = id === undefined ? undefined : parentOf(map, id)
  const { layers } = parent ?? map
  const index = layers.findIndex((layer) => layer.id === id)
  return { parent: parent?.id, index: index < 0 ? layers.length : index + 1 }
}

export function addLayer(map: GameMap, layer: Layer, { parent, index }: LayerPlace = placeAbove(map)): GameMap {
  return editSiblings(map, parent, (layers) => layers.toSpliced(index, 0, layer))
}

/** A rule layer that drew its values goes back to its own, and keeps the grid that its pins lie on. */
export function removeLayer(map: GameMap, id: LayerId): GameMap {
  const without = takeOut(map, id)
  const isGone = (other?: LayerId): boolean => other !== undefined && !findLayer(without, other)
  return mapLayers(without, (layer) => {
    if (layer.kind !== 'rules') return layer
    const shown = isGone(layer.hiddenBy) ? { ...layer, hiddenBy: undefined } : layer
    if (!isGone(layer.source)) return shown
    const { cellSize } = chunkCount(layer.values) === 0 ? sourceOf(map, layer) : layer
    return { ...shown, source: undefined, cellSize }
  })
}

/** The same settings, with nothing on it. */
export function emptiedLayer(layer: Layer): Layer {
  if (layer.kind === 'tiles') return { ...layer, cells: EMPTY_GRID }
  if (layer.kind === 'rules') return { ...layer, values: EMPTY_GRID, pins: undefined }
  return layer.kind === 'objects' ? { ...layer, objects: [] } : layer
}

function takeOut(map: GameMap, id: LayerId): GameMap {
  return replaceLayer(map, id, () => [])
}

export function setLayer(map: GameMap, id: LayerId, settings: LayerSettings): GameMap {
  return mapLayers(map, (layer) => (layer.id === id ? patched<Layer>(layer, settings) : layer))
}

/** Shows a layer alone or, when it is alone already, shows them all. */
export function toggleOtherLayers(map: GameMap, id: LayerId): GameMap {
  const holds = (layer: Layer): boolean => allLayers({ layers: [layer] }).some((each) => each.id === id)
  const chosen = findLayer(map, id)
  const inside = new Set(chosen?.kind === 'group' ? idsOf(allLayers(chosen)) : [])
  const isAlone = allLayers(map).every((layer) => inside.has(layer.id) || layer.visible === holds(layer))
  return mapLayers(map, (layer) =>
    inside.has(layer.id) ? layer : patched(layer, { visible: isAlone || holds(layer) }),
  )
}

/** The index counts with the layer already taken out. A group cannot go into itself. */
export function moveLayer(map: GameMap, id: LayerId, to: LayerPlace): GameMap {
  const layer = findLayer(map, id)
  const from = placeAbove(map, id)
  if (!layer || (from.parent === to.parent && from.index - 1 === to.index)) return map
  const without = takeOut(map, id)
  const moved = addLayer(without, layer, to)
  return moved === without ? map : moved
}

/** One step up or down the list as it is shown: into a group that is next to it, and out at a group's end. */
export function stepLayer(map: GameMap, id: LayerId, direction: 'up' | 'down'): GameMap {
  const parent = parentOf(map, id)
  const { layers } = parent ?? map
  const index = layers.findIndex((layer) => layer.id === id) + (direction === 'up' ? 1 : -1)
  const next = layers[index]
  if (next?.kind === 'group') {
    return moveLayer(map, id, { parent: next.id, index: direction === 'up' ? 0 : next.layers.length })
  }
  if (next) return moveLayer(map, id, { parent: parent?.id, index })
  if (!parent) return map
  const above = placeAbove(map, parent.id)
  return moveLayer(map, id, direction === 'up' ? above : { ...above, index: above.index - 1 })
}

/** Puts layers into `group`, which takes the place of the topmost of them. */
export function groupLayers(map: GameMap, ids: LayerId[], group: GroupLayer): GameMap {
  const chosen = (layers: Layer[]): Layer[] =>
    layers.flatMap((layer) => (ids.includes(layer.id) ? layer : layer.kind === 'group' ? chosen(layer.layers) : []))
  const layers = chosen(map.layers)
  const topmost = layers.at(-1)
  if (!topmost) return map
  const others = layers.slice(0, -1).reduce((rest, { id }) => takeOut(rest, id), map)
  return replaceLayer(others, topmost.id, () => [{ ...group, layers }])
}

/** The layers keep where they are drawn, and how. */
export function ungroupLayer(map: GameMap, id: LayerId): GameMap {
  const group = findLayer(map, id)
  if (group?.kind !== 'group') return map
  return replaceLayer(map, id, () => group.layers.map((layer) => ({ ...layer, ...inherit(layer, group) })))
}

/** The copy goes directly above, as `copyId`. In a copied group, rule layers read the copies of what they read. */
export function duplicateLayer(map: GameMap, id: LayerId, copyId: LayerId): GameMap {
  return replaceLayer(map, id, (original) => {
    const ids = new Map(
      allLayers({ layers: [original] }).map((layer) => [layer.id, layer.id === id ? copyId : newId()]),
    )
    const copyOf = (other?: LayerId): LayerId | undefined => ids.get(other ?? '') ?? other
    const objectIds = new Map(allObjects({ layers: [original] }).map((object) => [object.id, newId()]))
    const renewObject = (object: MapObject): MapObject => ({
      ...retargeted(object, (link) => (link.room ? link : { value: objectIds.get(link.value) ?? link.value })),
      id: objectIds.get(object.id) ?? newId(),
      tiledId: undefined,
    })
    function renew(old: Layer): Layer {
      const layer = { ...old, id: ids.get(old.id) ?? newId(), tiledId: undefined }
      if (layer.kind === 'rules')
        return patched(layer, { source: copyOf(layer.source), hiddenBy: copyOf(layer.hiddenBy) })
      if (layer.kind !== 'objects') return layer
      return { ...layer, objects: layer.objects.map(renewObject) }
    }
    const copy = renew(original.kind === 'group' ? mapLayers(original, renew) : original)
    return [original, { ...copy, name: freeLayerName(map, original.name) }]
  })
}

function replaceLayer(map: GameMap, id: LayerId, replace: (layer: Layer) => Layer[]): GameMap {
  if (!findLayer(map, id)) return map
  return editSiblings(map, parentOf(map, id)?.id, (layers) =>
    layers.flatMap((layer) => (layer.id === id ? replace(layer) : layer)),
  )
}

function editSiblings(map: GameMap, parent: LayerId | undefined, edit: (layers: Layer[]) => Layer[]): GameMap {
  if (parent === undefined) return { ...map, layers: edit(map.layers) }
  return mapLayers(map, (layer) =>
    layer.id === parent && layer.kind === 'group' ? { ...layer, layers: edit(layer.layers) } : layer,
  )
}
