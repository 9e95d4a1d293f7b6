// Coming to rest at an exact point, on a floor, a mover or a ladder.

import { minBy } from 'es-toolkit'
import type { Point } from '../../../base/geometry'
import { TOUCH_PX } from '../../../runtime/axis'
import { accelerationOf } from '../../../runtime/bodySettings'
import { TICK_SECONDS } from '../../../runtime/bodyState'
import type { BodySettings } from '../../../runtime/index'
import { floorsUnder } from './Ground'
import { middleOf, riddenBy } from './lanes'
import { gainOf, tiltTowards, type Movement, type Side, type Walk } from './movement'
import type { Run } from './Run'

/** A mover may keep a body from ever coming to rest. */
const MOST_SETTLING_TICKS = 240

export function stopsAtOnce({ acceleration, deceleration }: BodySettings): boolean {
  return acceleration === 0 && deceleration === 0
}

export function walkTo(run: Run, to: (run: Run) => Point): Walk {
  const { body, play } = run
  if (body.climbing) return climbTo(run, to(run))
  const mostTicks =
    MOST_SETTLING_TICKS + (3 * Math.abs(to(run).x - body.x)) / (play.settings.runSpeed * TICK_SECONDS || 1)
  for (let ticks = 0, isBlocked = false; ticks < mostTicks; ticks++) {
    const { settings } = play
    const distance = isBlocked ? 0 : to(run).x - body.x
    const isStill = body.vx === 0 || (stopsAtOnce(settings) && settings.airAcceleration === 0)
    if (Math.abs(distance) <= TOUCH_PX && isStill && areKeysUp(run)) return isBlocked ? 'blocked' : 'arrived'
    const gain = gainOf(accelerationOf(settings, true, true))
    const move = tiltTowards(distance, body.vx, settings.runSpeed, gain, gainOf(accelerationOf(settings, false, true)))
    const { room } = play.scene
    run.hold({ move })
    if (Math.abs(move) === 1 && body.vx * distance >= 0) ticks += run.coast(fullTiltTicks(distance, settings))
    if (!run.step() || !body.grounded || play.scene.room !== room) return 'lost'
    isBlocked ||= body.vx === 0 && Math.abs(move) > 0 && Math.abs(to(run).x - body.x) > TOUCH_PX && isStuck(run, move)
  }
  return 'lost'
}

/** How many ticks of a walk are sure to come before the last in which it need not brake. */
function fullTiltTicks(distance: number, { runSpeed, acceleration }: BodySettings): number {
  const braking = acceleration === 0 ? 0 : runSpeed ** 2 / (2 * acceleration)
  return Math.ceil((Math.abs(distance) - braking) / (runSpeed * TICK_SECONDS)) - 2
}

/** Whether a stop is a wall's doing, and not the turning point of a change of direction. */
function isStuck(run: Run, move: number): boolean {
  const next = run.fork({ move })
  return next.step() && next.body.vx === 0
}

function areKeysUp({ body }: Run): boolean {
  return !body.jumpHeld && !body.dashHeld && body.pressTicks === 0 && body.dashTicks === 0
}

function climbTo(run: Run, to: Point): Walk {
  const { body, play } = run
  const tilt = (distance: number): number => tiltTowards(distance, 0, play.settings.climbSpeed, Infinity, Infinity)
  for (;;) {
    const [{ x, y }, { room }] = [body, play.scene]
    const [move, moveY] = [tilt(to.x - x), tilt(to.y - y)]
    if (move === 0 && moveY === 0 && areKeysUp(run)) return 'arrived'
    if (!run.hold({ move, moveY }).step() || !body.climbing || play.scene.room !== room) return 'lost'
    if (body.x === x && body.y === y && (move !== 0 || moveY !== 0)) return 'blocked'
  }
}

export function nextAnchor({ body, play: { scene } }: Run, side: Side): Point {
  return { x: (scene.columnAt(body.x) + side + 0.5) * scene.tileWidth, y: body.y }
}

export const settle: Movement['settle'] = (landed) => {
  const stopped = landed.fork()
  if (!brake(stopped)) return undefined
  for (const [index, to] of anchorsNear(stopped).entries()) {
    const run = stopped.fork()
    if (walkTo(run, to) !== 'lost') return { run, footing: index === 0 && !run.body.climbing ? 'regular' : 'odd' }
    // It has climbed onto a floor, or crossed into another room.
    const hasMovedOn = stopped.body.climbing
      ? run.body.grounded
      : run.body.grounded && run.play.scene !== stopped.play.scene
    if (hasMovedOn && run.event === undefined && run.ticks - landed.ticks < MOST_SETTLING_TICKS) return settle(run)
  }
  return undefined
}

/** False if it slides off. */
function brake(run: Run): boolean {
  const { body, play } = run
  if (body.climbing || stopsAtOnce(play.settings)) return true
  const [steered, released] = [true, false].map((isSteered) => gainOf(accelerationOf(play.settings, isSteered, true)))
  while (Math.abs(body.vx) > Math.max(steered ?? 0, released ?? 0)) {
    const move = (released ?? 0) >= (steered ?? 0) ? 0 : -Math.sign(body.vx)
    if (!run.hold({ move }).step() || !body.grounded) return false
  }
  return true
}

/** The regular one first. */
function anchorsNear(run: Run): ((run: Run) => Point)[] {
  const { body, play } = run
  const { scene, settings } = play
  const { tileWidth, tileHeight } = scene
  const [x, y] = [body.x, body.y]
  const ridden = riddenBy(play)
  if (ridden) return [(later) => middleOf(ridden, later.play)]
  if (body.climbing) {
    const rungs = [Math.floor, Math.ceil].map((round) => (round(y / tileHeight - 0.5) + 0.5) * tileHeight)
    return rungs.map((rung) => () => ({ x: (scene.columnAt(x) + 0.5) * tileWidth, y: rung }))
  }
  const middles = floorsUnder(scene, body, settings).map(({ column }) => (column + 0.5) * tileWidth)
  const middle = minBy(middles, (each) => Math.abs(each - x)) ?? (scene.columnAt(x) + 0.5) * tileWidth
  const quarters = [Math.floor, Math.ceil].map((round) => (round((4 * x) / tileWidth) * tileWidth) / 4)
  return [middle, ...quarters, Math.floor(x), Math.ceil(x)].map((at) => () => ({ x: at, y }))
}
