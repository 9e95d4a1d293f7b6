// Making and setting up rule layers, and the values that they are painted with.

import { uniqBy } from 'es-toolkit'
import { namesOf } from '../../base/collections'
import { intersection } from '../../base/geometry'
import { newId } from '../../base/ids'
import { findNamed, uniqueName } from '../../base/names'
import { changeById, patched } from '../../base/patching'
import { t } from '../../messages/translate'
import { EMPTY } from '../cell'
import { cellAt, chunkRect, GridWriter, mapCells } from '../cellGrid'
import { chunkKeysOf } from '../chunks'
import { createCollection, createRuleLayer } from '../create'
import type { GridGeometry } from '../gridGeometry'
import { findLayer, mapLayers } from '../layers'
import type { GameMap, LayerId, TilesetId } from '../model'
import { boundsOfLayer, geometryOfLayer, ruleLayersOf, ruleSetOf, sourceOf, tilesetOfLayer } from '../ruleLayers'
import type { CellValue, NewValue, Pin, RuleLayer, RuleSet } from '../ruleModel'
import { addLayer, type LayerPlace } from './layers'
import { addRuleSet, numbered, updateRuleSet } from './ruleSets'
import { addTileset, updateTileset } from './tilesets'
import { inReadingOrder, withValues } from './values'

const GROUND_COLOR = '#8a93a8'

/** It takes the first rule set of `tileset` that has values, or else a new one with blocked ground. */
export function addRuleLayer(
  original: GameMap,
  parts: Pick<RuleLayer, 'id' | 'name'>,
  tileset?: TilesetId,
  place?: LayerPlace,
): GameMap {
  const present = original.tilesets.find(({ id, shared }) => id === tileset && !shared?.isMissing)
  const map = present ? original : addTileset(original, createCollection(t('values.values')))
  const use = present ?? map.tilesets.at(-1)
  if (!use) return original
  const ruleSet = use.tileset.ruleSets?.find(({ values }) => values.length > 0)?.id
  const added = addLayer(map, createRuleLayer({ ...parts, tileset: use.id, ruleSet }), place)
  if (ruleSet !== undefined) return added
  return addValue(added, parts.id, { id: newId(), name: t('values.ground'), color: GROUND_COLOR, collision: 'blocked' })
}

/** Gives a layer an empty rule set of its own, named after it. */
export function startRuleSet(map: GameMap, id: LayerId, tileset: TilesetId): GameMap {
  const [name = '', setId] = [findLayer(map, id)?.name, newId()]
  const started = updateTileset(map, tileset, (own) =>
    addRuleSet(own, { id: setId, name: uniqueName(name, namesOf(own.ruleSets ?? [])), values: [], groups: [] }),
  )
  return started === map ? map : updateRuleLayer(started, id, (layer) => ({ ...layer, tileset, ruleSet: setId }))
}

/** What is painted takes the other set's values, since each set has numbers of its own. */
export function setRuleSet(map: GameMap, id: LayerId, choice: Pick<RuleLayer, 'tileset' | 'ruleSet'>): GameMap {
  return updateRuleLayer(map, id, (layer) => {
    const next = patched(layer, choice)
    const numbers = matchValues(ruleSetOf(map, layer)?.values ?? [], ruleSetOf(map, next)?.values ?? [])
    return patched(next, { values: mapCells(layer.values, (number) => numbers.get(number) ?? number) })
  })
}

/** Pairs the numbers of values that have one number, then of those that have one name, and then of the rest in order. */
function matchValues(from: CellValue[], to: CellValue[]): Map<number, number> {
  const numbers = new Map<number, number>()
  let free = to
  function pair(find: (value: CellValue) => CellValue | undefined): void {
    for (const value of from) {
      const match = !numbers.has(value.number) && find(value)
      if (!match) continue
      numbers.set(value.number, match.number)
      free = free.filter((each) => each !== match)
    }
  }
  pair(({ number }) => free.find((each) => each.number === number))
  pair(({ name }) => findNamed(free, name))
  pair(() => free[0])
  return numbers
}

export function addValue(original: GameMap, id: LayerId, value: NewValue): GameMap {
  const bare = paintedLayer(original, id)
  if (!bare) return original
  const map = ruleSetOf(original, bare) ? original : startRuleSet(original, bare.id, bare.tileset)
  return updateValues(map, id, (set) => ({ ...set, values: [...set.values, numbered(value, set.values)] }))
}

export function setValue(map: GameMap, id: LayerId, valueId: string, settings: Partial<NewValue>): GameMap {
  return updateValues(map, id, (set) =>
    patched(set, { values: changeById(set.values, valueId, (value) => patched(value, settings)) }),
  )
}

/** It is rubbed out of this map, locked layers included. Other maps keep its number. */
export function removeValue(map: GameMap, id: LayerId, valueId: string): GameMap {
  const number = valuesOf(map, id).find((value) => value.id === valueId)?.number
  if (number === undefined) return map
  const rubbed = (cell: number): number => (cell === number ? EMPTY : cell)
  const cleared = paintedAlike(map, id).reduce(
    (rest, layer) => withValues(rest, layer, mapCells(layer.values, rubbed)),
    map,
  )
  return updateValues(cleared, id, (set) => ({ ...set, values: set.values.filter((value) => value.id !== valueId) }))
}

/** What can be painted on a layer. */
export function valuesOf(map: GameMap, id: LayerId): CellValue[] {
  const layer = paintedLayer(map, id)
  return (layer && ruleSetOf(map, layer)?.values) ?? []
}

/** The map with whichever of these values the layer lacked, and their numbers there. They are known by id, or by name. */
export function adoptValues(target: GameMap, id: LayerId, values: CellValue[]): [GameMap, Map<number, number>] {
  let map = target
  const numbers = new Map<number, number>()
  for (const { number, ...value } of values) {
    const find = (): CellValue | undefined =>
      valuesOf(map, id).find((own) => own.id === value.id) ?? valuesOf(map, id).find(({ name }) => name === value.name)
    if (!find()) map = addValue(map, id, value)
    numbers.set(number, find()?.number ?? EMPTY)
  }
  return [map, numbers]
}

/** The layers whose values this one could draw. None while others draw its own: a source is never a reader. */
export function possibleSources(map: GameMap, id: LayerId): RuleLayer[] {
  const layers = ruleLayersOf(map)
  if (layers.some(({ source }) => source === id)) return []
  return layers.filter((layer) => layer.id !== id && layer.source === undefined)
}

/** Its own values are kept, for when it has no source again. */
export function setSource(map: GameMap, id: LayerId, source: LayerId | undefined): GameMap {
  if (source !== undefined && !possibleSources(map, id).some((layer) => layer.id === source)) return map
  return followGrids(
    map,
    updateRuleLayer(map, id, (layer) => patched(layer, { source })),
  )
}

/** What is painted stays where it is: each new cell takes the value under its middle. */
export function setCellSize(map: GameMap, id: LayerId, side: number | undefined): GameMap {
  const cellSize = side === map.tileWidth && side === map.tileHeight ? undefined : side
  const resized = updateRuleLayer(map, id, (layer) => {
    const next = patched(layer, { cellSize })
    if (next === layer) return layer
    const [from, to, writer] = [geometryOfLayer(map, layer), geometryOfLayer(map, next), new GridWriter()]
    const areas = chunkKeysOf(layer.values).map((key) => to.cellsIn(from.boundsOf(chunkRect(key))))
    for (const area of areas.flatMap((each) => intersection(each, boundsOfLayer(map, next)) ?? [])) {
      for (let y = area.y; y < area.y + area.height; y++) {
        for (let x = area.x; x < area.x + area.width; x++) {
          const old = from.cellAt(to.toPixels({ x: x + 0.5, y: y + 0.5 }))
          writer.set(x, y, cellAt(layer.values, old.x, old.y))
        }
      }
    }
    return { ...next, values: writer.finish() }
  })
  return followGrids(map, resized)
}

/**
 * Where a layer's grid has changed, each pin goes to the cell that now has its corner. One layer hides another cell by cell,
 * so it stops when their grids part.
 */
function followGrids(before: GameMap, after: GameMap): GameMap {
  const gridsOf = (id: LayerId): [GridGeometry, GridGeometry] => [
    geometryOfLayer(before, paintedLayer(before, id)),
    geometryOfLayer(after, paintedLayer(after, id)),
  ]
  return mapLayers(after, (original) => {
    if (original.kind !== 'rules') return original
    const [[from, to], [coverFrom, coverTo]] = [gridsOf(original.id), gridsOf(original.hiddenBy ?? original.id)]
    const layer = from === coverFrom && to !== coverTo ? { ...original, hiddenBy: undefined } : original
    if (from === to || !layer.pins) return layer
    const moved = layer.pins.map((pin): Pin => ({ ...pin, ...to.cellAt(from.toPixels(pin)) }))
    return { ...layer, pins: inReadingOrder(uniqBy(moved, ({ x, y }) => `${x},${y}`)) }
  })
}

function paintedLayer(map: GameMap, id: LayerId): RuleLayer | undefined {
  const layer = findLayer(map, id)
  return layer?.kind === 'rules' ? sourceOf(map, layer) : undefined
}

/** The layers whose cells hold the same rule set's numbers as this one's. */
function paintedAlike(map: GameMap, id: LayerId): RuleLayer[] {
  const own = paintedLayer(map, id)
  return ruleLayersOf(map).filter(({ tileset, ruleSet }) => tileset === own?.tileset && ruleSet === own.ruleSet)
}

function updateRuleLayer(map: GameMap, id: LayerId, edit: (layer: RuleLayer) => RuleLayer): GameMap {
  return mapLayers(map, (layer) => (layer.id === id && layer.kind === 'rules' ? edit(layer) : layer))
}

function updateValues(map: GameMap, id: LayerId, edit: (set: RuleSet) => RuleSet): GameMap {
  const layer = paintedLayer(map, id)
  const [use, set] = layer ? [tilesetOfLayer(map, layer), ruleSetOf(map, layer)] : []
  if (!use || !set) return map
  return updateTileset(map, use.id, (tileset) => updateRuleSet(tileset, set.id, edit))
}
