// What lies within one flight or a few steps, so that what is sealed off or far away costs no ticks.

import { BLOCKED } from '../../../runtime/cellKinds'
import type { BodySettings } from '../../../runtime/index'
import type { Actor, Edges, Room } from '../../../runtime/rooms'
import { extend, noEdges, overlap } from '../moves/edges'
import { furtherJumps, rangeOf, riseOf } from '../moves/envelope'
import { EPSILON_PX, feetRowAt, hasTraits, isFloor } from '../moves/Ground'
import { extentOfActor } from '../moves/lanes'
import type { Run } from '../moves/Run'
import type { Place, Target } from './Place'
import type { Places } from './Places'
import { BY_WALL, HAS_TARGETS, LOCKED, ON_ONE_WAY, OPEN, type Terrain } from './Terrain'

/** Flooding so many cells costs as much as a tick. */
const CELLS_PER_STATE = 4

/** The starts are all in one room. Locks are taken to be shut, but for those that are `passable`. */
export function targetsFrom(places: Places, place: Place, starts: [Run, ...Run[]], passable: Actor[]): Target[] {
  const { scene, settings } = starts[0].play
  const { tileWidth, tileHeight, room } = scene
  const terrain = places.atlas.terrainOf(starts[0].play)
  const flood = settings.topDown
    ? stepsAround(starts)
    : flightsFrom(starts, terrain, passable, places.atlas.depthOf(starts[0].play))
  const targets = new Set<Target>()
  const box = noEdges()
  for (const { row, columns } of flood.rows()) {
    for (const column of columns) {
      if (settings.topDown) {
        const floor = isFloor(scene, true, column, row) && places.atlas.targetAt('floor', room, { column, row })
        if (floor) targets.add(floor)
      } else if (terrain.flagsAt(column, row) & HAS_TARGETS)
        for (const target of terrain.targetsAt(column, row)) targets.add(target)
    }
    const [left, right] = [((columns[0] ?? 0) - 1) * tileWidth, ((columns.at(-1) ?? 0) + 2) * tileWidth]
    const area = { left, right, top: row * tileHeight - settings.height, bottom: (row + 2) * tileHeight }
    place.noteArea(scene, area)
    extend(box, area)
  }
  places.budget.spent += Math.ceil(flood.size / CELLS_PER_STATE)

  for (const neighbour of scene.neighbours.filter((each) => overlap(each, box))) {
    for (const target of neighbour.room.actors.map((actor) => places.atlas.targetOf(actor))) {
      const { left, top, right, bottom } = areaOf(target, room, settings)
      const [first, last] = [scene.columnAt(left) - 1, scene.columnAt(right) + 1]
      if (flood.hasAny(first, feetRowAt(scene, top) - 1, last, feetRowAt(scene, bottom))) targets.add(target)
    }
  }
  for (const target of targets) place.rooms.add(target.room)
  return [...targets]
}

/** Where the middle of the feet must get to, in the pixels of `room`. */
export function areaOf(target: Target, room: Room, { width, height }: BodySettings): Edges {
  const [x, y] = [target.room.x - room.x, target.room.y - room.y]
  const grown = ({ left, top, right, bottom }: Edges, across: number, down: number): Edges => ({
    left: x + left - across,
    right: x + right + across,
    top: y + top,
    bottom: y + bottom + down,
  })
  if (target.kind === 'object') return grown(extentOfActor(target.actor), width / 2, height)
  const { kind, column, row } = target
  const { tileWidth, tileHeight } = target.room.cells
  const cell = {
    left: column * tileWidth,
    right: (column + 1) * tileWidth,
    top: row * tileHeight,
    bottom: (row + 1) * tileHeight,
  }
  if (kind === 'ladder') return grown(cell, 0, height - 3 * EPSILON_PX)
  if (kind === 'hazard') return grown({ ...cell, top: cell.top - 1 }, width / 2 + 1, height + 1)
  const { left, right } = target.room.cells.shapeAt(column, row)
  const [top, bottom] = [
    cell.bottom - Math.max(left, right) * tileHeight,
    cell.bottom - Math.min(left, right) * tileHeight,
  ]
  return grown({ ...cell, top, bottom }, width / 2 - 3 * EPSILON_PX, 0)
}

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
function flightsFrom(starts: [Run, ...Run[]], terrain: Terrain, passable: Actor[], lowestY: number): Flood {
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

function stepsAround(starts: [Run, ...Run[]]): Flood {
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
