// How far a body could fly with nothing in its way. These are optimistic bounds: they may keep a hopeless flight, but
// should never drop a possible one. They only prune; no route rests on them.

import { TICK_SECONDS, type BodyState } from '../../../runtime/bodyState'
import { BLOCKED, HAZARD, ONE_WAY, PARTIAL } from '../../../runtime/cellKinds'
import type { Cells } from '../../../runtime/cells'
import type { BodySettings } from '../../../runtime/index'
import { jumpSpeed } from '../../../runtime/jumping'
import type { Edges } from '../../../runtime/rooms'
import { hasAbilities, hasDash } from './abilities'
import { EPSILON_PX, feetRowAt, isWhole } from './floors'

/** The jumps left after this one. Wall jumps count as one, since each becomes a launch of its own. */
export function furtherJumps(body: BodySettings, state: BodyState): number {
  return Math.max(Math.floor(body.airJumps) - state.airJumpsUsed, 0) + (body.wallJumpSpeed > 0 ? 1 : 0)
}

function canJump({ grounded, climbing, coyoteTicks }: BodyState): boolean {
  return grounded || climbing || coyoteTicks > 0
}

/** How much higher the feet can get. */
export function riseOf(body: BodySettings, state: BodyState): number {
  const { gravity, jumpHeight, apexGravity, apexSpeed } = body
  const floats = apexGravity > 0 ? (apexSpeed * apexSpeed) / (2 * apexGravity) : 0
  const own = canJump(state) ? jumpHeight : state.vy < 0 ? (state.vy * state.vy) / (2 * gravity) + floats : 0
  return own + furtherJumps(body, state) * jumpHeight
}

/** How far it can get sideways before its feet have come down past `y`. Minus infinity if they never get to it. */
export function rangeOf(body: BodySettings, state: BodyState, y: number): number {
  const drop = y - state.y + riseOf(body, state)
  if (drop < -EPSILON_PX) return -Infinity
  const jumps = furtherJumps(body, state)
  const dashes = hasDash(body) && (!state.dashUsed || state.dashTicks > 0)
  const falls = 1 + jumps + (dashes ? 1 : 0)
  const vy = canJump(state) ? -jumpSpeed(body) : state.vy
  const gravity = body.fallGravity || body.gravity
  // A fall in progress is the end of a longer one.
  const lead = vy > 0 && falls === 1 ? vy : 0
  const falling =
    falls * fallSeconds(body, (Math.max(drop, 0) + (lead * lead) / (2 * gravity)) / falls) -
    fallSeconds(body, (lead * lead) / (2 * gravity))
  const rising = (Math.max(-vy, 0) + jumps * jumpSpeed(body)) / body.gravity
  const floating = body.apexGravity > 0 && vy < body.apexSpeed ? (2 * falls * body.apexSpeed) / body.apexGravity : 0
  const seconds = falling + rising + floating + 2 * TICK_SECONDS + (canJump(state) ? body.coyoteMs / 1000 : 0)
  return Math.max(body.runSpeed, body.wallJumpSpeed) * seconds + (dashes ? (body.dashSpeed * body.dashMs) / 1000 : 0)
}

function fallSeconds({ gravity: rising, fallGravity, maxFallSpeed }: BodySettings, drop: number): number {
  const gravity = fallGravity || rising
  const isCapped = drop > maxFallSpeed ** 2 / (2 * gravity)
  return isCapped ? drop / maxFallSpeed + maxFallSpeed / (2 * gravity) : Math.sqrt((2 * drop) / gravity)
}

/** Whether the body has the headroom in a column for its feet to be at `y`. */
export function isOpen(cells: Cells, { height }: BodySettings, column: number, y: number): boolean {
  const left = column * cells.tileWidth
  if (!(cells.traitsIn(left, y - height, left + cells.tileWidth, y) & (BLOCKED | HAZARD | PARTIAL))) return true
  for (let row = feetRowAt(cells, y - height + 2 * EPSILON_PX); row <= feetRowAt(cells, y); row++) {
    const shape = cells.shapeAt(column, row)
    // The feet may be in a slope's cell, but nothing above them.
    const isOverhead =
      row < feetRowAt(cells, y) && (shape.traits & (PARTIAL | ONE_WAY)) === PARTIAL && shape.left !== shape.right
    if (isOverhead || (shape.traits & (BLOCKED | HAZARD) && isWhole(shape))) return false
  }
  return true
}

type Span = [left: number, right: number]

/** The funnel is worked out in so many slices to a row. */
const SLICES_PER_ROW = 4
/** The formulas treat a fall as continuous. This margin covers the difference from real ticks. */
const SAFETY_FACTOR = 1.1

/** Tells whether a body that jumps or falls from one height could still get the middle of its feet into an area. */
export class PruningBound {
  /** For each height above the area, the spans from which a falling body can still get there. */
  readonly #funnel: Span[][] = []
  readonly #slicePx: number
  readonly #lowestSlice: number
  /** If not, the funnel tells only whether the body has room there. */
  readonly #isFall: boolean

  constructor(
    cells: Cells,
    private readonly body: BodySettings,
    private readonly area: Edges,
    fromY: number,
  ) {
    const { tileHeight } = cells
    this.#slicePx = tileHeight / SLICES_PER_ROW
    this.#lowestSlice = this.#sliceAt(area.bottom)
    const canSlowDown = hasAbilities(body) || body.wallSlideSpeed > 0
    const slowestY = canSlowDown ? Infinity : fromY + (body.gravity * (body.coyoteMs / 1000) ** 2) / 2
    const highestSlice = Math.min(this.#sliceAt(slowestY) + 1, this.#sliceAt(area.top))
    let spans: Span[] = []
    for (let slice = this.#lowestSlice; slice >= highestSlice; slice--) {
      const top = slice * this.#slicePx
      const bottom = (slice + 1) * this.#slicePx
      if (bottom >= area.top) spans.push([area.left, area.right])
      else if (spans.length === 0) break
      const seconds =
        top < slowestY
          ? 2 * fallSeconds(body, tileHeight)
          : fallSeconds(body, bottom - slowestY) - fallSeconds(body, top - slowestY)
      spans = widen(cells, body, spans, bottom, SAFETY_FACTOR * body.runSpeed * seconds)
      this.#funnel.push(spans)
    }
    this.#isFall = this.#sliceAt(area.top) > this.#sliceAt(slowestY)
  }

  /** What computing it costs from the search budget. */
  get states(): number {
    return this.#funnel.length
  }

  isInRange(state: BodyState): boolean {
    const { area } = this
    if (!this.#canFlyTo(state, area.left, area.right, area.bottom)) return false
    if (!this.#isFall) return this.#funnel.some((spans) => spans.length > 0)
    const spans = this.#funnel[this.#lowestSlice - this.#sliceAt(state.y)]
    if (spans && state.vy > 0 && state.coyoteTicks === 0)
      return spans.some(([left, right]) => state.x >= left && state.x <= right)
    const mouthY = (this.#lowestSlice - this.#funnel.length + 2) * this.#slicePx
    const mouth = this.#funnel.at(-1) ?? []
    return mouth.some(([left, right]) => this.#canFlyTo(state, left, right, Math.max(mouthY, state.y)))
  }

  #canFlyTo(state: BodyState, left: number, right: number, y: number): boolean {
    return Math.max(left - state.x, state.x - right) <= rangeOf(this.body, state, y)
  }

  #sliceAt(y: number): number {
    return Math.floor((y - EPSILON_PX) / this.#slicePx)
  }
}

/** Where feet at `y` can be within `distance` of the spans, without the body passing a wall. */
function widen(cells: Cells, body: BodySettings, spans: Span[], y: number, distance: number): Span[] {
  const { tileWidth } = cells
  const half = body.width / 2 - EPSILON_PX
  const widened: Span[] = []
  for (const [left, right] of spans) {
    const lastColumn = Math.min(cells.columnAt(right + distance + half), cells.lastColumn + 2)
    for (
      let column = Math.max(cells.columnAt(left - distance - half), cells.firstColumn - 2);
      column <= lastColumn;
      column++
    ) {
      const roomLeft = column * tileWidth + half
      while (column <= lastColumn && isOpen(cells, body, column, y)) column++
      const roomRight = column * tileWidth - half
      const from = Math.max(left, roomLeft)
      const to = Math.min(right, roomRight)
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
