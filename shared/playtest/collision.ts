import { LRUCache } from 'lru-cache'
import { inflated, intersection, type Point, type Rect, type Size } from '../base/geometry'
import { InputError } from '../base/problems'
import { isNamedKind, partOf, type CellPart } from '../map/cellParts'
import { boundsOfPart, kindOfEntry, legendEntryOf } from '../map/collisionKinds'
import { resolveCollision } from '../map/compile/collision'
import type { CollisionKind, GameMap } from '../map/model'
import { TOUCH_PX } from '../runtime/axis'
import type { CellKind, LegendEntry } from '../runtime/cellKinds'
import type { CellSource } from '../runtime/cells'
import { TileMap, type Cell } from '../runtime/index'
import { groundCell, isStaggered } from '../runtime/projection'

/** The runtime's view of a map document: the collision that an export would hold, looked up as it is needed. */
export function tileMapOf(map: GameMap): TileMap {
  const collision = resolveCollision(map)
  return new TileMap({ ...extentOf(map), cellAt: (column, row) => cellKindOf(collision.at(column, row)) })
}

/** The runtime knows an entry by its identity, so each part keeps one. */
const entries = new LRUCache<CollisionKind, LegendEntry>({ max: 4096, memoMethod: (kind) => legendEntryOf(kind) ?? {} })

/** A kind as the runtime takes it. */
export function cellKindOf(kind: CollisionKind): CellKind {
  return isNamedKind(kind) ? kind : entries.memo(kind)
}

/** Its cells as a body meets them, on the ground. */
export function extentOf(map: GameMap): Omit<CellSource, 'cellAt'> {
  if (isStaggered(map)) throw new InputError('', 'orientation.cannotBePlayed')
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
  for (let wall; (wall = wallWithin(tiles, body, { x, y }));) {
    // A row at most, so that a gap under the wall's top is not passed over.
    y = Math.max(filledBox(tiles, wall).y, (Math.ceil(y / tiles.tileHeight) - 1) * tiles.tileHeight)
  }
  if (body.topDown) return { x, y }

  // From a little higher, so that pointing into a slope or a one-way tile finds its top too.
  const box = boxAt({ x, y }, body)
  const lifted = tiles.sweep(box, 0, -tiles.tileHeight)
  const floor = tiles.sweep({ ...box, y: lifted.y }, 0, box.y - lifted.y)
  return { x, y: floor.landed ? floor.y + body.height : y }
}

/** The first cell whose blocked part a body with its feet here overlaps. */
export function wallWithin(tiles: TileMap, body: Size, feet: Point): Cell | undefined {
  return findCellUnder(tiles, boxAt(feet, body), (column, row) => partAt(tiles, { column, row })?.role === 'blocked')
}

export function partAt(tiles: TileMap, { column, row }: Cell): CellPart | undefined {
  const kind = tiles.cellAt(column, row)
  return kind === 'unknown' ? undefined : partOf(typeof kind === 'object' ? kindOfEntry(kind) : kind)
}

/** The box round what is in a cell, in the body's pixels. */
export function filledBox(tiles: TileMap, cell: Cell): Rect {
  const part = partAt(tiles, cell)
  const [left, top, right, bottom] = part ? boundsOfPart(part) : [0, 0, 1, 1]
  const { tileWidth, tileHeight } = tiles
  return {
    x: cell.column * tileWidth + left * tileWidth,
    y: cell.row * tileHeight + top * tileHeight,
    width: (right - left) * tileWidth,
    height: (bottom - top) * tileHeight,
  }
}

type CellTest = (column: number, row: number) => boolean

/** The first cell that matches, of those whose `filledBox` a box overlaps. */
export function findCellUnder(tiles: TileMap, box: Rect, matches: CellTest): Cell | undefined {
  const { x, y, width, height } = box
  for (let row = Math.floor(y / tiles.tileHeight); row * tiles.tileHeight < y + height; row++) {
    for (let column = Math.floor(x / tiles.tileWidth); column * tiles.tileWidth < x + width; column++) {
      if (matches(column, row) && intersection(inflated(box, -TOUCH_PX), filledBox(tiles, { column, row })))
        return { column, row }
    }
  }
  return undefined
}

export function boxAt({ x, y }: Point, { width, height }: Size): Rect {
  return { x: x - width / 2, y: y - height, width, height }
}
