// The cells that a body might get to from its starts, found without running a tick.

import { BLOCKED } from '../../../runtime/cellKinds'
import type { Actor } from '../../../runtime/rooms'
import { furtherJumps, rangeOf, riseOf } from '../moves/envelope'
import { feetRowAt, hasTraits } from '../moves/Ground'
import type { Run } from '../moves/Run'
import { BY_WALL, LOCKED, ON_ONE_WAY, OPEN, type Terrain } from './Terrain'

/** The cells that the feet can get to, each with a number, row by row. */
class Flood {
  size = 0
  readonly #rows: (FloodRow | undefined)[] = []

  /** `spanOf` gives the first and the last column that a row may have. */
  constructor(
    private readonly firstRow: number,
    private readonly spanOf: (row: number) => [number, number],
  ) {}

  /** Undefined outside it, and -1 for a cell that has not been set. */
  get(column: number, row: number): number | undefined {
    const { first, values } = this.#rowAt(row)
    const value = column >= first ? values[column - first] : undefined
    return value === undefined ? undefined : value - 1
  }

  set(column: number, row: number, value: number): void {
    const { first, values } = this.#rowAt(row)
    if (values[column - first] === 0) this.size++
    values[column - first] = value + 1
  }

  /** Those that have any, from the top. */
  *rows(): Generator<{ row: number; columns: number[] }> {
    for (const [down, { first, values } = NO_ROW] of this.#rows.entries()) {
      const columns: number[] = []
      for (let across = 0; across < values.length; across++) if (values[across]) columns.push(first + across)
      if (columns.length > 0) yield { row: this.firstRow + down, columns }
    }
  }

  hasAny(fromColumn: number, fromRow: number, toColumn: number, toRow: number): boolean {
    return this.#rows
      .slice(Math.max(fromRow - this.firstRow, 0), Math.max(toRow - this.firstRow + 1, 0))
      .some((row) =>
        row?.values.subarray(Math.max(fromColumn - row.first, 0), Math.max(toColumn - row.first + 1, 0)).some(Boolean),
      )
  }

  #rowAt(row: number): FloodRow {
    if (row < this.firstRow) return NO_ROW
    let known = this.#rows[row - this.firstRow]
    if (!known) {
      const [first, last] = this.spanOf(row)
      known = last >= first ? { first, values: new Uint16Array(last - first + 1) } : NO_ROW
      this.#rows[row - this.firstRow] = known
    }
    return known
  }
}

interface FloodRow {
  first: number
  values: Uint16Array
}

const NO_ROW: FloodRow = { first: 0, values: new Uint16Array() }
const MOST_LIFT = 0xfff0

/**
 * Spreads through open cells, up as far as the jumps rise and down without end, but no wider than a flight. A cell's
 * number is how many more rows the feet could rise from there.
 */
export function floodFlights(starts: [Run, ...Run[]], terrain: Terrain, passable: Actor[], lowestY: number): Flood {
  const { scene, settings } = starts[0].play
  const { tileHeight } = scene
  const topRow = feetRowAt(scene, Math.min(...starts.map(({ body }) => body.y - riseOf(settings, body))))
  const [leftmost, rightmost] = [starts[0], starts.at(-1) ?? starts[0]]
  const outer = leftmost.body.grounded && leftmost.body.y === rightmost.body.y ? [leftmost, rightmost] : starts
  // Walls can be climbed without end.
  const climbs = settings.wallJumpSpeed > 0
  const flood = new Flood(Math.max(climbs ? -Infinity : topRow, scene.firstRow - 1), (row) => {
    let [left, right] = [Infinity, -Infinity]
    for (const { body } of row > scene.lastRow || row * tileHeight > lowestY ? [] : outer) {
      const range =
        rangeOf(settings, body, Math.max((row + 1) * tileHeight, climbs ? body.y : -Infinity)) + settings.width / 2
      left = Math.min(left, body.x - range)
      right = Math.max(right, body.x + range)
    }
    return [
      Math.max(scene.columnAt(left), scene.firstColumn - 1),
      Math.min(scene.columnAt(right), scene.lastColumn + 1),
    ]
  })
  const pending: number[] = []
  function visit(column: number, row: number, lift: number): void {
    if (lift <= (flood.get(column, row) ?? Infinity)) return
    const flags = terrain.flagsAt(column, row)
    if (!(flags & OPEN) || (flags & LOCKED && terrain.isShut(column, row, passable))) return
    flood.set(column, row, lift)
    pending.push(column, row, lift)
  }

  const startRows = new Set(starts.map(({ body }) => feetRowAt(scene, body.y)))
  for (const { body } of starts) {
    const row = feetRowAt(scene, body.y)
    visit(scene.columnAt(body.x), row, Math.min(row - feetRowAt(scene, body.y - riseOf(settings, body)), MOST_LIFT))
  }
  const airLift = Math.ceil(
    (Math.max(...starts.map(({ body }) => furtherJumps(settings, body))) * settings.jumpHeight) / tileHeight,
  )
  for (let at = 0; at < pending.length; at += 3) {
    const column = pending[at] ?? 0
    const row = pending[at + 1] ?? 0
    const lift = pending[at + 2] ?? 0
    const flags = terrain.flagsAt(column, row)
    if (climbs && flags & BY_WALL) visit(column, row, airLift)
    visit(column - 1, row, lift)
    visit(column + 1, row, lift)
    visit(column, row - 1, lift - 1)
    // A fall ends on a one-way tile, but the one that is stood on can be dropped through.
    if (!(flags & ON_ONE_WAY) || startRows.has(row)) visit(column, row + 1, Math.min(lift, airLift))
  }
  return flood
}

/** Seen from above, parts of cells can be squeezed past for so many cells. */
const SQUEEZE_CELLS = 2

export function floodSteps(starts: [Run, ...Run[]]): Flood {
  const { scene } = starts[0].play
  const columns = starts.map(({ body }) => scene.columnAt(body.x))
  const row = feetRowAt(scene, starts[0].body.y)
  const span: [number, number] = [Math.min(...columns) - SQUEEZE_CELLS - 1, Math.max(...columns) + SQUEEZE_CELLS + 1]
  const flood = new Flood(row - SQUEEZE_CELLS - 2, (each) => (each <= row + SQUEEZE_CELLS + 1 ? span : [0, -1]))
  const pending = columns.map((column) => [column, row])
  for (const [x = 0, y = 0] of pending) {
    if (flood.get(x, y) !== -1 || hasTraits(scene, BLOCKED, x, y)) continue
    flood.set(x, y, 0)
    pending.push([x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1])
  }
  return flood
}
