import type { Point, Size } from '../../base/geometry'
import type { TileMap } from '../../runtime/index'
import { boxAt } from '../drop'

/**
 * Where to put a body's feet when the user points here: there, or on top of the ground that is pointed into.
 * A body ignores the tiles that it starts in, so one put a pixel too low would fall through.
 */
export function standingRoomNear(tiles: TileMap, body: Size & { topDown: boolean }, pointed: Point): Point {
  const x = Math.round(pointed.x)
  let y = Math.round(pointed.y)
  while (wallWithin(tiles, body, { x, y })) y = (Math.ceil(y / tiles.tileHeight) - 1) * tiles.tileHeight
  if (body.topDown) return { x, y }

  // From a little higher, so that pointing into a slope or a one-way tile finds its top too.
  const box = boxAt({ x, y }, body)
  const lifted = tiles.sweep(box, 0, -tiles.tileHeight)
  const floor = tiles.sweep({ ...box, y: lifted.y }, 0, box.y - lifted.y)
  return { x, y: floor.landed ? floor.y + body.height : y }
}

/** The first blocked cell that a body with its feet here overlaps. */
export function wallWithin(tiles: TileMap, body: Size, feet: Point): { column: number; row: number } | undefined {
  const { x, y, width, height } = boxAt(feet, body)
  for (let row = Math.floor(y / tiles.tileHeight); row * tiles.tileHeight < y + height; row++) {
    for (let column = Math.floor(x / tiles.tileWidth); column * tiles.tileWidth < x + width; column++) {
      if (tiles.cellAt(column, row) === 'blocked') return { column, row }
    }
  }
  return undefined
}
