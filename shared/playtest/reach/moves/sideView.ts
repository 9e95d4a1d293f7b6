// The basic moves of a body with gravity: walk, step off, jump in full, drop and climb. Most routes need no others.

import { TICK_SECONDS } from '../../../runtime/bodyState'
import { BLOCKED, LADDER, ONE_WAY, PARTIAL } from '../../../runtime/cellKinds'
import { fly, isAtLadder, land, stepInAir, tryHarder } from './flights'
import { EPSILON_PX, feetRowAt, hasTraits } from './Ground'
import { riddenBy } from './lanes'
import { SIDES, type Arrivals, type Movement, type Side } from './movement'
import type { Run } from './Run'
import { nextAnchor, settle, walkTo } from './walking'

export const SIDE_VIEW: Movement = { settle, walkTo, nextAnchor, tryMoves, tryHarder, land }

function tryMoves(from: Run, ends: readonly Side[], arrivals: Arrivals): void {
  const { body, play } = from
  if (!body.grounded && !body.climbing) {
    for (const move of [0, ...SIDES]) fly(from.fork({ move }), arrivals)
    return
  }
  for (const side of SIDES) {
    if (ends.includes(side)) walk(from, side, arrivals)
    if (ends.includes(side) || play.settings.acceleration > 0) runUp(from.fork({ move: side }), side, arrivals)
    fly(from.fork({ move: side, jump: true }), arrivals)
  }
  if (hasAnythingOverhead(from)) fly(from.fork({ jump: true }), arrivals)
  const dropped = dropThrough(from)
  if (dropped) fly(dropped, arrivals)
  if (body.climbing || isAtLadder(from)) for (const side of SIDES) climb(from.fork({ moveY: side }), side, arrivals)
}

function walk(from: Run, side: Side, arrivals: Arrivals): void {
  if (riddenBy(from.play)) return
  const [run, to] = [from.fork(), nextAnchor(from, side)]
  walkTo(run, () => to)
  if (run.event === undefined && (run.body.grounded || run.body.climbing)) arrivals.arrive(run)
}

/** Runs past the next anchor and up to speed, and then jumps; or off the ledge, if that comes first. */
function runUp(run: Run, side: Side, arrivals: Arrivals): void {
  const { body, play } = run
  const { acceleration, runSpeed, width } = play.settings
  const worldX = (): number => body.x + play.scene.room.x
  const ridden = riddenBy(play)
  const toX = worldX() + side * (play.scene.tileWidth + width / 2)
  const wasClimbing = body.climbing
  while (
    (toX - worldX()) * side > 0 ||
    (ridden && riddenBy(play) === ridden) ||
    (!body.climbing && Math.abs(body.vx) < runSpeed)
  ) {
    const before = mayLeaveFloor(run, side) ? run.fork({ move: side, jump: true }) : undefined
    if (!run.step() || body.vx === 0) return
    if (body.grounded || body.climbing) continue
    if (before) fly(before, arrivals)
    return stepOff(run, side, arrivals)
  }
  if (acceleration > 0 && !wasClimbing) fly(run.hold({ move: side, jump: true }), arrivals)
}

/** Saves copying the state at each tick of a run on flat ground. */
function mayLeaveFloor({ body: { x, y }, play: { scene, settings } }: Run, side: Side): boolean {
  const ahead = x + side * settings.runSpeed * TICK_SECONDS
  return !hasTraits(scene, BLOCKED, scene.columnAt(ahead), feetRowAt(scene, y) + 1)
}

function stepOff(run: Run, side: Side, arrivals: Arrivals): void {
  if (run.body.coyoteTicks > 0) {
    const late = run.fork()
    let isAirborne = true
    while (isAirborne && late.body.coyoteTicks > 1) isAirborne = stepInAir(late, arrivals)
    if (isAirborne) fly(late.hold({ move: side, jump: true }), arrivals)
  }
  if (run.event !== 'spring') fly(run.fork({}), arrivals)
  fly(run, arrivals)
}

/** Drops through the one-way floor that `from` stands on. Undefined if it stands on anything else. */
export function dropThrough(from: Run): Run | undefined {
  const { body, play } = from
  const half = play.settings.width / 2
  const below = play.scene.traitsIn(body.x - half, body.y - EPSILON_PX, body.x + half, body.y + 1)
  if (!body.grounded || below & BLOCKED || !(below & (ONE_WAY | PARTIAL))) return undefined
  const run = from.fork({ drop: true })
  for (let fallen = 0; fallen < 1; fallen += run.body.vy * TICK_SECONDS)
    if (!run.step() || run.body.vy <= 0) return undefined
  return run.hold({})
}

/** Goes a row up or down, or to the end of the ladder. */
function climb(run: Run, side: Side, arrivals: Arrivals): void {
  const { body, play } = run
  const worldY = (): number => body.y + play.scene.room.y
  const toY = worldY() + side * play.scene.tileHeight
  do {
    const { x, y } = body
    if (!run.step()) return
    if (!body.grounded && !body.climbing) return fly(run.hold({}), arrivals)
    if (body.x === x && body.y === y) break
  } while (body.climbing && (toY - worldY()) * side > 0)
  arrivals.arrive(run)
}

/** With nothing to stand on, hold or touch above it, a jump straight up only comes down again. */
function hasAnythingOverhead({ body: { x, y }, play: { scene, settings } }: Run): boolean {
  const { jumpHeight, airJumps, height, width } = settings
  const top = y - jumpHeight * (1 + airJumps) - height
  const isOver = ({ left, right, bottom }: (typeof scene.room.actors)[number]): boolean =>
    left <= x + width && right >= x - width && bottom >= top
  if (scene.movers.length > 0 || scene.room.actors.some(isOver)) return true
  return (scene.traitsIn(x - EPSILON_PX, top, x + EPSILON_PX, y) & (ONE_WAY | LADDER)) !== 0
}
