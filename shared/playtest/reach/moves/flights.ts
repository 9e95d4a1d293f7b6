// A body in the air, and the moves that it has there.

import { isAtWall } from '../../../runtime/bodyMove'
import { LADDER } from '../../../runtime/cellKinds'
import { hasDash } from './abilities'
import { feetRowAt } from './floors'
import { SIDES, type Arrivals } from './movement'
import type { Run } from './Run'

/** Two flights that come to a choice within this many cells of each other go on as one. */
const CHOICE_CELLS = 2
const LONG_COAST_TICKS = 10_000

/** Flies to a landing, steering each way off a spring. At its top and at a wall, it tries the abilities that it may. */
export function fly(first: Run, arrivals: Arrivals): void {
  const flights = [first]
  for (let run = flights.pop(); run; run = flights.pop()) {
    const { body } = run
    let hasTopped = false
    let hasMetWall = false
    let isOffSpring = body.sprung
    do {
      if (run.event === 'spring') {
        flights.push(...waysOffSpring(run, arrivals))
        break
      }
      if (body.grounded || body.vy < 0 || body.dashTicks > 0 || run.ticks === 0) continue
      const meetsWall: boolean = !hasMetWall && arrivals.keepsApexes && isPushingOnWall(run)
      if (hasTopped && !meetsWall) continue
      if (isOffSpring && isFirstAt(run, arrivals, 'turn', CHOICE_CELLS))
        for (const move of SIDES) if (move !== run.keys.move) flights.push(run.fork({ move }))
      if (arrivals.triesHarder) flights.push(...abilityMoves(run, arrivals))
      else if (arrivals.keepsApexes && isFirstAt(run, arrivals, meetsWall ? 'wall' : 'top', CHOICE_CELLS))
        arrivals.noteApex(run)
      hasTopped = true
      hasMetWall ||= meetsWall
      isOffSpring = false
    } while (flyOn(run, arrivals, flights))
  }
}

export function tryHarder(from: Run, arrivals: Arrivals): void {
  for (const run of abilityMoves(from, arrivals)) fly(run, arrivals)
}

function waysOffSpring(run: Run, arrivals: Arrivals): Run[] {
  const ways = [0, ...SIDES].map((move) => run.fork({ move })).filter((way) => isFirstAt(way, arrivals, 'spring', 0.5))
  if (ways[0]) arrivals.launch(ways[0].fork())
  return ways
}

/** Jumps go both ways: off a wall, that is back to it and away. */
function abilityMoves(run: Run, arrivals: Arrivals): Run[] {
  const isOnWall = run.play.settings.wallJumpSpeed > 0 && isPushingOnWall(run)
  const mayJump = isOnWall || canJumpAgain(run)
  const mayDash = canDash(run)
  if (!(mayJump || mayDash) || !isFirstAt(run, arrivals, isOnWall ? 'wall' : 'top', CHOICE_CELLS)) return []
  const jumps = mayJump ? SIDES.flatMap((side) => pressJump(run, side) ?? []) : []
  if (isOnWall && jumps[0]) arrivals.launch(jumps[0].fork())
  const { move } = run.keys
  const dashes =
    mayDash && !isPushingOnWall(run)
      ? SIDES.filter((side) => side !== -move).flatMap((side) => pressDash(run, side) ?? [])
      : []
  return [...jumps, ...dashes]
}

export function isPushingOnWall({ body, keys, play }: Run): boolean {
  return body.vx === 0 && keys.move !== 0 && isAtWall(body, play.scene, play.settings, keys.move)
}

export function canJumpAgain({ body, play }: Run): boolean {
  return body.airJumpsUsed + 1 <= play.settings.airJumps
}

export function canDash({ body, play }: Run): boolean {
  return !body.dashUsed && hasDash(play.settings)
}

/** A copy that has pressed jump afresh, and has played the tick of the press. */
export function pressJump(from: Run, move: number): Run | undefined {
  const run = from.fork({ move: from.keys.move })
  if (run.body.jumpHeld && !run.step()) return undefined
  return run.hold({ move, jump: true }).step() ? run : undefined
}

export function pressDash(from: Run, move: number): Run | undefined {
  const run = from.fork({ move, dash: true })
  return run.step() ? run.hold({ move }) : undefined
}

/** From 0 to 63: what tells two flights apart, of all that they have picked up and spent. */
export function usedKeyOf({ body, acts }: Run): number {
  return ((acts.length & 3) * 8 + (body.airJumpsUsed & 7)) * 2 + (body.dashUsed ? 1 : 0)
}

const CHOICES = ['spring', 'turn', 'top', 'wall', 'skid'] as const

function isFirstAt(run: Run, arrivals: Arrivals, choice: (typeof CHOICES)[number], cells: number): boolean {
  const {
    body,
    keys,
    play: { scene },
  } = run
  const column = Math.floor((body.x + scene.room.x) / (cells * scene.tileWidth)) & 0xfff
  const row = Math.floor((body.y + scene.room.y) / (Math.max(cells, 1) * scene.tileHeight)) & 0xfff
  return arrivals.isFirst(
    (((usedKeyOf(run) * 3 + Math.sign(keys.move) + 1) * CHOICES.length + CHOICES.indexOf(choice)) * 0x1000 + row) *
      0x1000 +
      column,
    run,
  )
}

/** Up to and with the next tick in which anything happens. */
function flyOn(run: Run, arrivals: Arrivals, onward: Run[]): boolean {
  if (run.ticks > 0) coastInAir(run, LONG_COAST_TICKS)
  return stepInAir(run, arrivals, onward)
}

/** Runs at most so many ticks after which `stepInAir` would do nothing. Returns how many. */
export function coastInAir(run: Run, most: number): number {
  const { grounded, jumpHeld, jumping } = run.body
  return grounded || (jumpHeld && !jumping) ? 0 : run.coast(most, true)
}

/**
 * One tick in the air. False once the flight is over. A landing, or a grab of a ladder, arrives. To `onward` it adds the
 * ways on from a landing where the body cannot stop.
 */
export function stepInAir(run: Run, arrivals: Arrivals, onward?: Run[]): boolean {
  const { body } = run
  const { x, y, vy } = body
  if (!run.step()) return false
  if (hasFooting(run)) {
    if (arrivals.arrive(run) || !onward || !isFirstAt(run, arrivals, 'skid', 0.5)) return false
    const jump = pressJump(run, run.keys.move)
    if (jump) onward.push(jump)
    while (body.grounded && body.vx !== 0) if (!run.hold({ move: run.keys.move }).step()) return false
    return !body.grounded
  }
  const { apexGravity, apexSpeed } = run.play.settings
  if (body.jumpHeld && !body.jumping && !(apexGravity > 0 && body.vy < apexSpeed)) run.hold({ move: run.keys.move })
  if (body.vy >= 0 && body.dashTicks === 0 && hasMetLadder(run, x, y)) {
    const grab = run.fork({ moveY: -1 })
    if (grab.step() && hasFooting(grab)) arrivals.arrive(grab)
  }
  // A body that cannot fall would hang for ever.
  return body.x !== x || body.y !== y || body.vy !== vy || body.dashTicks > 0
}

function hasFooting({ body }: Run): boolean {
  return body.climbing || (body.grounded && body.dashTicks === 0)
}

/** A flight that is played again beside a mover may come down a few ticks later than it did. */
const MOST_LATE_TICKS = 30

export function land(run: Run): boolean {
  for (let ticks = 0; !hasFooting(run); ticks++) if (ticks === MOST_LATE_TICKS || !run.step()) return false
  return true
}

/** Whether a tick from `x`, `y` has topped out at a ladder, or brought the body to another cell of one. */
function hasMetLadder(run: Run, x: number, y: number): boolean {
  const { body } = run
  const { scene } = run.play
  const isNew =
    body.vy === 0 || scene.columnAt(x) !== scene.columnAt(body.x) || feetRowAt(scene, y) !== feetRowAt(scene, body.y)
  return isNew && isAtLadder(run)
}

export function isAtLadder({ body: { x, y }, play: { scene, settings } }: Run): boolean {
  // It looks into the cell under the floor, since a one-way tile over a ladder is that ladder's top.
  return (scene.traitsIn(x, y - settings.height, x + 2e-7, y + 1.5 * scene.tileHeight) & LADDER) !== 0
}
