import { BLOCKED, HAZARD, LADDER, OBSTACLE, ONE_WAY, PARTIAL } from '../../../runtime/cellKinds'
import type { BodySettings, Cell } from '../../../runtime/index'
import { isKind, type Actor } from '../../../runtime/rooms'
import { Block, type Scene } from '../../../runtime/scene'
import { isOpen } from '../moves/envelope'
import { hasTraits, isFloor } from '../moves/floors'
import type { CellTarget } from './Place'

// What a cell is to a body whose feet are in it, as bits.
const KNOWN = 1
export const OPEN = 2
export const ON_ONE_WAY = 4
export const BY_WALL = 8
/** It holds a lock, which may be open or shut. */
export const LOCKED = 16
/** The body could stand on, hold or touch something there. */
export const HAS_TARGETS = 32

const SQUARE_SIDE = 64

interface Square {
  flags: Uint8Array
  /** Where each cell's are in `targets`. */
  indexes: Uint16Array
  targets: CellTarget[][]
}

/** The cells around a room as a flood sees them, for a body of one height. Each is worked out once. */
export class FloodGrid {
  readonly #squares = new Map<number, Square>()
  #lastKey = NaN
  #last = emptySquare(0)

  constructor(
    private readonly scene: Scene,
    private readonly body: BodySettings,
    private readonly targetAt: (kind: CellTarget['kind'], cell: Cell) => CellTarget | undefined,
  ) {}

  flagsAt(column: number, row: number): number {
    const square = this.#squareAt(column, row)
    const index = indexOf(column, row)
    return square.flags[index] || (square.flags[index] = this.#examine(column, row, square))
  }

  /** Of a cell that has some. */
  targetsAt(column: number, row: number): CellTarget[] {
    const { indexes, targets } = this.#squareAt(column, row)
    return targets[indexes[indexOf(column, row)] ?? 0] ?? []
  }

  /** Whether a lock that is not among those is in the cell. */
  isShut(column: number, row: number, passable: readonly Actor[]): boolean {
    return this.#locksAt(column, row).some((lock) => !passable.includes(lock))
  }

  #examine(column: number, row: number, square: Square): number {
    const { scene, body, targetAt } = this
    const { tileHeight } = scene
    if (!isOpen(scene, body, column, (row + 1) * tileHeight)) return KNOWN
    const targets: CellTarget[] = []
    function offer(kind: CellTarget['kind'], at: number): void {
      const target = targetAt(kind, { column, row: at })
      if (target) targets.push(target)
    }
    for (let at = row - Math.ceil(body.height / tileHeight); at <= row + 1; at++) {
      const { traits } = scene.shapeAt(column, at)
      if (traits & LADDER) offer('ladder', at)
      if (traits & HAZARD) offer('hazard', at)
      const isUnderfoot = at > row ? traits & OBSTACLE : at === row && traits & PARTIAL
      if (isUnderfoot && isFloor(scene, false, column, at)) offer('floor', at)
    }
    if (targets.length > 0) square.indexes[indexOf(column, row)] = square.targets.push([...targets]) - 1
    return (
      KNOWN |
      OPEN |
      (hasTraits(scene, ONE_WAY, column, row + 1) ? ON_ONE_WAY : 0) |
      (hasTraits(scene, BLOCKED, column - 1, row) || hasTraits(scene, BLOCKED, column + 1, row) ? BY_WALL : 0) |
      (this.#locksAt(column, row).length > 0 ? LOCKED : 0) |
      (targets.length > 0 ? HAS_TARGETS : 0)
    )
  }

  #locksAt(column: number, row: number): Actor[] {
    const { scene } = this
    if (!scene.hasLocks) return []
    const [x, y] = [(column + 0.5) * scene.tileWidth, (row + 1) * scene.tileHeight - 1]
    scene.open(NONE)
    return scene
      .gridsIn(x, y, x, y)
      .flatMap((grid) => (grid instanceof Block && isKind(grid.actor, 'lock') ? grid.actor : []))
  }

  #squareAt(column: number, row: number): Square {
    const key = (row >> 6) * 2 ** 15 + (column >> 6)
    if (key !== this.#lastKey) {
      const square = this.#squares.get(key) ?? emptySquare(SQUARE_SIDE)
      this.#squares.set(key, square)
      this.#lastKey = key
      this.#last = square
    }
    return this.#last
  }
}

const NONE: readonly Actor[] = []

function emptySquare(side: number): Square {
  return { flags: new Uint8Array(side ** 2), indexes: new Uint16Array(side ** 2), targets: [] }
}

function indexOf(column: number, row: number): number {
  return (row & (SQUARE_SIDE - 1)) * SQUARE_SIDE + (column & (SQUARE_SIDE - 1))
}
