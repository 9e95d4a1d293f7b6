import type { Point, Rect } from '../../base/geometry'
import { CHUNK_CELLS, CHUNK_SIDE, chunkKey, chunkRect, indexInChunk } from '../../map/cellGrid'
import { resolveCollision, type ResolvedCollision } from '../../map/compile/collision'
import type { GameMap } from '../../map/model'
import type { BodyState } from '../../runtime/bodyState'
import { BLOCKED, EMPTY_SHAPE, HAZARD, ONE_WAY, shapeOf, PARTIAL, type CellShape } from '../../runtime/cellKinds'
import { Cells } from '../../runtime/cells'
import { Body, type BodySettings, type Cell, type TileMap } from '../../runtime/index'
import { CELLS } from '../../runtime/tileMap'
import { cellKindOf, extentOf, tileMapOf } from '../collision'

/** Distances under this count as touching. */
export const EPSILON_PX = 1e-4

const EMPTY_CHUNK: CellShape[] = Array.from({ length: CHUNK_CELLS }, () => EMPTY_SHAPE)

/** A map's collision and the body that moves through it. Chunks are resolved once, as the search comes to them. */
export class Level {
  /** What the body's step takes for a `TileMap`. */
  readonly tiles: Pick<TileMap, typeof CELLS>
  readonly body: BodySettings
  readonly tileWidth: number
  readonly tileHeight: number
  readonly bounds: Rect
  /** Outside these chunks everything is empty. */
  readonly chunkKeys: ReadonlySet<number>

  readonly #collision: ResolvedCollision
  readonly #chunks = new Map<number, CellShape[]>()
  /** A cache with one slot for each parity of chunk, so the four chunks around a corner never evict one another. */
  readonly #recentKeys = [-1, -1, -1, -1]
  readonly #recentChunks: CellShape[][] = [EMPTY_CHUNK, EMPTY_CHUNK, EMPTY_CHUNK, EMPTY_CHUNK]

  constructor(map: GameMap, settings: Partial<BodySettings>) {
    this.tileWidth = extentOf(map).tileWidth
    this.tileHeight = map.tileHeight
    this.bounds = map.bounds
    this.#collision = resolveCollision(map)
    this.chunkKeys = this.#collision.chunkKeys()
    this.tiles = { [CELLS]: new ResolvedCells(extentOf(map), (column, row) => this.shapeAt(column, row)) }
    this.body = new Body(tileMapOf(map), settings).settings
  }

  shapeAt(column: number, row: number): CellShape {
    const key = chunkKey(column, row)
    const slot = ((column >> 5) & 1) | ((row >> 4) & 2)
    if (this.#recentKeys[slot] !== key) {
      this.#recentKeys[slot] = key
      this.#recentChunks[slot] = this.#chunk(key)
    }
    return this.#recentChunks[slot]?.[indexInChunk(column, row)] ?? EMPTY_SHAPE
  }

  has(traits: number, column: number, row: number): boolean {
    return (this.shapeAt(column, row).traits & traits) !== 0
  }

  /** Whether the cell is part of a surface. A slope covers the top of the tile under it, as a blocked tile does. */
  isFloor(column: number, row: number): boolean {
    if (this.body.topDown) return !this.has(BLOCKED | PARTIAL | HAZARD, column, row)
    return this.has(BLOCKED | ONE_WAY | PARTIAL, column, row) && !this.has(BLOCKED | PARTIAL, column, row - 1)
  }

  columnAt(x: number): number {
    return Math.floor(x / this.tileWidth)
  }

  /** The row that feet at this height are in: on a flat floor, the one above it. */
  feetRowAt(y: number): number {
    return Math.floor((y - EPSILON_PX) / this.tileHeight)
  }

  /** A key that is unique for the cells in the map and in a wide margin around it. */
  cellKey(column: number, row: number): number {
    return (row - this.bounds.y) * (this.bounds.width + 4 * CHUNK_SIDE) + column - this.bounds.x
  }

  /** The floor cells that a grounded body stands on. */
  floorsUnder({ x, y }: BodyState): Cell[] {
    const { width, height, topDown } = this.body
    const [left, right] = [x - width / 2, x + width / 2]
    const lastRow = topDown ? this.feetRowAt(y) : this.feetRowAt(y + 2 * EPSILON_PX)
    const lastColumn = this.columnAt(right - EPSILON_PX)
    const floors: Cell[] = []
    for (let row = topDown ? this.feetRowAt(y - height + 2 * EPSILON_PX) : lastRow; row <= lastRow; row++) {
      for (let column = Math.min(this.columnAt(left + EPSILON_PX), lastColumn); column <= lastColumn; column++) {
        const bears = topDown || Math.abs(this.#highestPoint(column, row, left, right) - y) < EPSILON_PX
        if (bears && this.isFloor(column, row)) floors.push({ column, row })
      }
    }
    return floors
  }

  /** The height of the highest point of a cell's top between two x's. */
  #highestPoint(column: number, row: number, fromX: number, toX: number): number {
    const { left, right } = this.shapeAt(column, row)
    const along = (right > left ? toX : fromX) / this.tileWidth - column
    return (row + 1 - left - (right - left) * Math.min(Math.max(along, 0), 1)) * this.tileHeight
  }

  #chunk(key: number): CellShape[] {
    if (!this.chunkKeys.has(key)) return EMPTY_CHUNK
    let chunk = this.#chunks.get(key)
    if (!chunk) {
      const { x, y } = chunkRect(key)
      chunk = EMPTY_CHUNK.map((_, index) =>
        shapeOf(cellKindOf(this.#collision.at(x + (index % CHUNK_SIDE), y + Math.floor(index / CHUNK_SIDE)))),
      )
      this.#chunks.set(key, chunk)
    }
    return chunk
  }
}

/** More cells than this are looked up one by one, so that a vast map takes no more memory than it needs. */
const MOST_TABULATED_CELLS = 2 ** 18

/** Cells that never change, with their traits in a table: a search asks for them several times a tick. */
class ResolvedCells extends Cells {
  readonly #width = this.lastColumn - this.firstColumn + 1
  readonly #traits = this.#tabulate()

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

  #tabulate(): Uint8Array | undefined {
    const count = this.#width * (this.lastRow - this.firstRow + 1)
    if (count > MOST_TABULATED_CELLS) return undefined
    const traitsAt = (index: number): number =>
      this.shapeAt(this.firstColumn + (index % this.#width), this.firstRow + Math.floor(index / this.#width)).traits
    return new Uint8Array(count).map((_, index) => traitsAt(index))
  }
}

/**
 * For top-down maps: the feet of a body that is centred in the smallest block of cells that holds it, given the top
 * left cell. Moving from centre to centre passes every gap that the body fits through.
 */
export function cellCentre({ body, tileWidth, tileHeight }: Level, { column, row }: Cell): Point {
  return {
    x: (column + Math.max(Math.ceil(body.width / tileWidth), 1) / 2) * tileWidth,
    y: (row + Math.max(Math.ceil(body.height / tileHeight), 1) / 2) * tileHeight + body.height / 2,
  }
}

export function nearestCentredCell(level: Level, { x, y }: Point): Cell {
  const first = cellCentre(level, { column: 0, row: 0 })
  return { column: Math.round((x - first.x) / level.tileWidth), row: Math.round((y - first.y) / level.tileHeight) }
}
