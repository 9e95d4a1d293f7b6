import { TOUCH_PX } from './axis.js'
import type { BodySettings } from './mapData.js'
import type { Box, Trace } from './sweep.js'
import type { TileMap } from './tileMap.js'

export const TICKS_PER_SECOND = 120
const TICK_SECONDS = 1 / TICKS_PER_SECOND
/** What is left of a jump's speed when the key is let go early. */
const RELEASED_JUMP_SHARE = 0.5

/** All that a body remembers between ticks. It is flat, so `{ ...state }` branches it. */
export interface BodyState {
  /** The middle of the feet. */
  x: number
  y: number
  vx: number
  vy: number
  grounded: boolean
  /** It is at the edge of a chunk that is not loaded. */
  waiting: boolean
  /** It keeps a `vx` that was set by hand, until it is steered or lands. */
  thrown: boolean
  /** It rises in a jump that letting go would cut short. */
  jumping: boolean
  jumpHeld: boolean
  /** How many more ticks a press of jump counts for. */
  pressTicks: number
  /** How many more ticks a jump may start in the air. */
  coyoteTicks: number
  fallFromY: number
  fallTicks: number
}

export interface BodyInput {
  /** From -1, left, to 1. */
  move?: number
  jump?: boolean
  /** Falls through one-way tiles. */
  drop?: boolean
  /** From -1, up, to 1. Meant for ladders, which a body does not climb yet. */
  moveY?: number
}

/** A fall, measured from its highest point. */
export interface Landing {
  height: number
  timeMs: number
}

/** A body at rest with no past. */
export function stateAt(x: number, y: number): BodyState {
  return {
    x,
    y,
    vx: 0,
    vy: 0,
    grounded: false,
    waiting: false,
    thrown: false,
    jumping: false,
    jumpHeld: false,
    pressTicks: 0,
    coyoteTicks: 0,
    fallFromY: y,
    fallTicks: 0,
  }
}

/** Apart from the tick, so that a press between two ticks is kept. */
export function readJumpKey(state: BodyState, held: boolean, settings: BodySettings): void {
  if (held && !state.jumpHeld) state.pressTicks = 1 + ticksIn(settings.jumpBufferMs)
  state.jumpHeld = held
}

/** Advances `state` by one tick. Returns the fall that it ended, if any. */
export function tick(state: BodyState, map: TileMap, settings: BodySettings, input: BodyInput): Landing | undefined {
  const box = boxOf(state, settings)
  state.waiting = !map.isKnown(box)
  if (state.waiting) return undefined

  const before = { ...state }
  const dx = run(state, settings, input.move ?? 0)
  if (state.pressTicks > 0 && canJump(state, map, settings)) startJump(state, settings)
  const dy = fall(state, settings)
  const trace = map.trace(box, dx, dy, input)

  if (trace.waiting) {
    Object.assign(state, before, { x: trace.x + box.width / 2, y: trace.y + box.height, waiting: true })
    return undefined
  }
  // Sums are taken from the feet, not back from the box, which would round a body that stands still.
  state.x = trace.hitX ? trace.x + box.width / 2 : state.x + dx
  state.y = trace.hitY ? feetAt(trace, trace.hitY.row, map, box) : state.y + dy
  if (trace.hitX) state.vx = 0
  if (trace.hitY) state.vy = 0

  const landing = followFall(state, trace.landed, dy)
  state.grounded = (trace.landed || dy === 0) && isSupported(state, map, settings, input)
  state.jumping &&= state.vy < 0
  state.thrown &&= !trace.landed
  state.pressTicks = Math.max(state.pressTicks - 1, 0)
  state.coyoteTicks = trace.landed ? ticksIn(settings.coyoteMs) : Math.max(state.coyoteTicks - 1, 0)
  return landing
}

function run(state: BodyState, { runSpeed, acceleration }: BodySettings, move: number): number {
  state.thrown &&= move === 0
  if (!state.thrown) {
    const wanted = Math.min(Math.max(move, -1), 1) * runSpeed
    const reach = acceleration === 0 ? Infinity : acceleration * TICK_SECONDS
    state.vx = Math.min(Math.max(wanted, state.vx - reach), state.vx + reach)
  }
  const dx = state.vx * TICK_SECONDS
  // A stick's noise must not hang the body on a corner that it never gets onto.
  return Math.abs(dx) > TOUCH_PX ? dx : 0
}

function canJump(state: BodyState, map: TileMap, settings: BodySettings): boolean {
  // A body just put on a floor is not `grounded` until its first tick has ended.
  return state.vy >= 0 && (state.coyoteTicks > 0 || isSupported(state, map, settings, {}))
}

function startJump(state: BodyState, { gravity, jumpHeight }: BodySettings): void {
  state.vy = -Math.sqrt(2 * gravity * jumpHeight)
  state.jumping = true
  state.pressTicks = 0
  state.coyoteTicks = 0
}

/** Applies gravity, and returns how far the tick moves down. */
function fall(state: BodyState, { gravity, maxFallSpeed }: BodySettings): number {
  if (state.jumping && !state.jumpHeld) {
    state.vy *= RELEASED_JUMP_SHARE
    state.jumping = false
  }
  const from = state.vy
  const pulled = from + gravity * TICK_SECONDS
  if (from < 0 && pulled > 0) {
    // The tick ends at the very top, so that a jump of 48 px gets onto a ledge of 48 px.
    state.vy = 0
    return -(from * from) / (2 * gravity)
  }
  state.vy = Math.max(from, Math.min(pulled, maxFallSpeed))
  return ((from + state.vy) / 2) * TICK_SECONDS
}

function feetAt(trace: Trace, row: number, map: TileMap, box: Box): number {
  return trace.landed ? row * map.tileHeight : trace.y + box.height
}

function followFall(state: BodyState, landed: boolean, dy: number): Landing | undefined {
  state.fallTicks++
  if (dy > 0 && !landed) return undefined
  const height = Math.max(state.y - state.fallFromY, 0)
  const landing =
    landed && !state.grounded ? { height, timeMs: (state.fallTicks * 1000) / TICKS_PER_SECOND } : undefined
  state.fallFromY = state.y
  state.fallTicks = 0
  return landing
}

function isSupported(state: BodyState, map: TileMap, settings: BodySettings, input: BodyInput): boolean {
  return map.trace(boxOf(state, settings), 0, Number.MIN_VALUE, input).landed
}

function boxOf({ x, y }: BodyState, { width, height }: BodySettings): Box {
  return { x: x - width / 2, y: y - height, width, height }
}

function ticksIn(durationMs: number): number {
  return Math.round((durationMs * TICKS_PER_SECOND) / 1000)
}
