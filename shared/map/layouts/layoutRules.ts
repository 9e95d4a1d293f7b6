import { range, sortBy } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import type { Point } from '../../base/geometry'
import type { TileKey } from '../cell'
import type { CellTest, Rule } from '../ruleModel'
import { bitOf, CORNERS, EAST, NORTH, SIDES, SOUTH, WEST, withCorners, type Layout, type Mask } from './layout'

export type LayoutRule = Pick<Rule, 'pattern' | 'choices' | 'goesOn'>

type TilesByMask = Map<Mask, TileKey[]>

// prettier-ignore
const NEIGHBOURS: Point[] = [
  { x: 0, y: -1 }, { x: 1, y: -1 }, { x: 1, y: 0 }, { x: 1, y: 1 },
  { x: 0, y: 1 }, { x: -1, y: 1 }, { x: -1, y: 0 }, { x: -1, y: -1 },
]

/** The rules that draw one value with a layout's tiles, in their order. */
export function layoutRules(layout: Layout, value: number): LayoutRule[] {
  const groups = groupBy(layout.tiles, ({ mask }) => mask)
  const tiles = new Map(Array.from(groups, ([mask, group]) => [mask, group.map(({ key }) => key)]))
  return layout.kind === 'dual' ? cornerRules(tiles, value) : edgeRules(withPillars(tiles, layout), value)
}

const choicesOf = (keys: TileKey[]): TileKey[][] => keys.map((key) => [key])
const partsOf = (mask: Mask): number[] => range(8).filter((part) => mask & bitOf(part))

/**
 * Each asks only for what must be outside, and those that ask most come first. So a shape that has no tile gets the
 * nearest that there is, and a thin ledge the top row, which is the one that is walked on.
 */
function edgeRules(tiles: TilesByMask, value: number): LayoutRule[] {
  const order = [
    ([mask]: [Mask, unknown]): number => partsOf(mask & SIDES).length,
    ([mask]: [Mask, unknown]): number => mask & NORTH,
    ([mask]: [Mask, unknown]): number => mask & SOUTH,
    ([mask]: [Mask, unknown]): number => mask & SIDES,
    ([mask]: [Mask, unknown]): number => partsOf(mask).length,
  ]
  return sortBy([...tiles], order).map(([mask, keys]) => {
    const outside = (SIDES | withCorners(mask)) - mask
    const around = NEIGHBOURS.flatMap((cell, part) => (outside & bitOf(part) ? { ...cell, value, not: true } : []))
    return { pattern: [{ x: 0, y: 0, value }, ...around], choices: choicesOf(keys) }
  })
}

/** What is one cell wide would have a left edge and no right. It takes the middle column, and a single cell its top. */
function withPillars(tiles: TilesByMask, { hasThickSides }: Layout): TilesByMask {
  const at = (sides: Mask): TileKey[] => tiles.get(withCorners(sides)) ?? []
  const added = [NORTH, SOUTH, NORTH | SOUTH].flatMap((ends): [Mask, TileKey[]][] => {
    const [sides, middle] = [[...at(ends | EAST), ...at(ends | WEST)], at(ends | EAST | WEST)]
    if (tiles.has(ends) || sides.length === 0) return []
    return [[ends, middle.length === 0 || (hasThickSides && ends === (NORTH | SOUTH)) ? sides : middle]]
  })
  return new Map([...tiles, ...added])
}

/** A tile lies on the top left corner of its cell, between four cells. */
const CORNER_CELLS: [Mask, Point][] = [
  [128, { x: -1, y: -1 }],
  [2, { x: 0, y: -1 }],
  [32, { x: -1, y: 0 }],
  [8, { x: 0, y: 0 }],
]
const DIAGONALS = [2 | 32, 8 | 128]

/** They go on, so that where two values meet, the tiles of both are drawn. */
function cornerRules(tiles: TilesByMask, value: number): LayoutRule[] {
  const whole = tiles.get(CORNERS) ?? []
  const all: TilesByMask = new Map([...DIAGONALS.map((mask) => [mask, whole] as const), ...tiles])
  return sortBy([...all], [([mask]): number => -partsOf(mask).length]).map(([mask, keys]) => ({
    pattern: CORNER_CELLS.map(([bit, cell]): CellTest => {
      // The background is only for where nothing is painted.
      if (mask === 0) return { ...cell, not: true }
      return mask & bit ? { ...cell, value } : { ...cell, value, not: true }
    }),
    choices: choicesOf(keys),
    goesOn: true,
  }))
}
