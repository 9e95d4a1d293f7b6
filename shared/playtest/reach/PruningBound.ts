import { TICK_SECONDS, type BodyState } from '../../runtime/bodyState'
import { BLOCKED, HAZARD, SLOPE } from '../../runtime/cellKinds'
import type { BodySettings } from '../../runtime/index'
import { EPSILON_PX, type Level } from './Level'

/** The area, in world pixels, that the middle of the feet must enter to reach a cell or a goal. */
export interface SearchTarget {
  left: number
  right: number
  top: number
  bottom: number
  isWanted(): boolean
  /** The rounded airborne states that have been tried for it. */
  tried: Set<number>
}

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
    if (!this.#isBelow)
      return this.#funnel.some((spans) => spans.length > 0) && canFlyTo(body, state, target, target.bottom)
    if (!canFlyTo(body, state, target, target.bottom)) return false
    const height = this.#lowestSlice - this.#sliceAt(state.y)
    const spans = this.#funnel[height]
    if (spans && state.vy > 0 && state.coyoteTicks === 0)
      return spans.some(([left, right]) => state.x >= left && state.x <= right)
    const mouthY = (this.#lowestSlice - this.#funnel.length + 2) * this.#slicePx
    return (
      this.#funnel.at(-1)?.some(([left, right]) => canFlyTo(body, state, { left, right }, Math.max(mouthY, state.y))) ??
      false
    )
  }

  #sliceAt(y: number): number {
    return Math.floor((y - EPSILON_PX) / this.#slicePx)
  }
}

/** Whether a body with nothing in its way could be between `left` and `right` before it has fallen past `y`. */
function canFlyTo(
  body: BodySettings,
  state: BodyState,
  { left, right }: Pick<SearchTarget, 'left' | 'right'>,
  y: number,
): boolean {
  const canJump = state.grounded || state.climbing || state.coyoteTicks > 0
  const vy = canJump ? -jumpSpeed(body) : state.vy
  if (vy >= 0 && state.y > y) return false
  const seconds = secondsUntil(body, state.y, vy, y) + (canJump ? body.coyoteMs / 1000 : 0)
  return Math.max(left - state.x, state.x - right) <= body.runSpeed * seconds
}

export function jumpSpeed({ gravity, jumpHeight }: BodySettings): number {
  return Math.sqrt(2 * gravity * jumpHeight)
}

/** How long until feet at `fromY` come down past `toY`, and a little more. Minus infinity if they never rise to it. */
export function secondsUntil(body: BodySettings, fromY: number, vy: number, toY: number): number {
  const drop = toY - fromY + (vy * vy) / (2 * body.gravity)
  return drop < -EPSILON_PX ? -Infinity : fallSeconds(body, Math.max(drop, 0)) - vy / body.gravity + 2 * TICK_SECONDS
}

function fallSeconds({ gravity, maxFallSpeed }: BodySettings, drop: number): number {
  const isCapped = drop > maxFallSpeed ** 2 / (2 * gravity)
  return isCapped ? drop / maxFallSpeed + maxFallSpeed / (2 * gravity) : Math.sqrt((2 * drop) / gravity)
}

/** Whether the body has the headroom in a column for its feet to be at `y`. */
export function isOpen(level: Level, column: number, y: number): boolean {
  const feetRow = level.feetRowAt(y)
  if (level.has(BLOCKED | HAZARD, column, feetRow)) return false
  for (let row = level.feetRowAt(y - level.body.height + 2 * EPSILON_PX); row < feetRow; row++) {
    if (level.has(BLOCKED | HAZARD | SLOPE, column, row)) return false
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
