/** All that a body remembers between ticks. It is flat, so a copy branches it. */
export interface BodyState {
  /** The middle of the feet. */
  x: number
  y: number
  /** Where it was before the last tick. */
  previousX: number
  previousY: number
  vx: number
  vy: number
  grounded: boolean
  climbing: boolean
  /** A wall slowed its fall in the last tick. */
  wallSliding: boolean
  /** The last tick's path overlapped a hazard. */
  onHazard: boolean
  /** It is wholly below the map or, top-down, wholly outside it. */
  offMap: boolean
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
  /** It rises from a spring, which no key changes. */
  sprung: boolean
  airJumpsUsed: number
  /** How many more ticks a jump off a wall cannot be steered. */
  wallJumpTicks: number
  /** The way that it was last steered. `facingY` is 0 unless it is top-down. */
  facingX: number
  facingY: number
  dashHeld: boolean
  /** No tick has seen the press yet. */
  dashPressed: boolean
  dashUsed: boolean
  /** How many more ticks it dashes. */
  dashTicks: number
}

export interface BodyInput {
  /** From -1, left, to 1. */
  move?: number
  /** From -1, up, to 1. Climbs a ladder or, top-down, walks. */
  moveY?: number
  jump?: boolean
  /** Falls through one-way tiles. */
  drop?: boolean
  dash?: boolean
}

/** A fall, measured from its highest point. */
export interface Landing {
  height: number
  timeMs: number
}

export const TICKS_PER_SECOND = 120
export const TICK_SECONDS = 1 / TICKS_PER_SECOND
export const TICK_MS = 1000 / TICKS_PER_SECOND

/** A body at rest with no past. */
export function stateAt(x: number, y: number): BodyState {
  return {
    x,
    y,
    previousX: x,
    previousY: y,
    vx: 0,
    vy: 0,
    grounded: false,
    climbing: false,
    wallSliding: false,
    onHazard: false,
    offMap: false,
    waiting: false,
    thrown: false,
    jumping: false,
    jumpHeld: false,
    pressTicks: 0,
    coyoteTicks: 0,
    fallFromY: y,
    fallTicks: 0,
    sprung: false,
    airJumpsUsed: 0,
    wallJumpTicks: 0,
    facingX: 1,
    facingY: 0,
    dashHeld: false,
    dashPressed: false,
    dashUsed: false,
    dashTicks: 0,
  }
}

/** Spelt out, because a spread gives the copy another hidden class, and every tick then reads it the slow way. */
export function copyOf(state: BodyState): BodyState {
  return {
    x: state.x,
    y: state.y,
    previousX: state.previousX,
    previousY: state.previousY,
    vx: state.vx,
    vy: state.vy,
    grounded: state.grounded,
    climbing: state.climbing,
    wallSliding: state.wallSliding,
    onHazard: state.onHazard,
    offMap: state.offMap,
    waiting: state.waiting,
    thrown: state.thrown,
    jumping: state.jumping,
    jumpHeld: state.jumpHeld,
    pressTicks: state.pressTicks,
    coyoteTicks: state.coyoteTicks,
    fallFromY: state.fallFromY,
    fallTicks: state.fallTicks,
    sprung: state.sprung,
    airJumpsUsed: state.airJumpsUsed,
    wallJumpTicks: state.wallJumpTicks,
    facingX: state.facingX,
    facingY: state.facingY,
    dashHeld: state.dashHeld,
    dashPressed: state.dashPressed,
    dashUsed: state.dashUsed,
    dashTicks: state.dashTicks,
  }
}

/** Puts it there, with no path from where it was. It keeps its velocity. */
export function place(state: BodyState, x: number, y: number): void {
  state.x = state.previousX = x
  state.y = state.previousY = state.fallFromY = y
  state.grounded = state.wallSliding = state.onHazard = state.offMap = false
  state.coyoteTicks = state.fallTicks = 0
}

export function placeAtRest(state: BodyState, x: number, y: number): void {
  place(state, x, y)
  endMoves(state)
  restoreMoves(state)
  state.vx = state.vy = 0
  state.thrown = false
}

/** Ends whatever decides its velocity, for something else to set that. */
export function endMoves(state: BodyState): void {
  state.jumping = state.climbing = state.sprung = false
  state.dashTicks = state.wallJumpTicks = 0
}

/** Gives back the air jumps and the dash, as landing does. */
export function restoreMoves(state: BodyState): void {
  state.airJumpsUsed = 0
  state.dashUsed = false
}

export function ticksIn(durationMs: number): number {
  return Math.round((durationMs * TICKS_PER_SECOND) / 1000)
}

/** A stick's tilt, held to what a stick can do. */
export function tilt(value = 0): number {
  return Math.min(Math.max(value, -1), 1)
}
