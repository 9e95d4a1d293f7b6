// Painting on a rule layer: its values, and the pins that overrule its rules.

import weakMemoize from '@emotion/weak-memoize'
import { contains, type Point, type Rect } from '../../base/geometry'
import { patched } from '../../base/patching'
import { EMPTY, slotOf } from '../cell'
import { cellAt, CHUNK_CELLS, chunkKey, chunkKeysIn, chunkRect, GridWriter, readCells } from '../cellGrid'
import { changedChunks, chunkIn, EMPTY_GRID, type CellGrid } from '../chunks'
import { mapLayers } from '../layers'
import type { GameMap, LayerId } from '../model'
import { RULE_REACH, type Pin, type PinnedTile, type RuleLayer } from '../ruleModel'
import { regionOfCells } from './regions'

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

/** What a grid of pins holds for one with no tile, and for an imported one. No tileset has their slot. */
export const BARE = 1
export const LOOSE = 2

const gridOfPins = weakMemoize((pins: Pin[]): CellGrid => {
  const writer = new GridWriter()
  for (const { x, y, tiles, loose } of pins) writer.set(x, y, loose ? LOOSE : (tiles.at(-1)?.cell ?? BARE))
  return writer.finish()
})

/** Each pin's top tile, so that pins can be painted like any cells. */
export function pinGrid({ pins }: RuleLayer): CellGrid {
  return pins ? gridOfPins(pins) : EMPTY_GRID
}

/** Takes over what differs from the layer's `pinGrid`. */
export function withPinGrid(map: GameMap, layer: RuleLayer, grid: CellGrid): GameMap {
  const before = pinGrid(layer)
  const [pinned, released]: [Point[], Point[]] = [[], []]
  for (const [key, chunk] of changedChunks(before, grid)) {
    const [{ x, y }, old] = [chunkRect(key), chunkIn(before, key)]
    for (let index = 0; index < CHUNK_CELLS; index++) {
      const cell = chunk?.[index] ?? EMPTY
      const list = cell === EMPTY ? released : pinned
      if (cell !== (old?.[index] ?? EMPTY)) list.push({ x: x + (index & 31), y: y + (index >> 5) })
    }
  }
  return pinCells(pinCells(map, layer.id, released), layer.id, pinned, ({ x, y }) => {
    const cell = cellAt(grid, x, y)
    return slotOf(cell) === 0 ? [] : [{ cell }]
  })
}

/** Gives every cell that was pinned by an import back to the rules. */
export function releaseLoosePins(map: GameMap, id: LayerId): GameMap {
  return mapLayers(map, (layer) =>
    layer.id === id && layer.kind === 'rules' ? keepPins(layer, ({ loose }) => !loose) : layer,
  )
}

/** With no `tiles`, those cells go back to the rules. */
export function pinCells(map: GameMap, id: LayerId, cells: Point[], tilesAt?: (cell: Point) => PinnedTile[]): GameMap {
  return replacePins(map, id, cells, tilesAt ? cells.map(({ x, y }) => ({ x, y, tiles: tilesAt({ x, y }) })) : [])
}

/** Of several in one cell, the last stays. */
export function addPins(map: GameMap, id: LayerId, pins: Pin[]): GameMap {
  return replacePins(map, id, pins, pins)
}

function replacePins(map: GameMap, id: LayerId, cells: Point[], pins: Pin[]): GameMap {
  if (cells.length === 0) return map
  const replaced = regionOfCells(cells)
  const added = new Map(pins.map((pin) => [`${pin.x},${pin.y}`, pin]))
  return mapLayers(map, (layer) => {
    if (layer.id !== id || layer.kind !== 'rules') return layer
    const others = keepPins(layer, ({ x, y }) => !cellAt(replaced, x, y))
    return added.size === 0 ? others : { ...others, pins: inReadingOrder([...(others.pins ?? []), ...added.values()]) }
  })
}

export function inReadingOrder(pins: Pin[]): Pin[] {
  return pins.toSorted((a, b) => a.y - b.y || a.x - b.x)
}

export function cropPins(layer: RuleLayer, area: Rect): RuleLayer {
  return keepPins(layer, (pin) => contains(area, pin))
}

export function keepPins(layer: RuleLayer, holds: (pin: Pin) => boolean): RuleLayer {
  const pins = layer.pins?.filter(holds) ?? []
  return pins.length === (layer.pins?.length ?? 0)
    ? layer
    : patched(layer, { pins: pins.length > 0 ? pins : undefined })
}
