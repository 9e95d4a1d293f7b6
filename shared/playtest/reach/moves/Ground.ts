import { CHUNK_CELLS, CHUNK_SIDE, chunkKey, chunkRect, indexInChunk } from '../../../map/cellGrid'
import { resolveCollision, type ResolvedCollision } from '../../../map/compile/collision'
import type { CollisionKind, GameMap } from '../../../map/model'
import type { BodyState } from '../../../runtime/bodyState'
import { BLOCKED, EMPTY_SHAPE, HAZARD, ONE_WAY, PARTIAL, shapeOf, type CellShape } from '../../../runtime/cellKinds'
import { Cells } from '../../../runtime/cells'
import type { BodySettings, Cell } from '../../../runtime/index'
import { cellKindOf, extentOf } from '../../collision'

/** Distances under this count as touching. */
export const EPSILON_PX = 1e-4

/** More cells than this are looked up one by one, so that a vast map takes no more memory than it needs. */
const MOST_TABULATED_CELLS = 2 ** 18

/** A room's cells, which never change, kept so that a search can ask for them several times a tick. */
export class Ground extends Cells {
  /** Outside these chunks everything is empty. */
  readonly chunkKeys: ReadonlySet<number>
  readonly #width = this.lastColumn - this.firstColumn + 1
  readonly #shapes = this.#tabulate()
  readonly #traits = this.#shapes && new Uint8Array(this.#shapes.map(({ traits }) => traits))

  constructor(map: GameMap) {
    const chunks = new ResolvedChunks(resolveCollision(map))
    super(extentOf(map), (column, row) => chunks.shapeAt(column, row))
    this.chunkKeys = chunks.keys
  }

  /** Unique among the room's cells. */
  keyOf(column: number, row: number): number {
    return (row - this.firstRow) * this.#width + column - this.firstColumn
  }

  override shapeAt(column: number, row: number): CellShape {
    const shapes = this.#shapes
    return shapes && this.has(column, row)
      ? (shapes[this.keyOf(column, row)] ?? EMPTY_SHAPE)
      : super.shapeAt(column, row)
  }

  /** Both ends are included. */
  traitsOfBlock(fromColumn: number, fromRow: number, toColumn: number, toRow: number): number {
    return this.traitsOfCells(
      Math.max(fromColumn, this.firstColumn) | 0,
      Math.max(fromRow, this.firstRow) | 0,
      Math.min(toColumn, this.lastColumn) | 0,
      Math.min(toRow, this.lastRow) | 0,
    )
  }

  protected override traitsOfCells(fromColumn: number, fromRow: number, toColumn: number, toRow: number): number {
    const table = this.#traits
    if (!table) return super.traitsOfCells(fromColumn, fromRow, toColumn, toRow)
    let traits = 0
    for (let row = fromRow; row <= toRow; row++) {
      const start = (row - this.firstRow) * this.#width - this.firstColumn
      for (let column = fromColumn; column <= toColumn; column++) traits |= table[start + column] ?? 0
    }
    return traits
  }

  #tabulate(): CellShape[] | undefined {
    if (this.#width * (this.lastRow - this.firstRow + 1) > MOST_TABULATED_CELLS) return undefined
    const shapes: CellShape[] = []
    for (let row = this.firstRow; row <= this.lastRow; row++)
      for (let column = this.firstColumn; column <= this.lastColumn; column++) shapes.push(super.shapeAt(column, row))
    return shapes
  }
}

/** Each chunk is resolved once, when the search comes to it. */
class ResolvedChunks {
  readonly keys: ReadonlySet<number>
  readonly #chunks = new Map<number, Uint16Array>()
  /** A chunk holds indexes into this. */
  readonly #shapes = [EMPTY_SHAPE]
  readonly #indexes = new Map<CollisionKind, number>()
  /** A cache with one slot for each parity of chunk, so the four chunks around a corner never evict one another. */
  readonly #recentKeys = [-1, -1, -1, -1]
  readonly #recentChunks: (Uint16Array | undefined)[] = []

  constructor(private readonly collision: ResolvedCollision) {
    this.keys = collision.chunkKeys()
  }

  shapeAt(column: number, row: number): CellShape {
    const key = chunkKey(column, row)
    const slot = ((column >> 5) & 1) | ((row >> 4) & 2)
    if (this.#recentKeys[slot] !== key) {
      this.#recentKeys[slot] = key
      this.#recentChunks[slot] = this.keys.has(key) ? this.#chunk(key) : undefined
    }
    return this.#shapes[this.#recentChunks[slot]?.[indexInChunk(column, row)] ?? 0] ?? EMPTY_SHAPE
  }

  #chunk(key: number): Uint16Array {
    let chunk = this.#chunks.get(key)
    if (!chunk) {
      const { x, y } = chunkRect(key)
      chunk = new Uint16Array(CHUNK_CELLS)
      for (let index = 0; index < CHUNK_CELLS; index++) {
        const kind = this.collision.at(x + (index % CHUNK_SIDE), y + Math.floor(index / CHUNK_SIDE))
        if (kind !== 'empty') chunk[index] = this.#indexOf(kind)
      }
      this.#chunks.set(key, chunk)
    }
    return chunk
  }

  #indexOf(kind: CollisionKind): number {
    let index = this.#indexes.get(kind)
    if (index === undefined) this.#indexes.set(kind, (index = this.#shapes.push(shapeOf(cellKindOf(kind))) - 1))
    return index
  }
}

export function hasTraits(cells: Cells, traits: number, column: number, row: number): boolean {
  return (cells.shapeAt(column, row).traits & traits) !== 0
}

/** Whether the cell is part of a surface. A slope or a slab covers the top of the tile under it, as a blocked tile does. */
export function isFloor(cells: Cells, topDown: boolean, column: number, row: number): boolean {
  if (topDown) return !hasTraits(cells, BLOCKED | PARTIAL | HAZARD, column, row)
  const { traits, left, right } = cells.shapeAt(column, row)
  if (!(traits & (BLOCKED | ONE_WAY | PARTIAL))) return false
  const above = cells.shapeAt(column, row - 1)
  const isCovered = above.traits & (BLOCKED | PARTIAL) && above.from === 0 && above.to === 1 && above.bottom === 1
  return !isCovered || (Math.max(left, right) < 1 && !(above.traits & BLOCKED))
}

/** The row that feet at this height are in: on a flat floor, the one above it. */
export function feetRowAt(cells: Cells, y: number): number {
  return cells.rowAt(y - EPSILON_PX)
}

/** The floor cells that a grounded body stands on. */
export function floorsUnder(cells: Cells, { x, y }: Pick<BodyState, 'x' | 'y'>, body: BodySettings): Cell[] {
  const { width, height, topDown } = body
  const left = x - width / 2
  const right = x + width / 2
  const lastRow = feetRowAt(cells, topDown ? y : y + 2 * EPSILON_PX)
  const lastColumn = cells.columnAt(right - EPSILON_PX)
  const floors: Cell[] = []
  for (let row = topDown ? feetRowAt(cells, y - height + 2 * EPSILON_PX) : lastRow; row <= lastRow; row++) {
    for (let column = Math.min(cells.columnAt(left + EPSILON_PX), lastColumn); column <= lastColumn; column++) {
      const bears = topDown || Math.abs(highestPoint(cells, column, row, left, right) - y) < EPSILON_PX
      if (bears && cells.has(column, row) && isFloor(cells, topDown, column, row)) floors.push({ column, row })
    }
  }
  return floors
}

/** The y of the highest point of a cell's top between two x's. NaN if it has none there. */
function highestPoint(cells: Cells, column: number, row: number, fromX: number, toX: number): number {
  const { left, right, from, to } = cells.shapeAt(column, row)
  const start = fromX / cells.tileWidth - column
  const end = toX / cells.tileWidth - column
  if ((from > 0 && end <= from) || (to < 1 && start >= to)) return NaN
  const along = Math.min(Math.max(right > left ? end : start, 0), 1)
  return (row + 1 - left - (right - left) * along) * cells.tileHeight
}

export function isWhole({ left, right, from, to, bottom }: CellShape): boolean {
  return left === 1 && right === 1 && from === 0 && to === 1 && bottom === 1
}
