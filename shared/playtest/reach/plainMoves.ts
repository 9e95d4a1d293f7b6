import { type BodyState, TICK_SECONDS } from '../../runtime/bodyState'
import { LADDER, ONE_WAY } from '../../runtime/cellKinds'
import { HAIR_PX, type Level } from './Level'
import type { Runner } from './Runner'
import type { Search } from './Search'

const SIDES = [1, -1] as const
type Side = (typeof SIDES)[number]

/** What a player does without thinking: walks, steps off, jumps in full, drops and climbs. Most routes need no more. */
export function tryPlainMoves(search: Search, from: Runner): void {
  const { state } = from
  const { level } = search
  if (!state.grounded && !state.climbing) fly(search, from.fork({}))
  for (const side of SIDES) walk(search, from.fork({ move: side }), side)
  const brink = from.origin?.brink ?? 0
  for (const move of SIDES) if (move !== -brink) fly(search, from.fork({ move, jump: true }))
  if (hasHoldOverhead(level, state)) fly(search, from.fork({ jump: true }))
  const dropped = dropThrough(search, from)
  if (dropped) fly(search, dropped)
  if (!state.climbing && !isAtLadder(level, state)) return
  for (const side of SIDES) climb(search, from.fork({ moveY: side }), side)
}

/** A runner that has just passed the top of the one-way tile that `from` stands on, if it does. */
export function dropThrough(search: Search, from: Runner): Runner | undefined {
  const { level } = search
  const isOnOneWay =
    from.state.grounded && level.floorsUnder(from.state).every(({ column, row }) => level.has(ONE_WAY, column, row))
  if (!isOnOneWay) return undefined
  const runner = from.fork({ drop: true })
  while (runner.state.y < from.state.y + 1) if (!search.step(runner) || runner.state.vy <= 0) return undefined
  return runner.hold({})
}

/** One tick in the air. False once the flight is over; one that ends on the ground or a ladder has arrived. */
export function glide(search: Search, runner: Runner): boolean {
  const { state } = runner
  const { x, y, vy } = state
  if (!search.step(runner)) return false
  if (state.grounded || state.climbing) {
    // A landing with the key still down could not start the next jump.
    if (state.jumpHeld && !search.step(runner.hold({ move: runner.keys.move }))) return false
    if (!state.grounded && !state.climbing) return true
    search.stands.arrive(runner)
    return false
  }
  if (state.jumpHeld && !state.jumping) runner.hold({ move: runner.keys.move })
  if (state.vy >= 0 && hasMetRung(search.level, state, x, y)) grab(search, runner.fork({ moveY: -1 }))
  // A body that cannot fall would hang for ever.
  return state.x !== x || state.y !== y || state.vy !== vy
}

function fly(search: Search, runner: Runner): void {
  while (glide(search, runner));
}

/** Goes to the middle of the next cell, or as far towards it as the ground does. */
function walk(search: Search, runner: Runner, side: Side): void {
  const { level, stands } = search
  const { state } = runner
  const toX = (level.columnAt(state.x) + side + 0.5) * level.tileWidth
  for (let ticks = 0; (toX - state.x) * side > HAIR_PX; ticks++) {
    const before = mayLeaveFloor(level, state, side) ? runner.fork() : undefined
    const { x, vx } = state
    if (!search.step(runner)) return
    if (!state.grounded && !state.climbing) {
      const isNewBrink = before?.state.grounded && (ticks > 0 || runner.origin?.brink !== side)
      return isNewBrink ? stands.arrive(before, side) : stepOff(search, runner, side)
    }
    if (state.x === x && vx === 0) return stands.arrive(runner, side)
  }
  stands.arrive(runner)
}

/** Spares a copy of the state at each tick of a level walk. */
function mayLeaveFloor(level: Level, { x, y }: BodyState, side: Side): boolean {
  const ahead = x + side * level.body.runSpeed * TICK_SECONDS
  return !level.isFloor(level.columnAt(ahead), level.feetRowAt(y) + 1)
}

function stepOff(search: Search, runner: Runner, side: Side): void {
  if (runner.state.coyoteTicks > 0) {
    const late = runner.fork()
    let isAloft = true
    while (isAloft && late.state.coyoteTicks > 1) isAloft = glide(search, late)
    if (isAloft) fly(search, late.hold({ move: side, jump: true }))
  }
  fly(search, runner.fork({}))
  fly(search, runner)
}

/** Goes up or down until the feet are in the next row, or the ladder ends. */
function climb(search: Search, runner: Runner, side: Side): void {
  const { level } = search
  const { state } = runner
  const fromRow = level.feetRowAt(state.y)
  do {
    const { x, y } = state
    if (!search.step(runner)) return
    if (!state.grounded && !state.climbing) return fly(search, runner.hold({}))
    if (state.x === x && state.y === y) break
  } while (state.climbing && (level.feetRowAt(state.y) - fromRow) * side <= 0)
  search.stands.arrive(runner)
}

function grab(search: Search, runner: Runner): void {
  if (search.step(runner) && (runner.state.climbing || runner.state.grounded)) search.stands.arrive(runner)
}

/** Whether a tick from `x`, `y` has topped out at a ladder, or brought the body to another cell of one. */
function hasMetRung(level: Level, state: BodyState, x: number, y: number): boolean {
  const isNew =
    state.vy === 0 || level.columnAt(x) !== level.columnAt(state.x) || level.feetRowAt(y) !== level.feetRowAt(state.y)
  return isNew && isAtLadder(level, state)
}

/** Otherwise a jump straight up would only come down again. */
function hasHoldOverhead(level: Level, { x, y }: BodyState): boolean {
  const topRow = Math.max(level.feetRowAt(y - level.body.jumpHeight - level.body.height), level.bounds.y)
  for (let row = level.feetRowAt(y); row >= topRow; row--)
    if (level.has(ONE_WAY | LADDER, level.columnAt(x), row)) return true
  return false
}

function isAtLadder(level: Level, { x, y }: BodyState): boolean {
  // Two rows down, since a one-way tile over a ladder is that ladder's top.
  for (let row = level.feetRowAt(y - level.body.height); row <= level.feetRowAt(y) + 2; row++) {
    if (level.has(LADDER, level.columnAt(x), row)) return true
  }
  return false
}
