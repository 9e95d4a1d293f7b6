import { LIMITS } from '../base/limits'
import { isNamedKind, kindOfPart, packPart, partOf, unpackPart } from './cellParts'
import type { MapGrid } from '../runtime/mapData'
import { COLLISION_KINDS, type CollisionKind } from './model'

/** A tile within its tileset: its column and row in the image (`tileKey`), or its id in a collection. */
export type TileKey = number

/** An unsigned 32-bit number: from the top, Tiled's three flip bits, the tileset's slot and a `TileKey`. 0 is empty. */
export type Cell = number

export const EMPTY = 0
export const FLIP_X = 0x8000_0000
export const FLIP_Y = 0x4000_0000
/** Swaps x and y, before the other two flips. On a hexagonal map it turns the tile by 60° instead, after them. */
export const FLIP_DIAGONAL = 0x2000_0000
/** Only on a hexagonal map. It is the top bit of the slot, so such a map has half as many. */
export const TURN_120 = 0x1000_0000

export const MAX_SLOT = LIMITS.tilesets
export const MAX_TILE_COLUMNS = LIMITS.tileColumns
export const MAX_TILE_ROWS = LIMITS.tileRows
export const MAX_TILE_KEY = MAX_TILE_COLUMNS * MAX_TILE_ROWS - 1

const SLOT_SHIFT = 21
const FLIPS = FLIP_X + FLIP_Y + FLIP_DIAGONAL

export const tileKey = (column: number, row: number): TileKey => row * MAX_TILE_COLUMNS + column
export const columnOf = (key: TileKey): number => key % MAX_TILE_COLUMNS
export const rowOf = (key: TileKey): number => Math.floor(key / MAX_TILE_COLUMNS)

/** `flips` may be a whole gid or cell: only its flip bits are taken. */
export function makeCell(slot: number, key: TileKey, flips = 0): Cell {
  return ((flips & FLIPS) | (slot << SLOT_SHIFT) | key) >>> 0
}

export const slotOf = (cell: Cell): number => (cell >>> SLOT_SHIFT) & MAX_SLOT

type Oriented = Pick<MapGrid, 'orientation'>

/** The bits of a map's cells and gids that flip or turn their tiles. */
export const flagsOn = ({ orientation }: Oriented): number => FLIPS + (orientation === 'hexagonal' ? TURN_120 : 0)
export const maxSlotOn = (map: Oriented): number => slotOn(map, MAX_SLOT << SLOT_SHIFT)
/** As `slotOf`, on a map that may be hexagonal. */
export const slotOn = (map: Oriented, cell: Cell): number => slotOf(cell & ~flagsOn(map))

/** As `makeCell`, on a map that may be hexagonal. */
export function makeCellOn(map: Oriented, slot: number, key: TileKey, flags: number): Cell {
  return (makeCell(slot, key) | (flags & flagsOn(map))) >>> 0
}

export const keyOf = (cell: Cell): TileKey => cell & MAX_TILE_KEY
export const flipsOf = (cell: Cell): number => (cell & FLIPS) >>> 0

/** The cell mirrored as it is seen, whatever flips it has already. */
export function flipCell(cell: Cell, axis: 'x' | 'y'): Cell {
  return cell === EMPTY ? EMPTY : (cell ^ (axis === 'x' ? FLIP_X : FLIP_Y)) >>> 0
}

/** The cell turned a quarter clockwise. */
export function rotateCell(cell: Cell): Cell {
  if (cell === EMPTY) return EMPTY
  const flips = (cell & FLIP_Y ? 0 : FLIP_X) | (cell & FLIP_X ? FLIP_Y : 0) | (~cell & FLIP_DIAGONAL)
  return makeCell(slotOf(cell), keyOf(cell), flips)
}

const FIRST_PART_CODE = COLLISION_KINDS.length + 1

/** What the collision grid holds for a painted kind, below 2³¹. `EMPTY` there leaves the cell to its tiles and objects. */
export function collisionCode(kind: CollisionKind): number {
  if (isNamedKind(kind)) return COLLISION_KINDS.indexOf(kind) + 1
  const part = partOf(kind)
  return part ? FIRST_PART_CODE + packPart(part) : EMPTY
}

export function collisionKindOf(code: number): CollisionKind | undefined {
  if (code < FIRST_PART_CODE) return code === EMPTY ? undefined : COLLISION_KINDS[code - 1]
  const part = unpackPart(code - FIRST_PART_CODE)
  return part && kindOfPart(part)
}

/** How many sixths of a turn clockwise a hexagonal map's tile makes, after its flips. */
export const sixthsOf = (cell: Cell): number => (cell & FLIP_DIAGONAL ? 1 : 0) + (cell & TURN_120 ? 2 : 0)

/** A hexagonal map's cell mirrored as it is seen, or turned by a sixth. */
export function turnHexagon(cell: Cell, turn: 'x' | 'y' | 'clockwise' | 'counterclockwise'): Cell {
  const isFlip = turn === 'x' || turn === 'y'
  const sixths = (6 + (isFlip ? -sixthsOf(cell) : sixthsOf(cell) + (turn === 'clockwise' ? 1 : -1))) % 6
  const unturned = (isFlip ? flipCell(cell, turn) : cell) & ~(FLIP_DIAGONAL | TURN_120)
  // Half a turn is both flips.
  return ((unturned ^ (sixths >= 3 ? FLIP_X | FLIP_Y : 0)) | ([0, FLIP_DIAGONAL, TURN_120][sixths % 3] ?? 0)) >>> 0
}
