import { visibleBounds } from '#shared/imaging/image'
import { makeCell, type Cell, type TileKey } from '#shared/map/cell'
import { singleStamp, type Stamp } from '#shared/map/edits/stamps'
import type { MapTileset, Tileset } from '#shared/map/model'
import { tileKeys, tileSource } from '#shared/map/tiles'
import { pictureNow } from '../canvas/images'

const firstKeys = new WeakMap<Tileset, TileKey>()
const stamps = new Map<Cell, Stamp>()

/** The first tile that shows anything: many sheets start with a blank one, and painting that looks like a fault. */
export function defaultStamp({ slot, tileset }: MapTileset): Stamp | undefined {
  const key = firstKeys.get(tileset) ?? firstVisibleKey(tileset)
  if (key === undefined) return undefined
  // The same object each time, for those that watch it by identity.
  const cell = makeCell(slot, key)
  const stamp = stamps.get(cell) ?? singleStamp(cell)
  stamps.set(cell, stamp)
  return stamp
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
