import { isAtWall, isOffMap, isSupported, moveBody, standOnSlope, type Stop, traitsAround } from './bodyMove.js'
import {
  type BodyInput,
  type BodyState,
  copyOf,
  endMoves,
  type Landing,
  restoreMoves,
  TICK_SECONDS,
  TICKS_PER_SECOND,
  ticksIn,
  tilt,
} from './bodyState.js'
import { accelerationOf } from './bodySettings.js'
import { PARTIAL, UNKNOWN } from './cellKinds.js'
import type { Cells } from './cells.js'
import { climb, grabsLadder, holdsLadder } from './climbing.js'
import { fall, roundCorner, tryJump } from './jumping.js'
import type { BodySettings } from './mapData.js'
import { lengthOf, walkTopDown } from './topDown.js'

/** What an animation moves the body by, in one tick. */
export interface Motion {
  x: number
  y: number
}

const WALKING = { drop: false, follow: true }
const FLYING = { drop: false, follow: false }
const DROPPING = { drop: true, follow: true }

/** Apart from the tick, so that a press between two ticks is kept. */
export function readKeys(state: BodyState, { jump = false, dash = false }: BodyInput, settings: BodySettings): void {
  if (jump && !state.jumpHeld) state.pressTicks = 1 + ticksIn(settings.jumpBufferMs)
  state.jumpHeld = jump
  state.dashPressed ||= dash && !state.dashHeld
  state.dashHeld = dash
}

/** Advances `state` by one tick. Returns the fall that it ended, if any. */
export function tick(
  state: BodyState,
  cells: Cells,
  settings: BodySettings,
  input: BodyInput,
  motion?: Motion,
): Landing | undefined {
  const around = state.grounded && !cells.mayBeUnknown ? 0 : traitsAround(state, cells, settings)
  state.waiting = (around & UNKNOWN) !== 0
  if (state.waiting) return undefined

  const before = cells.mayBeUnknown ? copyOf(state) : undefined
  state.onHazard = false
  if (around & PARTIAL && !state.grounded) standOnSlope(state, cells, settings)
  if (motion && (motion.x !== 0 || motion.y !== 0)) {
    const follows = state.grounded && motion.y >= 0 && !settings.topDown
    moveBody(state, cells, settings, motion.x, motion.y, follows ? WALKING : FLYING)
  }
  const landing = advance(state, cells, settings, input)
  state.offMap = isOffMap(state, cells, settings)
  state.pressTicks = Math.max(state.pressTicks - 1, 0)
  state.dashPressed = false
  if (state.waiting && before) {
    // A body that waits has come up to the chunk's edge, and is otherwise as it was.
    const { x, y, climbing, onHazard, offMap } = state
    Object.assign(state, before, { x, y, climbing, onHazard, offMap, waiting: true })
  }
  return landing
}

function advance(state: BodyState, cells: Cells, settings: BodySettings, input: BodyInput): Landing | undefined {
  state.wallSliding = false
  face(state, settings, input)
  if (!settings.topDown) {
    state.climbing &&= holdsLadder(state, cells, settings)
    if (state.pressTicks > 0) tryJump(state, cells, settings)
  }
  if (state.dashPressed) tryDash(state, settings)
  if (state.dashTicks > 0) return dash(state, cells, settings, input)
  if (!settings.topDown) {
    state.climbing ||= grabsLadder(state, cells, settings, input.moveY ?? 0)
    if (!state.climbing) return runAndFall(state, cells, settings, input)
  }
  restoreMoves(state)
  state.wallJumpTicks = 0
  state.waiting = (settings.topDown ? walkTopDown : climb)(state, cells, settings, input) === 'unknown'
  return undefined
}

export function face(state: BodyState, { topDown }: BodySettings, { move = 0, moveY = 0 }: BodyInput): void {
  if (state.dashTicks > 0 || state.wallJumpTicks > 0 || (move === 0 && (!topDown || moveY === 0))) return
  const length = topDown ? lengthOf(move, moveY) : Math.abs(move)
  state.facingX = move / length
  state.facingY = topDown ? moveY / length : 0
}

function runAndFall(state: BodyState, cells: Cells, settings: BodySettings, input: BodyInput): Landing | undefined {
  const { wallSlideSpeed, cornerNudge } = settings
  const move = state.wallJumpTicks > 0 ? 0 : tilt(input.move)
  const dx = run(state, settings, move)
  let dy = fall(state, settings)
  if (
    wallSlideSpeed > 0 &&
    state.vy > wallSlideSpeed &&
    move !== 0 &&
    isAtWall(state, cells, settings, Math.sign(move))
  ) {
    state.vy = wallSlideSpeed
    state.wallSliding = true
    dy = Math.min(dy, wallSlideSpeed * TICK_SECONDS)
  }
  const { y, vy } = state
  let stop = moveBody(state, cells, settings, dx, dy, input.drop ? DROPPING : WALKING)
  if (stop === 'ceiling' && cornerNudge > 0) stop = roundCorner(state, cells, settings, y + dy - state.y, vy)
  return endMove(state, cells, settings, input, stop, dy)
}

export function run(state: BodyState, settings: BodySettings, move: number): number {
  state.thrown &&= move === 0
  if (!state.thrown) {
    const rate = accelerationOf(settings, move !== 0, state.grounded && state.vy >= 0)
    const reach = rate === 0 ? Infinity : rate * TICK_SECONDS
    state.vx = Math.min(Math.max(move * settings.runSpeed, state.vx - reach), state.vx + reach)
  }
  return state.vx * TICK_SECONDS
}

function tryDash(state: BodyState, { dashSpeed, dashMs }: BodySettings): void {
  if (state.dashUsed || dashSpeed === 0 || dashMs === 0) return
  endMoves(state)
  state.dashTicks = Math.max(ticksIn(dashMs), 1)
  state.dashUsed = true
}

function dash(state: BodyState, cells: Cells, settings: BodySettings, input: BodyInput): Landing | undefined {
  const { dashSpeed, runSpeed, topDown } = settings
  state.vx = state.facingX * dashSpeed
  state.vy = state.facingY * dashSpeed
  state.thrown = false
  const options = { drop: input.drop, follow: state.grounded && !topDown }
  const stop = moveBody(state, cells, settings, state.vx * TICK_SECONDS, state.vy * TICK_SECONDS, options)
  if (--state.dashTicks === 0 && dashSpeed > runSpeed) {
    // Or a body that is slow to brake would go much further than the dash.
    state.vx *= runSpeed / dashSpeed
    state.vy *= runSpeed / dashSpeed
  }
  state.waiting = stop === 'unknown'
  if (topDown || state.waiting) return undefined
  const isOnFloor = isSupported(state, cells, settings, input.drop ?? false)
  return endMove(state, cells, settings, input, isOnFloor ? 'floor' : 'nothing', 0)
}

export function endMove(
  state: BodyState,
  cells: Cells,
  settings: BodySettings,
  input: BodyInput,
  stop: Stop,
  dy: number,
): Landing | undefined {
  state.waiting = stop === 'unknown'
  if (state.waiting) return undefined

  const landed = stop === 'floor'
  const landing = followFall(state, landed, dy)
  state.grounded = (landed || dy === 0) && isSupported(state, cells, settings, input.drop ?? false)
  state.wallSliding &&= !landed
  state.jumping &&= state.vy < 0
  state.sprung &&= state.vy < 0
  state.thrown &&= !landed
  state.coyoteTicks = landed ? ticksIn(settings.coyoteMs) : Math.max(state.coyoteTicks - 1, 0)
  state.wallJumpTicks = landed ? 0 : Math.max(state.wallJumpTicks - 1, 0)
  if (landed && state.dashTicks === 0) restoreMoves(state)
  return landing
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
