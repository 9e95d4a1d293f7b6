// Painting on a rule layer: its values, and the pins that overrule its rules.

import { contains, type Point, type Rect } from '../../base/geometry'
import { patched } from '../../base/patching'
import { cellAt, chunkKey, chunkKeysIn, readCells } from '../cellGrid'
import { changedChunks, type CellGrid } from '../chunks'
import { mapLayers } from '../layers'
import type { GameMap, LayerId } from '../model'
import { RULE_REACH, type Pin, type PinnedTile, type RuleLayer } from '../ruleModel'

/** A pin goes when its own cell is painted over, and a loose one when any that its rules could see is. */
export function withValues(map: GameMap, painted: RuleLayer, values: CellGrid): GameMap {
  const before = painted.values
  if (values === before) return map
  const changed = new Set(changedChunks(before, values).map(([key]) => key))
  function holds({ x, y, loose }: Pin): boolean {
    if (!loose) return !changed.has(chunkKey(x, y)) || cellAt(before, x, y) === cellAt(values, x, y)
    const seen = { x: x - RULE_REACH, y: y - RULE_REACH, width: 2 * RULE_REACH + 1, height: 2 * RULE_REACH + 1 }
    if (!chunkKeysIn(seen).some((key) => changed.has(key))) return true
    const old = readCells(before, seen)
    return readCells(values, seen).every((value, index) => value === old[index])
  }
  return mapLayers(map, (layer) => {
    if (layer.kind !== 'rules' || (layer.id !== painted.id && layer.source !== painted.id)) return layer
    return keepPins(layer.id === painted.id ? { ...layer, values } : layer, holds)
  })
}

/** With no `tiles`, those cells go back to the rules. */
export function pinCells(map: GameMap, id: LayerId, cells: Point[], tilesAt?: (cell: Point) => PinnedTile[]): GameMap {
  const keyOf = ({ x, y }: Point): string => `${x},${y}`
  const places = new Map(cells.map((cell) => [keyOf(cell), cell]))
  return mapLayers(map, (layer) => {
    if (layer.id !== id || layer.kind !== 'rules') return layer
    const others = keepPins(layer, (pin) => !places.has(keyOf(pin)))
    if (!tilesAt || places.size === 0) return others
    const added = Array.from(places.values(), ({ x, y }) => ({ x, y, tiles: tilesAt({ x, y }) }))
    return { ...others, pins: inReadingOrder([...(others.pins ?? []), ...added]) }
  })
}

export function inReadingOrder(pins: Pin[]): Pin[] {
  return pins.toSorted((a, b) => a.y - b.y || a.x - b.x)
}

export function cropPins(layer: RuleLayer, area: Rect): RuleLayer {
  return keepPins(layer, (pin) => contains(area, pin))
}

function keepPins(layer: RuleLayer, holds: (pin: Pin) => boolean): RuleLayer {
  const pins = layer.pins?.filter(holds) ?? []
  return pins.length === layer.pins?.length ? layer : patched(layer, { pins: pins.length > 0 ? pins : undefined })
}
