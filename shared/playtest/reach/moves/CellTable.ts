import { CHUNK_CELLS, CHUNK_SIDE, chunkKey, chunkRect, indexInChunk } from '../../../map/cellGrid'
import { resolveCollision, type ResolvedCollision } from '../../../map/compile/collision'
import type { CollisionKind, GameMap } from '../../../map/model'
import { EMPTY_SHAPE, shapeOf, type CellShape } from '../../../runtime/cellKinds'
import { Cells } from '../../../runtime/cells'
import { cellKindOf, extentOf } from '../../collision'

/** More cells than this are looked up one by one, so that a vast map takes no more memory than it needs. */
const MOST_TABULATED_CELLS = 2 ** 18

/** A room's cells, which never change, kept so that a search can ask for them several times a tick. */
export class CellTable extends Cells {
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
