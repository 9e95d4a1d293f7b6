import type { Point, Rect, Size } from '../base/geometry'
import { resolveCollision } from '../map/compile/collision'
import type { GameMap } from '../map/model'
import type { CellSource } from '../runtime/cells'
import { TileMap, type Cell } from '../runtime/index'
import { groundCell } from '../runtime/projection'

/** The runtime's view of a map document: the collision that an export would hold, looked up as it is needed. */
export function tileMapOf(map: GameMap): TileMap {
  const collision = resolveCollision(map)
  return new TileMap({ ...extentOf(map), cellAt: (column, row) => collision.at(column, row) })
}

/** Its cells as a body meets them, on the ground. */
export function extentOf(map: GameMap): Omit<CellSource, 'cellAt'> {
  const { x, y, width, height } = map.bounds
  return { ...groundCell(map), orientation: map.orientation, originColumn: x, originRow: y, width, height }
}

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
export function wallWithin(tiles: TileMap, body: Size, feet: Point): Cell | undefined {
  return findCellUnder(tiles, boxAt(feet, body), (column, row) => tiles.cellAt(column, row) === 'blocked')
}

type CellTest = (column: number, row: number) => boolean

export function findCellUnder(tiles: TileMap, { x, y, width, height }: Rect, matches: CellTest): Cell | undefined {
  for (let row = Math.floor(y / tiles.tileHeight); row * tiles.tileHeight < y + height; row++) {
    for (let column = Math.floor(x / tiles.tileWidth); column * tiles.tileWidth < x + width; column++) {
      if (matches(column, row)) return { column, row }
    }
  }
  return undefined
}

export function boxAt({ x, y }: Point, { width, height }: Size): Rect {
  return { x: x - width / 2, y: y - height, width, height }
}
