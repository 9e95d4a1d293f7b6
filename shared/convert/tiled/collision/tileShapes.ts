// Which part of a tile collides, once it is known as what.

import { boundsOfPoints } from '../../../base/geometry'
import type { TileKey } from '../../../map/cell'
import type { RectRole } from '../../../map/cellParts'
import { kindOfFloor } from '../../../map/collisionKinds'
import { markOfShapes, shapesOf } from '../../../map/compile/collisionOutlines'
import type { CollisionKind, Tile, Tileset } from '../../../map/model'
import { sizeOfTile } from '../../../map/tiles'
import { meaningOf } from './meanings'

/** A kind, cut to the slope that the tile's properties give, or else to its shapes if it has any. */
export function shapedKind(tile: Tile, tileset: Tileset, role: RectRole): CollisionKind {
  const size = sizeOfTile(tile, tileset)
  const slope = role === 'blocked' ? slopeFromProperties(tile, tileset, size.height) : undefined
  const drawn = slope ?? (tile.shapes ? markOfShapes(tile, size, role) : role)
  return drawn === 'empty' ? role : drawn
}

/** Shapes that span less than half of the tile both ways are a pickup's hitbox more often than a wall. */
export function hasSolidShapes(tile: Tile, tileset: Tileset): boolean {
  if (!tile.shapes) return false
  const size = sizeOfTile(tile, tileset)
  const box = boundsOfPoints(shapesOf(tile, size).flatMap(({ points }) => points))
  return box.width >= size.width / 2 || box.height >= size.height / 2
}

/**
 * A property such as `slope = "0_1"`: the left and right heights. With a fraction they are in tiles, and above 2 in
 * pixels. Otherwise 0 is the bottom, and one of 1 and 2 is the top and the other halfway.
 */
function slopeFromProperties(tile: Tile, tileset: Tileset, tileHeight: number): CollisionKind | undefined {
  const words = slopeWords(tile)
  if (!words) return undefined
  const [left = 0, right = 0] = words.map(Number)
  if (Math.max(left, right) > 2) return kindOfFloor(left / tileHeight, right / tileHeight)
  if (words.some((word) => word.includes('.'))) return kindOfFloor(left, right)
  const heights = countsInHalves(tileset) ? [0, 0.5, 1] : [0, 1, 0.5]
  return kindOfFloor(heights[left] ?? 0, heights[right] ?? 0)
}

function slopeWords(tile: Tile | undefined): string[] | undefined {
  const property = tile?.properties?.find(({ name, type }) => type === 'string' && meaningOf(name) === 'slope')
  return /^\s*(\d*\.?\d+)[\s_,:;/-]+(\d*\.?\d+)\s*$/.exec(property?.type === 'string' ? property.value : '')?.slice(1)
}

/** The two halves of a gentle slope are drawn side by side, so the number that they share means halfway. */
function countsInHalves({ tiles }: Tileset): boolean {
  const pairAt = (key: TileKey): string => [key, key + 1].flatMap((each) => slopeWords(tiles.get(each)) ?? []).join('')
  const pairs = Array.from(tiles.keys(), pairAt)
  const count = (...wanted: string[]): number => pairs.filter((pair) => wanted.includes(pair)).length
  return count('0112', '2110') > count('0221', '1220')
}
