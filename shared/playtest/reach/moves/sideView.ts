// The basic moves of a body with gravity: walk, step off, jump in full, drop and climb. Most routes need no others.

import { TICK_SECONDS } from '../../../runtime/bodyState'
import { BLOCKED, LADDER, ONE_WAY, PARTIAL } from '../../../runtime/cellKinds'
import { fly, isAtLadder, land, stepInAir, tryHarder } from './flights'
import { EPSILON_PX, feetRowAt, hasTraits } from './floors'
import { riddenBy } from './lanes'
import { fullTiltTicks, SIDES, type Arrivals, type Movement, type Heading } from './movement'
import type { Run } from './Run'
import { comeToRest, nextAnchor, nextMiddle, walkTo } from './walking'

export const SIDE_VIEW: Movement = { comeToRest, walkTo, nextAnchor, tryMoves, tryHarder, land }

function tryMoves(from: Run, ends: readonly Heading[], arrivals: Arrivals): void {
  const { body, play } = from
  if (!body.grounded && !body.climbing) {
    for (const move of [0, ...SIDES]) fly(from.fork({ move }), arrivals)
    return
  }
  for (const side of SIDES) {
    const isEnd = body.climbing || ends.includes(side)
    const mayWalk = (isEnd || play.settings.acceleration > 0) && runUp(from.fork({ move: side }), side, arrivals)
    if (isEnd && mayWalk) walk(from, side, arrivals)
    fly(from.fork({ move: side, jump: true }), arrivals)
  }
  if (hasAnythingOverhead(from)) fly(from.fork({ jump: true }), arrivals)
  const dropped = dropThrough(from)
  if (dropped) fly(dropped, arrivals)
  const ways = body.climbing ? ends : isAtLadder(from) ? SIDES : []
  for (const side of ways) climb(from.fork({ moveY: side }), side, arrivals)
}

function walk(from: Run, side: Heading, arrivals: Arrivals): void {
  if (riddenBy(from.play)) return
  const [run, to] = [from.fork(), { x: nextMiddle(from, side), y: from.body.y }]
  walkTo(run, () => to)
  if (run.event === undefined && (run.body.grounded || run.body.climbing)) arrivals.arrive(run)
}

/**
 * Runs past the next anchor and up to speed, and then jumps; or off the ledge, if that comes first. False if it was off
 * the ledge before that anchor, so that there is no walking there.
 */
function runUp(run: Run, side: Heading, arrivals: Arrivals): boolean {
  const { body, play } = run
  const { acceleration, runSpeed, width } = play.settings
  const worldX = (): number => body.x + play.scene.room.x
  const ridden = riddenBy(play)
  const toX = worldX() + side * (play.scene.tileWidth + width / 2)
  const middleX = nextMiddle(run, side) + play.scene.room.x
  const wasClimbing = body.climbing
  while (
    (toX - worldX()) * side > 0 ||
    (ridden && riddenBy(play) === ridden) ||
    (!body.climbing && Math.abs(body.vx) < runSpeed)
  ) {
    if ((toX - worldX()) * side > 0) run.coast(fullTiltTicks(toX - worldX(), runSpeed))
    const before = mayLeaveFloor(run, side) ? run.fork({ move: side, jump: true }) : undefined
    if (!run.step() || body.vx === 0) return true
    if (body.grounded || body.climbing) continue
    const hasPassed = (worldX() - middleX) * side >= 0
    if (before) fly(before, arrivals)
    stepOff(run, side, arrivals)
    return hasPassed
  }
  if (acceleration > 0 && !wasClimbing) fly(run.hold({ move: side, jump: true }), arrivals)
  return true
}

/** Saves copying the state at each tick of a run on flat ground. */
function mayLeaveFloor({ body: { x, y }, play: { scene, settings } }: Run, side: Heading): boolean {
  const ahead = x + side * settings.runSpeed * TICK_SECONDS
  return !hasTraits(scene, BLOCKED, scene.columnAt(ahead), feetRowAt(scene, y) + 1)
}

function stepOff(run: Run, side: Heading, arrivals: Arrivals): void {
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
function climb(run: Run, side: Heading, arrivals: Arrivals): void {
  const { body, play } = run
  const worldY = (): number => body.y + play.scene.room.y
  const toY = worldY() + side * play.scene.tileHeight
  do {
    const { x, y } = body
    if (!run.step()) return
    if (!body.grounded && !body.climbing) return fly(run.hold({}), arrivals)
    if (body.x === x && body.y === y) break
    if (body.climbing) run.coast(fullTiltTicks(toY - worldY(), play.settings.climbSpeed))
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
