import { isOffMap, isSupported, moveBody, standOnSlope, traitsAround } from './bodyMove.js'
import { type BodyInput, type BodyState, type Landing, TICK_SECONDS, TICKS_PER_SECOND, tilt } from './bodyState.js'
import { SLOPE, UNKNOWN } from './cellKinds.js'
import type { Cells } from './cells.js'
import { climb, grabsLadder, holdsLadder } from './climbing.js'
import type { BodySettings } from './mapData.js'
import { CELLS, type TileMap } from './tileMap.js'
import { walkTopDown } from './topDown.js'

/** What is left of a jump's speed when the key is let go early. */
const RELEASED_JUMP_SHARE = 0.5

const WALKING = { drop: false, follow: true }
const FLYING = { drop: false, follow: false }
const DROPPING = { drop: true, follow: true }

/** Apart from the tick, so that a press between two ticks is kept. */
export function readJumpKey(state: BodyState, held: boolean, settings: BodySettings): void {
  if (held && !state.jumpHeld) state.pressTicks = 1 + ticksIn(settings.jumpBufferMs)
  state.jumpHeld = held
}

/** Advances `state` by one tick, in which an animation's `motion` moves it too. Returns the fall that it ended, if any. */
export function tick(
  state: BodyState,
  map: Pick<TileMap, typeof CELLS>,
  settings: BodySettings,
  input: BodyInput,
  motion?: { x: number; y: number },
): Landing | undefined {
  const cells = map[CELLS]
  const around = traitsAround(state, cells, settings)
  state.waiting = (around & UNKNOWN) !== 0
  if (state.waiting) return undefined

  const { vx, vy, grounded, thrown, jumping, pressTicks, coyoteTicks } = state
  state.onHazard = false
  if (around & SLOPE && !grounded) standOnSlope(state, cells, settings)
  if (motion && (motion.x !== 0 || motion.y !== 0)) {
    const follows = grounded && motion.y >= 0 && !settings.topDown
    moveBody(state, cells, settings, motion.x, motion.y, follows ? WALKING : FLYING)
  }
  const landing = advance(state, cells, settings, input)
  state.offMap = isOffMap(state, cells, settings)
  // A body that waits has come up to the chunk's edge, and is otherwise as it was.
  if (state.waiting) Object.assign(state, { vx, vy, grounded, thrown, jumping, pressTicks, coyoteTicks })
  else state.pressTicks = Math.max(state.pressTicks - 1, 0)
  return landing
}

function advance(state: BodyState, cells: Cells, settings: BodySettings, input: BodyInput): Landing | undefined {
  if (!settings.topDown) {
    state.climbing &&= holdsLadder(state, cells, settings)
    if (state.pressTicks > 0 && canJump(state, cells, settings)) startJump(state, settings)
    state.climbing ||= grabsLadder(state, cells, settings, input.moveY ?? 0)
    if (!state.climbing) return runAndFall(state, cells, settings, input)
  }
  state.waiting = (settings.topDown ? walkTopDown : climb)(state, cells, settings, input) === 'unknown'
  return undefined
}

function runAndFall(state: BodyState, cells: Cells, settings: BodySettings, input: BodyInput): Landing | undefined {
  const dx = run(state, settings, tilt(input.move))
  const dy = fall(state, settings)
  const options = input.drop ? DROPPING : WALKING
  const stop = moveBody(state, cells, settings, dx, dy, options)
  state.waiting = stop === 'unknown'
  if (state.waiting) return undefined

  const landed = stop === 'floor'
  const landing = followFall(state, landed, dy)
  state.grounded = (landed || dy === 0) && isSupported(state, cells, settings, options.drop)
  state.jumping &&= state.vy < 0
  state.thrown &&= !landed
  state.coyoteTicks = landed ? ticksIn(settings.coyoteMs) : Math.max(state.coyoteTicks - 1, 0)
  return landing
}

function run(state: BodyState, { runSpeed, acceleration }: BodySettings, move: number): number {
  state.thrown &&= move === 0
  if (!state.thrown) {
    const reach = acceleration === 0 ? Infinity : acceleration * TICK_SECONDS
    state.vx = Math.min(Math.max(move * runSpeed, state.vx - reach), state.vx + reach)
  }
  return state.vx * TICK_SECONDS
}

function canJump(state: BodyState, cells: Cells, settings: BodySettings): boolean {
  if (state.climbing) return true
  // A body just put on a floor is not `grounded` until its first tick has ended.
  return state.vy >= 0 && (state.coyoteTicks > 0 || isSupported(state, cells, settings, false))
}

function startJump(state: BodyState, { gravity, jumpHeight }: BodySettings): void {
  state.vy = -Math.sqrt(2 * gravity * jumpHeight)
  state.jumping = true
  state.climbing = false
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

function ticksIn(durationMs: number): number {
  return Math.round((durationMs * TICKS_PER_SECOND) / 1000)
}
