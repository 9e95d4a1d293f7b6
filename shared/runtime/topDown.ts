import { moveBody, type Stop } from './bodyMove.js'
import { accelerationOf } from './bodySettings.js'
import { type BodyInput, type BodyState, TICK_SECONDS, tilt } from './bodyState.js'
import type { Cells } from './cells.js'
import type { BodySettings } from './mapData.js'

/** One tick seen from above: no gravity, and the same speed in every direction. */
export function walkTopDown(state: BodyState, cells: Cells, settings: BodySettings, input: BodyInput): Stop {
  const moveX = tilt(input.move)
  const moveY = tilt(input.moveY)
  state.thrown &&= moveX === 0 && moveY === 0
  if (!state.thrown) {
    const speed = walkingSpeed(settings, moveX, moveY)
    steer(state, moveX * speed, moveY * speed, accelerationOf(settings, moveX !== 0 || moveY !== 0, true))
  }
  state.grounded = true
  return moveBody(state, cells, settings, state.vx * TICK_SECONDS, state.vy * TICK_SECONDS, { drop: input.drop })
}

/** What each axis's tilt is multiplied by. */
export function walkingSpeed({ runSpeed }: BodySettings, moveX: number, moveY: number): number {
  return runSpeed / Math.max(lengthOf(moveX, moveY), 1)
}

function steer(state: BodyState, vx: number, vy: number, acceleration: number): void {
  const change = lengthOf(vx - state.vx, vy - state.vy)
  const share = acceleration === 0 ? 1 : (acceleration * TICK_SECONDS) / change
  state.vx = share < 1 ? state.vx + (vx - state.vx) * share : vx
  state.vy = share < 1 ? state.vy + (vy - state.vy) * share : vy
}

// Math.hypot is rounded differently from one engine to the next, and a route must replay on all of them.
export function lengthOf(x: number, y: number): number {
  return Math.sqrt(x * x + y * y)
}
