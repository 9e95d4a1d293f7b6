import { boxOf, isAtWall, isSupported, moveBody, type Stop } from './bodyMove.js'
import { type BodyState, endMoves, TICK_SECONDS, ticksIn } from './bodyState.js'
import type { Cells } from './cells.js'
import type { BodySettings } from './mapData.js'
import { traceThrough } from './tileMap.js'

/** What is left of a jump's speed when the key is let go early. */
const RELEASED_JUMP_SHARE = 0.5
/** The key towards the wall is still down after a jump off it, and would undo the jump at once. */
const WALL_JUMP_TICKS = ticksIn(150)

/** Starts the first jump that it can: off the ground, off a wall, or in the air. */
export function tryJump(state: BodyState, cells: Cells, settings: BodySettings): void {
  if (hasFooting(state, cells, settings)) return startJump(state, settings)
  const wall = settings.wallJumpSpeed > 0 ? sideOfWall(state, cells, settings) : 0
  if (wall !== 0) {
    startJump(state, settings)
    state.vx = -wall * settings.wallJumpSpeed
    state.facingX = -wall
    state.thrown = true
    state.wallJumpTicks = WALL_JUMP_TICKS
  } else if (state.airJumpsUsed + 1 <= settings.airJumps) {
    startJump(state, settings)
    state.airJumpsUsed++
  }
}

function hasFooting(state: BodyState, cells: Cells, settings: BodySettings): boolean {
  if (state.climbing) return true
  // A body just put on a floor is not `grounded` until its first tick has ended.
  return state.vy >= 0 && (state.coyoteTicks > 0 || isSupported(state, cells, settings, false))
}

/** Between two walls, the one that it faces. */
function sideOfWall(state: BodyState, cells: Cells, settings: BodySettings): number {
  const ahead = state.facingX
  if (isAtWall(state, cells, settings, ahead)) return ahead
  return isAtWall(state, cells, settings, -ahead) ? -ahead : 0
}

function startJump(state: BodyState, settings: BodySettings): void {
  endMoves(state)
  state.vy = -jumpSpeed(settings)
  state.jumping = true
  state.pressTicks = 0
  state.coyoteTicks = 0
}

/** The speed at which a held jump peaks at `jumpHeight`. */
export function jumpSpeed({ gravity, jumpHeight, apexGravity, apexSpeed }: BodySettings): number {
  if (apexGravity === 0 || apexSpeed === 0) return Math.sqrt(2 * gravity * jumpHeight)
  const apexHeight = Math.min((apexSpeed * apexSpeed) / (2 * apexGravity), jumpHeight)
  return Math.sqrt(2 * apexGravity * apexHeight + 2 * gravity * (jumpHeight - apexHeight))
}

export function throwUp(state: BodyState, { gravity }: BodySettings, height: number): void {
  endMoves(state)
  state.vy = -Math.sqrt(2 * gravity * height)
  state.sprung = true
  state.grounded = false
  state.coyoteTicks = 0
}

/** Applies gravity, and returns how far the tick moves down. */
export function fall(state: BodyState, settings: BodySettings): number {
  if (state.jumping && !state.jumpHeld) {
    state.vy *= RELEASED_JUMP_SHARE
    state.jumping = false
  }
  const { gravity, fallGravity, apexGravity, apexSpeed, maxFallSpeed } = settings
  const from = state.vy
  const floats = state.jumpHeld && !state.sprung && apexGravity > 0 && apexSpeed > 0
  if (floats && Math.abs(from) < apexSpeed) return pull(state, apexGravity, maxFallSpeed, TICK_SECONDS)
  if (from >= 0) return pull(state, fallGravity || gravity, maxFallSpeed, TICK_SECONDS)
  if (!floats || from + gravity * TICK_SECONDS <= -apexSpeed) return pull(state, gravity, maxFallSpeed, TICK_SECONDS)
  // Gravity changes within the tick, or the jump would miss its height.
  const seconds = (-apexSpeed - from) / gravity
  return pull(state, gravity, maxFallSpeed, seconds) + pull(state, apexGravity, maxFallSpeed, TICK_SECONDS - seconds)
}

function pull(state: BodyState, gravity: number, maxFallSpeed: number, seconds: number): number {
  const from = state.vy
  const pulled = from + gravity * seconds
  if (from < 0 && pulled > 0) {
    // The tick ends at the very top, so that a jump of 48 px gets onto a ledge of 48 px.
    state.vy = 0
    return -(from * from) / (2 * gravity)
  }
  state.vy = Math.max(from, Math.min(pulled, maxFallSpeed))
  return ((from + state.vy) / 2) * seconds
}

/** For a body that a ceiling has stopped `dy` short: moves it aside by the fewest pixels that let it rise on at `vy`. */
export function roundCorner(state: BodyState, cells: Cells, settings: BodySettings, dy: number, vy: number): Stop {
  const box = boxOf(state, settings)
  const most = Math.min(settings.cornerNudge, settings.width)
  for (let pixels = 1; pixels < most + 1; pixels++) {
    for (const side of [state.facingX, -state.facingX]) {
      const dx = side * Math.min(pixels, most)
      if (traceThrough(cells, box, dx, 0, {}).hitX) continue
      if (traceThrough(cells, { ...box, x: box.x + dx }, 0, Math.min(dy, -1), {}).hitY) continue
      moveBody(state, cells, settings, dx, 0, {})
      state.vy = vy
      return moveBody(state, cells, settings, 0, dy, {})
    }
  }
  return 'ceiling'
}
