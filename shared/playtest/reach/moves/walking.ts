// Coming to rest at an exact point, on a floor, a mover or a ladder.

import { minBy } from 'es-toolkit'
import type { Point } from '../../../base/geometry'
import { TOUCH_PX } from '../../../runtime/axis'
import { accelerationOf } from '../../../runtime/bodySettings'
import { TICK_SECONDS } from '../../../runtime/bodyState'
import { BLOCKED, HAZARD, LADDER, PARTIAL } from '../../../runtime/cellKinds'
import type { BodySettings, Cell } from '../../../runtime/index'
import { floorsUnder, hasTraits } from './floors'
import { middleOf, riddenBy } from './lanes'
import { fullTiltTicks, gainOf, tiltTowards, type Rest, type Heading, type Walk } from './movement'
import type { Run } from './Run'

/** A mover may keep a body from ever coming to rest. */
const MOST_SETTLING_TICKS = 240

function stopsAtOnce({ acceleration, deceleration }: BodySettings): boolean {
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
    if (Math.abs(move) === 1 && body.vx * distance >= 0)
      ticks += run.coast(fullTiltTicks(distance, settings.runSpeed, settings.acceleration))
    if (!run.step() || !body.grounded || play.scene.room !== room) return 'lost'
    isBlocked ||= body.vx === 0 && Math.abs(move) > 0 && Math.abs(to(run).x - body.x) > TOUCH_PX && isStuck(run, move)
  }
  return 'lost'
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
  const { climbSpeed } = play.settings
  const { room } = play.scene
  const tilt = (distance: number): number => tiltTowards(distance, 0, climbSpeed, Infinity, Infinity)
  for (;;) {
    const { x, y } = body
    const move = tilt(to.x - x)
    const moveY = tilt(to.y - y)
    if (move === 0 && moveY === 0 && areKeysUp(run)) return 'arrived'
    if (!run.hold({ move, moveY }).step() || !body.climbing || play.scene.room !== room) return 'lost'
    if (move === 0 && moveY === 0) continue
    if (body.x === x && body.y === y) return 'blocked'
    const left = Math.min(move === 0 ? Infinity : Math.abs(to.x - x), moveY === 0 ? Infinity : Math.abs(to.y - y))
    run.coast(fullTiltTicks(left, climbSpeed))
  }
}

export function nextMiddle({ body, play: { scene } }: Run, side: Heading): number {
  return (scene.columnAt(body.x) + side + 0.5) * scene.tileWidth
}

export function nextAnchor(run: Run, side: Heading): Point {
  const { body } = run
  const { scene } = run.play
  return body.climbing
    ? { x: body.x, y: (scene.rowAt(body.y) + side + 0.5) * scene.tileHeight }
    : { x: nextMiddle(run, side), y: body.y }
}

/** With its feet in the ladder, it can climb both ways through a one-way tile. With only its head there, it cannot. */
export function isOnRung({ body: { x, y }, play: { scene } }: Run): boolean {
  return hasTraits(scene, LADDER, scene.columnAt(x), scene.rowAt(y))
}

export function comeToRest(landed: Run): Rest | undefined {
  const stopped = landed.fork()
  if (!brake(stopped)) return undefined
  for (const [index, to] of anchorsNear(stopped).entries()) {
    const run = stopped.fork()
    const walk = walkTo(run, to)
    const isRegular = run.body.climbing ? walk === 'arrived' && isOnRung(run) : index === 0
    if (walk !== 'lost') return { run, footing: isRegular ? 'regular' : 'odd' }
    // It has climbed onto a floor, or crossed into another room.
    const hasMovedOn = stopped.body.climbing
      ? run.body.grounded
      : run.body.grounded && run.play.scene !== stopped.play.scene
    if (hasMovedOn && run.event === undefined && run.ticks - landed.ticks < MOST_SETTLING_TICKS) return comeToRest(run)
  }
  return undefined
}

/**
 * The regular anchor that `comeToRest` would make for, and the cell that bears it, without running the walk. Undefined
 * by a hazard, or on a ladder by a part of a cell, where the walk may not get there. A floor's `y` is only near.
 */
export function predictRest(landed: Run): (Point & Cell) | undefined {
  const stopped = landed.body.climbing || stopsAtOnce(landed.play.settings) ? landed : landed.fork()
  if (!brake(stopped) || stopped.met !== landed.met || stopped.play.scene !== landed.play.scene) return undefined
  const { body, play } = stopped
  const { cells } = play.scene.room
  const { tileWidth, tileHeight } = cells
  const { x, y } = body
  const across = (play.settings.width + tileWidth) / 2
  const traits = cells.traitsIn(x - across, y - play.settings.height - 1, x + across, y + 1)
  if (body.climbing) {
    const column = cells.columnAt(x)
    const row = Math.floor(y / tileHeight - 0.5)
    return traits & (HAZARD | PARTIAL)
      ? undefined
      : { x: (column + 0.5) * tileWidth, y: (row + 0.5) * tileHeight, column, row }
  }
  if (traits & HAZARD) return undefined
  let nearest: (Point & Cell) | undefined
  for (const { column, row } of floorsUnder(cells, body, play.settings)) {
    const middle = (column + 0.5) * tileWidth
    if (!nearest || Math.abs(middle - x) < Math.abs(nearest.x - x)) nearest = { x: middle, y, column, row }
  }
  return nearest
}

/** Whether no corner overhead could stop a body on its way up or down a slope to a point. */
export function hasHeadroom({ body, play: { scene, settings } }: Run, to: Point): boolean {
  if (body.climbing || body.y === to.y) return true
  const half = settings.width / 2
  const left = Math.min(body.x, to.x) - half
  const right = Math.max(body.x, to.x) + half
  const top = Math.min(body.y, to.y) - settings.height
  const bottom = Math.max(body.y, to.y) - settings.height
  return !(scene.traitsIn(left, top, right, bottom + 1) & (BLOCKED | PARTIAL))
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
  const { x, y } = body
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
