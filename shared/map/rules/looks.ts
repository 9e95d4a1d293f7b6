// What can be said of a rule layer's picture without running its rules.

import weakMemoize from '@emotion/weak-memoize'
import { memoize } from 'es-toolkit'
import { inflated, plus, type Point, type Rect } from '../../base/geometry'
import { columnOf, EMPTY, makeCell, rowOf, type Cell } from '../cell'
import { chunkCount } from '../chunks'
import { placedBlit, tileExtent } from '../drawing/blits'
import { allLayers } from '../layers'
import type { GameMap, Layer } from '../model'
import { geometryOfLayer, ruleLayersOf, ruleSetOf, sourceOf, tilesetOfLayer } from '../ruleLayers'
import type { CellValue, Pin, Rule, RuleLayer, RuleSet } from '../ruleModel'
import { appliesIn, candidatesOf, rulesOf } from './matcher'
import { gridShiftOf, roomInCell } from './RuleTiles'

const lengthOf = (point: Point | undefined): number => Math.max(Math.abs(point?.x ?? 0), Math.abs(point?.y ?? 0))
const spanOf = (places: number[]): number => Math.max(...places) - Math.min(...places)

const farthestPinned = weakMemoize((pins: Pin[]) =>
  pins.flatMap(({ tiles }) => tiles).reduce((most, { offset }) => Math.max(most, lengthOf(offset)), 0),
)

const farthestRuled = weakMemoize((ruleSet: RuleSet) =>
  memoize((cellSide: number) =>
    rulesOf(ruleSet).reduce((most, { choices, offset, jitter }) => {
      const stamp = Math.max(0, ...choices.flatMap((keys) => [spanOf(keys.map(columnOf)), spanOf(keys.map(rowOf))]))
      const moved = lengthOf(offset) + Math.max(lengthOf(jitter?.min), lengthOf(jitter?.max))
      return Math.max(most, stamp * cellSide + moved)
    }, 0),
  ),
)

/** The pixels that the tiles of the cell at the origin can cover. */
export function ruledExtent(map: GameMap, layer: RuleLayer): Rect {
  const geometry = geometryOfLayer(map, sourceOf(map, layer))
  const { width, height } = geometry.cellSize
  const ruleSet = ruleSetOf(map, layer)
  const mirrored = lengthOf(roomInCell(tilesetOfLayer(map, layer)?.tileset, geometry))
  const ruled = ruleSet ? farthestRuled(ruleSet)(Math.max(width, height)) + mirrored : 0
  const pinned = layer.pins ? farthestPinned(layer.pins) : 0
  const tile = map.orientation ? tileExtent(map) : tileExtent(map, (cell) => placedBlit(map, cell, { x: 0, y: 0 }))
  return inflated({ ...tile, ...plus(tile, gridShiftOf(map, layer)) }, Math.max(ruled, pinned))
}

/** The numbers of a layer's values that have art, from its own rules or a reader's. None, if it has no rules itself. */
export function drawnValues(map: GameMap, layer: RuleLayer): number[] {
  if (appliedRules(map, layer).length === 0) return []
  const values = ruleSetOf(map, layer)?.values ?? []
  return values.filter((value) => hasArt(map, layer, value)).map(({ number }) => number)
}

/**
 * The numbers of the values whose colours play leaves out, as the game does. It keeps what could not be played unseen:
 * a value that collides and has no art, and a block-out, which is a layer without art that collides or is all there is.
 */
export function valuesHiddenInPlay(map: GameMap, layer: RuleLayer): number[] {
  const values = ruleSetOf(map, layer)?.values ?? []
  const draws = (each: Layer): boolean => drawsTiles(map, each)
  const isBlockOut = !drawersOf(map, layer).some(draws) && (values.some(collides) || !allLayers(map).some(draws))
  if (isBlockOut) return []
  return values.filter((value) => !collides(value) || hasArt(map, layer, value)).map(({ number }) => number)
}

const collides = ({ collision = 'empty' }: CellValue): boolean => collision !== 'empty'

function drawsTiles(map: GameMap, layer: Layer): boolean {
  if (layer.kind === 'tiles') return chunkCount(layer.cells) > 0
  return layer.kind === 'rules' && (appliedRules(map, layer).length > 0 || Boolean(layer.pins?.length))
}

/** The layer, and those that read its values. */
function drawersOf(map: GameMap, layer: RuleLayer): RuleLayer[] {
  return [layer, ...ruleLayersOf(map).filter(({ source }) => source === layer.id)]
}

function hasArt(map: GameMap, layer: RuleLayer, value: CellValue): boolean {
  return drawersOf(map, layer).some((each) => rulesFor(map, each, value).length > 0)
}

/** Gives the tile that stands for a value from far away: the one deep inside a field of it, or else its last resort. */
export function typicalTiles(map: GameMap, layer: RuleLayer): (value: number) => Cell {
  const [ruleSet, use] = [ruleSetOf(map, layer), tilesetOfLayer(map, layer)]
  if (!ruleSet || !use) return () => EMPTY
  const { values = [] } = ruleSetOf(map, sourceOf(map, layer)) ?? {}
  const candidates = candidatesOf(ruleSet, values, layer)
  return memoize((number: number) => {
    const inside = candidates(number).find(
      ({ rule: { chance = 1, modulo, noise }, patterns }) =>
        chance === 1 && !modulo && !noise && patterns[0]?.tests.every(({ holds }) => holds(number)),
    )
    const value = layer.source === undefined ? values.find((each) => each.number === number) : undefined
    const key = (inside?.rule ?? (value && rulesFor(map, layer, value).at(-1)))?.choices[0]?.[0]
    return key === undefined ? EMPTY : makeCell(use.slot, key)
  })
}

function appliedRules(map: GameMap, layer: RuleLayer): Rule[] {
  const groups = ruleSetOf(map, layer)?.groups.filter((group) => appliesIn(group, layer)) ?? []
  return groups.flatMap(({ rules }) => rules).filter(({ off, choices }) => !off && choices.length > 0)
}

/** Those that ask for a value in the cell that they draw or, on a dual grid, at one of its corners. */
function rulesFor(map: GameMap, layer: RuleLayer, { number, group }: CellValue): Rule[] {
  const isDual = ruleSetOf(map, layer)?.dualGrid
  return appliedRules(map, layer).filter(({ pattern }) =>
    pattern.some((test) => {
      if (test.not || !(isDual || (test.x === 0 && test.y === 0))) return false
      return test.value === undefined ? test.group === undefined || test.group === group : test.value === number
    }),
  )
}
