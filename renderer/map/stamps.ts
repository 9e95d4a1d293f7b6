import weakMemoize from '@emotion/weak-memoize'
import { memoize } from 'es-toolkit'
import { visibleBounds } from '#shared/imaging/image'
import { keyOf, makeCell, slotOf, type Cell, type TileKey } from '#shared/map/cell'
import { forEachCell } from '#shared/map/cellGrid'
import { singleStamp, type Stamp } from '#shared/map/edits/stamps'
import type { MapTileset, Tileset } from '#shared/map/model'
import { tileKeys, tileSource } from '#shared/map/tiles'
import { pictureNow } from '../canvas/images'

const firstKeys = new WeakMap<Tileset, TileKey>()
// The same object each time, for those that watch it by identity.
const stampOf = memoize((cell: Cell): Stamp => singleStamp(cell))
export const valueStamp = memoize((number: number): Stamp => singleStamp(number, 'values'))

/** The first tile that shows anything: many sheets start with a blank one, and painting that looks like a fault. */
export function defaultStamp({ slot, tileset }: MapTileset): Stamp | undefined {
  const key = firstKeys.get(tileset) ?? firstVisibleKey(tileset)
  return key === undefined ? undefined : stampOf(makeCell(slot, key))
}

function firstVisibleKey(tileset: Tileset): TileKey | undefined {
  const keys = tileKeys(tileset)
  const { image } = tileset
  const picture = image && pictureNow(image)
  if (!picture) return keys[0]
  const first = keys.find((key) => visibleBounds(picture.pixels, tileSource(tileset, key)?.rect)) ?? keys[0]
  if (first !== undefined) firstKeys.set(tileset, first)
  return first
}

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
