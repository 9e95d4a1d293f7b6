// A tree or a house is often painted as several tiles, which lie together on the map just as they do in their tileset.

import weakMemoize from '@emotion/weak-memoize'
import { plus, type Point } from '../../base/geometry'
import { columnOf, FLIP_X, flipsOf, keyOf, rowOf, slotOf, type Cell } from '../../map/cell'
import { cellAt } from '../../map/cellGrid'
import type { GameMap, TileLayer } from '../../map/model'
import { tileOf, tilesetOf } from '../../map/tiles'

export interface TileFigure {
  cells: Point[]
  /** Its lowest row. */
  bottom: number
}

const MOST_CELLS = 400
const STEPS = [
  { x: 0, y: 1 },
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
]

const knownIn = weakMemoize<TileLayer, Map<string, TileFigure>>(() => new Map())
const keyAt = ({ x, y }: Point): string => `${x} ${y}`

/** The one that a cell's tile is a part of. */
export function figureAt(map: GameMap, layer: TileLayer, start: Point): TileFigure {
  const known = knownIn(layer).get(keyAt(start))
  if (known) return known
  const tileAt = ({ x, y }: Point): Cell => cellAt(layer.cells, x, y)
  const found = new Map([[keyAt(start), start]])
  // The map grows meanwhile.
  for (const place of found.values()) {
    if (found.size >= MOST_CELLS || isGround(map, tileAt(place))) break
    for (const step of STEPS) {
      const next = plus(place, step)
      if (goesOn(tileAt(place), tileAt(next), step)) found.set(keyAt(next), next)
    }
  }
  const cells = [...found.values()]
  const figure = { cells, bottom: Math.max(...cells.map(({ y }) => y)) }
  knownIn(layer).set(keyAt(start), figure)
  return figure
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
