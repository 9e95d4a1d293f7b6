import weakMemoize from '@emotion/weak-memoize'
import { keyOf, slotOf, type Cell, type TileKey } from '#shared/map/cell'
import { forEachCell } from '#shared/map/cellGrid'
import type { Stamp } from '#shared/map/edits/stamps'
import type { MapTileset } from '#shared/map/model'

/** Each different cell of a stamp once. One that was copied from the map can be huge. */
export const cellsIn = weakMemoize((stamp: Stamp): Cell[] => {
  const cells = new Set<Cell>()
  forEachCell(stamp.cells, (cell) => cells.add(cell))
  return [...cells]
})

/** The tiles that a stamp takes from one tileset. */
export function stampKeys(stamp: Stamp | undefined, { slot }: MapTileset): TileKey[] {
  const cells = stamp ? cellsIn(stamp) : []
  return [...new Set(cells.filter((cell) => slotOf(cell) === slot).map(keyOf))]
}
