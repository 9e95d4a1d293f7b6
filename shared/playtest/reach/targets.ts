import { TICK_SECONDS, type BodyState } from '../../runtime/bodyState'
import { BLOCKED, HAZARD, LADDER, OBSTACLE, ONE_WAY, PARTIAL } from '../../runtime/cellKinds'
import type { BodySettings } from '../../runtime/index'
import type { Goal } from './goals'
import { EPSILON_PX, type Level } from './Level'
import type { Search } from './Search'
import type { VisitedCell } from './SearchGraph'

/** Which cells and goals a fine search looks for. */
export interface Targets {
  /** Gets undefined for a cell that the body has not been to. */
  wantsCell(visited: VisitedCell | undefined): boolean
  wantsGoal(goal: Goal): boolean
  /** Targets are kept between probes, so that a failed flight is not tried again from the next ledge. */
  cache: Map<string, SearchTarget>
}

/** For each column, the fewest cells that the body must have crossed sideways to have its feet there. */
type Crossings = Map<number, number>

/**
 * The wanted targets within one flight of these states, whose feet are all in one row. It floods open cells up as far
 * as a jump rises and then down, so that what is sealed off or far away costs no ticks.
 */
export function targetsFrom(search: Search, states: BodyState[], wanted: Targets): Set<SearchTarget> {
  const { level } = search
  const { body, tileWidth, tileHeight, bounds } = level
  const fromY = Math.min(...states.map(({ y }) => y))
  const fromRow = level.feetRowAt(fromY)
  const spreadIn = (row: number, entries: Crossings): Crossings => {
    const seconds = secondsUntil(body, fromY, -jumpSpeed(body), (row + 1) * tileHeight) + body.coyoteMs / 1000
    return floodRow(search, entries, row, 1 + (body.runSpeed * seconds + body.width) / tileWidth)
  }

  const rising: Crossings[] = []
  let crossings: Crossings = new Map(states.map(({ x }) => [level.columnAt(x), 0]))
  const topRow = level.feetRowAt(fromY - body.jumpHeight)
  for (let row = fromRow; row >= topRow && crossings.size > 0 && !search.exhausted; row--) {
    rising.push((crossings = spreadIn(row, crossings)))
  }

  const targets = new Set<SearchTarget>()
  const lastRow = level.feetRowAt(Math.min(search.lowestY, (bounds.y + bounds.height) * tileHeight + body.height))
  crossings = new Map()
  for (let row = fromRow - rising.length + 1; row <= lastRow && !search.exhausted; row++) {
    // A fall ends on a one-way tile, but the one that is stood on can be dropped through.
    const entries = new Map(
      [...crossings].filter(([column]) => row === fromRow + 1 || !level.has(ONE_WAY, column, row)),
    )
    for (const [column, count] of rising.pop() ?? []) entries.set(column, Math.min(count, entries.get(column) ?? count))
    crossings = spreadIn(row, entries)
    if (crossings.size === 0 && row > fromRow) break
    const columns = [...crossings.keys()]
    for (const target of [...cellsAt(search, columns, row, wanted), ...goalsAt(search, columns, row, wanted)])
      targets.add(target)
  }
  return targets
}

function floodRow(search: Search, entries: Crossings, row: number, most: number): Crossings {
  const { level } = search
  const y = (row + 1) * level.tileHeight
  const starts = [...entries].filter(([column]) => isOpen(level, column, y))
  const crossings: Crossings = new Map(starts)
  for (const [start, count] of starts) {
    for (const side of [1, -1]) {
      for (let column = start + side, next = count + 1; next <= most; column += side, next++) {
        const isBeside = column < level.bounds.x - 2 || column > level.bounds.x + level.bounds.width + 1
        if (isBeside || next >= (crossings.get(column) ?? Infinity) || !isOpen(level, column, y)) break
        crossings.set(column, next)
      }
    }
  }
  search.spend(crossings.size + 1)
  return crossings
}

/** The wanted floors and ladders that a body with its feet in one of these cells could be on. */
function cellsAt({ level, graph }: Search, columns: number[], feetRow: number, wanted: Targets): SearchTarget[] {
  const { body, tileWidth, tileHeight } = level
  const targets: SearchTarget[] = []
  function offer(kind: 'floors' | 'ladders', column: number, row: number, top: number, bottom: number): void {
    const key = level.cellKey(column, row)
    const isWanted = (): boolean => wanted.wantsCell(graph[kind].get(key))
    if (!isWanted()) return
    const overhang = kind === 'floors' ? body.width / 2 - 3 * EPSILON_PX : 0
    const [left, right] = [column * tileWidth - overhang, (column + 1) * tileWidth + overhang]
    targets.push(cached(wanted, `${kind} ${key}`, { left, right, top, bottom, isWanted }))
  }

  for (const column of columns) {
    for (let row = feetRow - Math.ceil(body.height / tileHeight); row <= feetRow + 1; row++) {
      if (!level.has(LADDER | OBSTACLE, column, row)) continue
      const bottom = (row + 1) * tileHeight
      if (level.has(LADDER, column, row))
        offer('ladders', column, row, bottom - tileHeight, bottom + body.height - 3 * EPSILON_PX)
      if (row < feetRow || !level.isFloor(column, row)) continue
      const { left, right } = level.shapeAt(column, row)
      const [high, low] = [Math.max(left, right), Math.min(left, right)]
      if (row > feetRow || low < 1) offer('floors', column, row, bottom - high * tileHeight, bottom - low * tileHeight)
    }
  }
  return targets
}

function goalsAt({ level, goals }: Search, columns: number[], feetRow: number, wanted: Targets): SearchTarget[] {
  const { body } = level
  return goals.flatMap((goal, index) => {
    const { x, y: top, width, height } = goal.area
    const [left, right, bottom] = [x - body.width / 2, x + width + body.width / 2, top + height + body.height]
    const isWanted = (): boolean => wanted.wantsGoal(goal)
    if (feetRow < level.feetRowAt(top) || feetRow > level.feetRowAt(bottom) || !isWanted()) return []
    const isNear = columns.some((column) => column >= level.columnAt(left) && column <= level.columnAt(right))
    return isNear ? cached(wanted, `goal ${index}`, { left, right, top, bottom, isWanted }) : []
  })
}

function cached({ cache }: Targets, key: string, fresh: Omit<SearchTarget, 'tried'>): SearchTarget {
  const target = cache.get(key) ?? { ...fresh, tried: new Set() }
  cache.set(key, target)
  return target
}

/** The area, in world pixels, that the middle of the feet must enter to reach a cell or a goal. */
interface SearchTarget {
  left: number
  right: number
  top: number
  bottom: number
  isWanted(): boolean
  /** The rounded airborne states that have been tried for it. */
  tried: Set<number>
}

type Sides = Pick<SearchTarget, 'left' | 'right'>
type Span = [left: number, right: number]

/** The funnel is worked out in so many slices to a row. */
const SLICES_PER_ROW = 4
/** The formulas treat a fall as continuous. This margin covers the difference from real ticks. */
const SAFETY_FACTOR = 1.1

/**
 * Tells whether a body that jumps or falls from one height could still get to a target. An optimistic bound: it may
 * keep a hopeless jump, but never drops a possible one.
 */
export class PruningBound {
  /** For each height above the target, the spans from which a falling body can still get there. */
  readonly #funnel: Span[][] = []
  readonly #slicePx: number
  readonly #lowestSlice: number
  /** Whether the target is below the start. If not, the funnel tells only whether the body has room at the target. */
  readonly #isBelow: boolean

  constructor(
    private readonly level: Level,
    readonly target: SearchTarget,
    fromY: number,
  ) {
    const { body, tileHeight } = level
    this.#slicePx = tileHeight / SLICES_PER_ROW
    this.#lowestSlice = this.#sliceAt(target.bottom)
    const slowestY = fromY + (body.gravity * (body.coyoteMs / 1000) ** 2) / 2
    const highestSlice = Math.min(this.#sliceAt(slowestY) + 1, this.#sliceAt(target.top))
    let spans: Span[] = []
    for (let slice = this.#lowestSlice; slice >= highestSlice; slice--) {
      const [top, bottom] = [slice * this.#slicePx, (slice + 1) * this.#slicePx]
      if (bottom >= target.top) spans.push([target.left, target.right])
      else if (spans.length === 0) break
      const seconds =
        top < slowestY
          ? 2 * fallSeconds(body, tileHeight)
          : fallSeconds(body, bottom - slowestY) - fallSeconds(body, top - slowestY)
      spans = widen(level, spans, bottom, SAFETY_FACTOR * body.runSpeed * seconds)
      this.#funnel.push(spans)
    }
    this.#isBelow = this.#sliceAt(target.top) > this.#sliceAt(slowestY)
  }

  /** What computing it costs from the search budget. */
  get states(): number {
    return this.#funnel.length
  }

  isInRange(state: BodyState): boolean {
    const { body } = this.level
    const { target } = this
    if (!canFlyTo(body, state, target, target.bottom)) return false
    if (!this.#isBelow) return this.#funnel.some((spans) => spans.length > 0)
    const height = this.#lowestSlice - this.#sliceAt(state.y)
    const spans = this.#funnel[height]
    if (spans && state.vy > 0 && state.coyoteTicks === 0)
      return spans.some(([left, right]) => state.x >= left && state.x <= right)
    const mouthY = (this.#lowestSlice - this.#funnel.length + 2) * this.#slicePx
    const mouth = this.#funnel.at(-1) ?? []
    return mouth.some(([left, right]) => canFlyTo(body, state, { left, right }, Math.max(mouthY, state.y)))
  }

  #sliceAt(y: number): number {
    return Math.floor((y - EPSILON_PX) / this.#slicePx)
  }
}

/** Whether a body with nothing in its way could be between `left` and `right` before it has fallen past `y`. */
function canFlyTo(body: BodySettings, state: BodyState, { left, right }: Sides, y: number): boolean {
  const canJump = state.grounded || state.climbing || state.coyoteTicks > 0
  const vy = canJump ? -jumpSpeed(body) : state.vy
  if (vy >= 0 && state.y > y) return false
  const seconds = secondsUntil(body, state.y, vy, y) + (canJump ? body.coyoteMs / 1000 : 0)
  return Math.max(left - state.x, state.x - right) <= body.runSpeed * seconds
}

function jumpSpeed({ gravity, jumpHeight }: BodySettings): number {
  return Math.sqrt(2 * gravity * jumpHeight)
}

/** How long until feet at `fromY` come down past `toY`, and a little more. Minus infinity if they never rise to it. */
function secondsUntil(body: BodySettings, fromY: number, vy: number, toY: number): number {
  const drop = toY - fromY + (vy * vy) / (2 * body.gravity)
  return drop < -EPSILON_PX ? -Infinity : fallSeconds(body, Math.max(drop, 0)) - vy / body.gravity + 2 * TICK_SECONDS
}

function fallSeconds({ gravity, maxFallSpeed }: BodySettings, drop: number): number {
  const isCapped = drop > maxFallSpeed ** 2 / (2 * gravity)
  return isCapped ? drop / maxFallSpeed + maxFallSpeed / (2 * gravity) : Math.sqrt((2 * drop) / gravity)
}

/** Whether the body has the headroom in a column for its feet to be at `y`. */
function isOpen(level: Level, column: number, y: number): boolean {
  const feetRow = level.feetRowAt(y)
  if (level.has(BLOCKED | HAZARD, column, feetRow)) return false
  for (let row = level.feetRowAt(y - level.body.height + 2 * EPSILON_PX); row < feetRow; row++) {
    if (level.has(BLOCKED | HAZARD | PARTIAL, column, row)) return false
  }
  return true
}

/** Where feet at `y` can be within `distance` of the spans, without the body passing a wall. */
function widen(level: Level, spans: Span[], y: number, distance: number): Span[] {
  const { tileWidth } = level
  const half = level.body.width / 2 - EPSILON_PX
  const widened: Span[] = []
  for (const [left, right] of spans) {
    const lastColumn = level.columnAt(right + distance + half)
    for (let column = level.columnAt(left - distance - half); column <= lastColumn; column++) {
      const roomLeft = column * tileWidth + half
      while (column <= lastColumn && isOpen(level, column, y)) column++
      const roomRight = column * tileWidth - half
      const [from, to] = [Math.max(left, roomLeft), Math.min(right, roomRight)]
      if (from <= to) widened.push([Math.max(from - distance, roomLeft), Math.min(to + distance, roomRight)])
    }
  }
  return merged(widened)
}

function merged(spans: Span[]): Span[] {
  const result: Span[] = []
  for (const span of spans.sort((a, b) => a[0] - b[0])) {
    const last = result.at(-1)
    if (last && span[0] <= last[1]) last[1] = Math.max(last[1], span[1])
    else result.push(span)
  }
  return result
}
