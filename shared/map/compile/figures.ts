// A tree or a house is often painted as several tiles, which lie together on the map just as they do in their tileset.

import { memoize } from 'es-toolkit'
import type { Point } from '../../base/geometry'
import { columnOf, FLIP_X, flipsOf, keyOf, rowOf, slotOf, type Cell } from '../cell'
import { cellAt, GridWriter } from '../cellGrid'
import type { GameMap, TileLayer } from '../model'
import { tileOf, tilesetOf } from '../tiles'
import { resolveCollision } from './collision'

/** Two or more rows of such tiles. */
export interface TileFigure {
  /** Its lowest row. */
  bottom: number
  /** Whether anything collides in that row. */
  blocks: boolean
}

/** Anything larger is a painted backdrop, which the wall along its lower edge must not stand up. */
const MOST_BLOCKING_CELLS = 400
const STEPS = [
  { x: 0, y: 1 },
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
]

/** Gives what finds the figure that a cell's tile is a part of. Each is traced once. */
export function figureFinder(map: GameMap, { cells }: TileLayer): (cell: Point) => TileFigure | undefined {
  const figures: (TileFigure | undefined)[] = []
  /** Each traced cell's place in `figures`, from 1. */
  const numbers = new GridWriter()
  const isScenery = memoize((tile: Cell) => !isGround(map, tile))

  function trace(start: Point): TileFigure | undefined {
    const found = [start]
    let [top, bottom] = [start.y, start.y]
    numbers.set(start.x, start.y, figures.length + 1)
    // The list grows meanwhile.
    for (const place of found) {
      const from = cellAt(cells, place.x, place.y)
      for (const step of STEPS) {
        const x = place.x + step.x
        const y = place.y + step.y
        const to = cellAt(cells, x, y)
        if (!goesOn(from, to, step) || !isScenery(from) || !isScenery(to) || numbers.get(x, y)) continue
        numbers.set(x, y, figures.length + 1)
        found.push({ x, y })
        top = Math.min(top, y)
        bottom = Math.max(bottom, y)
      }
    }
    if (top === bottom) return undefined
    const isBlockedBase = ({ x, y }: Point): boolean => y === bottom && resolveCollision(map).at(x, y) !== 'empty'
    return { bottom, blocks: found.length <= MOST_BLOCKING_CELLS && found.some(isBlockedBase) }
  }

  return (cell) => figures[(numbers.get(cell.x, cell.y) || figures.push(trace(cell))) - 1]
}

function goesOn(from: Cell, to: Cell, step: Point): boolean {
  if (!to || slotOf(to) !== slotOf(from) || flipsOf(to) !== flipsOf(from)) return false
  const across = from & FLIP_X ? -step.x : step.x
  return columnOf(keyOf(to)) === columnOf(keyOf(from)) + across && rowOf(keyOf(to)) === rowOf(keyOf(from)) + step.y
}

/** A shore lies above its water in the tileset too. */
function isGround(map: GameMap, cell: Cell): boolean {
  const sets = tilesetOf(map, cell)?.tileset.terrainSets ?? []
  return sets.some(({ tiles }) => tiles.has(keyOf(cell))) || tileOf(map, cell)?.animation !== undefined
}
