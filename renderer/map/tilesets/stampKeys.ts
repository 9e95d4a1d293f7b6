import { keyOf, slotOf, type Cell, type TileKey } from '#shared/map/cell'
import { forEachCell } from '#shared/map/cellGrid'
import type { Stamp } from '#shared/map/edits/stamps'
import type { MapTileset } from '#shared/map/model'

const cellsOfStamps = new WeakMap<Stamp, Cell[]>()

/** Each different cell of a stamp once. One that was copied from the map can be huge. */
export function cellsIn(stamp: Stamp): Cell[] {
  const known = cellsOfStamps.get(stamp)
  if (known) return known
  const cells = new Set<Cell>()
  forEachCell(stamp.cells, (cell) => cells.add(cell))
  cellsOfStamps.set(stamp, [...cells])
  return [...cells]
}

/** The tiles that a stamp takes from one tileset. */
export function stampKeys(stamp: Stamp | undefined, { slot }: MapTileset): TileKey[] {
  const cells = stamp ? cellsIn(stamp) : []
  return [...new Set(cells.filter((cell) => slotOf(cell) === slot).map(keyOf))]
}
