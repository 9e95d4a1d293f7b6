// The cells that a body might get to from its starts, found without running a tick.

import { BLOCKED, HAZARD } from '../../../runtime/cellKinds'
import type { Actor } from '../../../runtime/rooms'
import { furtherJumps, rangeOf, riseOf } from '../moves/envelope'
import type { Run } from '../moves/Run'
import { EPSILON_PX, feetRowAt, isWhole } from '../moves/floors'
import { blockOf } from '../moves/topDown'
import { BY_WALL, LOCKED, ON_ONE_WAY, OPEN, type FloodGrid } from './FloodGrid'

interface FloodRow {
  /** The columns that it may have. */
  first: number
  last: number
  /** Where its column 0 would be in the list of lifts. */
  offset: number
  /** The outermost that it has. */
  left: number
  right: number
}

const UNSEEN = -1
const SHUT = 2 ** 20

/** The cells that the feet can get to, each with its *lift*: how many more rows they could rise from there. */
export class Flood {
  /** Columns and rows by turns. A cell comes again whenever its lift is raised. */
  readonly queue: number[] = []
  /** From `firstRow` down. */
  readonly rows: FloodRow[] = []
  readonly #lifts: number[] = []

  /** `spanOf` gives the first and the last column that a row may have. */
  constructor(
    readonly firstRow: number,
    private readonly spanOf: (row: number) => [number, number],
    private readonly isOpen: (column: number, row: number) => boolean,
  ) {}

  visit(column: number, row: number, lift: number): void {
    if (row < this.firstRow) return
    const known = this.rows[row - this.firstRow] ?? this.#addRowsTo(row)
    if (column < known.first || column > known.last) return
    const index = known.offset + column
    const before = this.#lifts[index] ?? SHUT
    if (lift <= before) return
    if (before === UNSEEN && !this.isOpen(column, row)) {
      this.#lifts[index] = SHUT
      return
    }
    this.#lifts[index] = lift
    known.left = Math.min(known.left, column)
    known.right = Math.max(known.right, column)
    this.queue.push(column, row)
  }

  /** Of a cell that it has. */
  liftAt(column: number, row: number): number {
    return this.#lifts[(this.rows[row - this.firstRow]?.offset ?? 0) + column] ?? 0
  }

  hasAny(fromColumn: number, fromRow: number, toColumn: number, toRow: number): boolean {
    const rows = this.rows.slice(Math.max(fromRow - this.firstRow, 0), Math.max(toRow - this.firstRow + 1, 0))
    return rows.some(({ offset, left, right }) => {
      const [from, to] = [Math.max(fromColumn, left), Math.min(toColumn, right)]
      return from <= to && this.#lifts.slice(offset + from, offset + to + 1).some((lift) => lift >= 0 && lift < SHUT)
    })
  }

  #addRowsTo(row: number): FloodRow {
    for (;;) {
      const at = this.firstRow + this.rows.length
      const [first, last] = this.spanOf(at)
      const added = { first, last, offset: this.#lifts.length - first, left: last + 1, right: first - 1 }
      for (let column = first; column <= last; column++) this.#lifts.push(UNSEEN)
      this.rows.push(added)
      if (at === row) return added
    }
  }
}

const NO_SPAN: [number, number] = [0, -1]
const MOST_LIFT = 0xfff0

/** Spreads through open cells, up as far as the jumps rise and down without end, but no wider than a flight. */
export function floodFlights(starts: [Run, ...Run[]], grid: FloodGrid, passable: Actor[], lowestY: number): Flood {
  const { scene, settings } = starts[0].play
  const { tileHeight } = scene
  const topRow = feetRowAt(scene, Math.min(...starts.map(({ body }) => body.y - riseOf(settings, body))))
  const [leftmost, rightmost] = [starts[0], starts.at(-1) ?? starts[0]]
  const outer = leftmost.body.grounded && leftmost.body.y === rightmost.body.y ? [leftmost, rightmost] : starts
  // Walls can be climbed without end.
  const climbs = settings.wallJumpSpeed > 0
  function spanOf(row: number): [number, number] {
    if (row > scene.lastRow || row * tileHeight > lowestY) return NO_SPAN
    let left = Infinity
    let right = -Infinity
    for (const { body } of outer) {
      const range =
        rangeOf(settings, body, Math.max((row + 1) * tileHeight, climbs ? body.y : -Infinity)) + settings.width / 2
      left = Math.min(left, body.x - range)
      right = Math.max(right, body.x + range)
    }
    const first = Math.max(scene.columnAt(left), scene.firstColumn - 1)
    const last = Math.min(scene.columnAt(right), scene.lastColumn + 1)
    return first <= last ? [first | 0, last | 0] : NO_SPAN
  }
  const flood = new Flood(Math.max(climbs ? -Infinity : topRow, scene.firstRow - 1) | 0, spanOf, (column, row) => {
    const flags = grid.flagsAt(column, row)
    return (flags & OPEN) !== 0 && !(flags & LOCKED && grid.isShut(column, row, passable))
  })

  const startRows = starts.map(({ body }) => feetRowAt(scene, body.y))
  for (const { body } of starts) {
    const row = feetRowAt(scene, body.y)
    const lift = Math.min(row - feetRowAt(scene, body.y - riseOf(settings, body)), MOST_LIFT)
    flood.visit(scene.columnAt(body.x) | 0, row | 0, lift | 0)
  }
  const airJumps = Math.max(...starts.map(({ body }) => furtherJumps(settings, body)))
  const airLift = Math.min(Math.ceil((airJumps * settings.jumpHeight) / tileHeight), MOST_LIFT) | 0
  const { queue } = flood
  for (let at = 0; at < queue.length; at += 2) {
    const column = queue[at] ?? 0
    const row = queue[at + 1] ?? 0
    const lift = flood.liftAt(column, row)
    const flags = grid.flagsAt(column, row)
    if (climbs && flags & BY_WALL) flood.visit(column, row, airLift)
    flood.visit(column - 1, row, lift)
    flood.visit(column + 1, row, lift)
    flood.visit(column, row - 1, lift - 1)
    // A fall ends on a one-way tile, but the one that is stood on can be dropped through.
    if (!(flags & ON_ONE_WAY) || startRows.includes(row)) flood.visit(column, row + 1, Math.min(lift, airLift))
  }
  return flood
}

/** Seen from above, parts of cells can be squeezed past for so many cells. */
const SQUEEZE_CELLS = 2

/** Its cells stand for the smallest block that holds the body, by their bottom left. */
export function floodSteps(starts: [Run, ...Run[]]): Flood {
  const { scene, settings } = starts[0].play
  const block = blockOf(starts[0].play)
  const columns = starts.map(({ body }) => scene.columnAt(body.x - settings.width / 2 + EPSILON_PX) | 0)
  const row = feetRowAt(scene, starts[0].body.y) | 0
  const span: [number, number] = [Math.min(...columns) - SQUEEZE_CELLS - 1, Math.max(...columns) + SQUEEZE_CELLS + 1]
  function fits(left: number, bottom: number): boolean {
    for (let y = bottom; y > bottom - block.rows; y--)
      for (let x = left; x < left + block.columns; x++) {
        const shape = scene.shapeAt(x, y)
        if (shape.traits & BLOCKED || (shape.traits & HAZARD && isWhole(shape))) return false
      }
    return true
  }
  const flood = new Flood(row - SQUEEZE_CELLS - 1, (each) => (each <= row + SQUEEZE_CELLS + 1 ? span : NO_SPAN), fits)
  for (const column of columns) flood.visit(column, row, 0)
  const { queue } = flood
  for (let at = 0; at < queue.length; at += 2) {
    const x = queue[at] ?? 0
    const y = queue[at + 1] ?? 0
    flood.visit(x - 1, y, 0)
    flood.visit(x + 1, y, 0)
    flood.visit(x, y - 1, 0)
    flood.visit(x, y + 1, 0)
  }
  return flood
}
