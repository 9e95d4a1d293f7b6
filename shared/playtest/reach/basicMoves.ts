import { TICK_SECONDS, type BodyState } from '../../runtime/bodyState'
import { LADDER, ONE_WAY } from '../../runtime/cellKinds'
import { EPSILON_PX, type Level } from './Level'
import type { Search } from './Search'
import type { SearchState } from './SearchGraph'

const SIDES = [1, -1] as const
type Side = (typeof SIDES)[number]

/** The basic moves: walk, step off, full jump, drop and climb. Most routes need no others. */
export function tryBasicMoves(search: Search, from: SearchState): void {
  const { state } = from
  const { level } = search
  if (!state.grounded && !state.climbing) fly(search, from.fork({}))
  for (const side of SIDES) walk(search, from.fork({ move: side }), side)
  const ledge = from.origin?.ledge ?? 0
  for (const move of SIDES) if (move !== -ledge) fly(search, from.fork({ move, jump: true }))
  if (hasPlatformOverhead(level, state)) fly(search, from.fork({ jump: true }))
  const dropped = dropThrough(search, from)
  if (dropped) fly(search, dropped)
  if (!state.climbing && !isAtLadder(level, state)) return
  for (const side of SIDES) climb(search, from.fork({ moveY: side }), side)
}

/** Drops through the one-way tile that `from` stands on. Undefined if it stands on anything else. */
export function dropThrough(search: Search, from: SearchState): SearchState | undefined {
  const { level } = search
  const isOnOneWay =
    from.state.grounded && level.floorsUnder(from.state).every(({ column, row }) => level.has(ONE_WAY, column, row))
  if (!isOnOneWay) return undefined
  const current = from.fork({ drop: true })
  while (current.state.y < from.state.y + 1) if (!search.step(current) || current.state.vy <= 0) return undefined
  return current.hold({})
}

/** One tick in the air. False once the flight is over. A landing, or a grab of a ladder, is added to the graph. */
export function stepInAir(search: Search, current: SearchState): boolean {
  const { state } = current
  const { x, y, vy } = state
  if (!search.step(current)) return false
  if (state.grounded || state.climbing) {
    // A landing with the key still down could not start the next jump.
    if (state.jumpHeld && !search.step(current.hold({ move: current.keys.move }))) return false
    if (!state.grounded && !state.climbing) return true
    search.graph.arrive(current)
    return false
  }
  if (state.jumpHeld && !state.jumping) current.hold({ move: current.keys.move })
  if (state.vy >= 0 && hasMetLadder(search.level, state, x, y)) grab(search, current.fork({ moveY: -1 }))
  // A body that cannot fall would hang for ever.
  return state.x !== x || state.y !== y || state.vy !== vy
}

function fly(search: Search, current: SearchState): void {
  while (stepInAir(search, current));
}

/** Goes to the middle of the next cell, or as far towards it as the ground does. */
function walk(search: Search, current: SearchState, side: Side): void {
  const { level, graph } = search
  const { state } = current
  const toX = (level.columnAt(state.x) + side + 0.5) * level.tileWidth
  for (let ticks = 0; (toX - state.x) * side > EPSILON_PX; ticks++) {
    const before = mayLeaveFloor(level, state, side) ? current.fork() : undefined
    const { x, vx } = state
    if (!search.step(current)) return
    if (!state.grounded && !state.climbing) {
      const isNewLedge = before?.state.grounded && (ticks > 0 || current.origin?.ledge !== side)
      return isNewLedge ? graph.arrive(before, side) : stepOff(search, current, side)
    }
    if (state.x === x && vx === 0) return graph.arrive(current, side)
  }
  graph.arrive(current)
}

/** Saves copying the state at each tick of a walk on flat ground. */
function mayLeaveFloor(level: Level, { x, y }: BodyState, side: Side): boolean {
  const ahead = x + side * level.body.runSpeed * TICK_SECONDS
  return !level.isFloor(level.columnAt(ahead), level.feetRowAt(y) + 1)
}

function stepOff(search: Search, current: SearchState, side: Side): void {
  if (current.state.coyoteTicks > 0) {
    const late = current.fork()
    let isAirborne = true
    while (isAirborne && late.state.coyoteTicks > 1) isAirborne = stepInAir(search, late)
    if (isAirborne) fly(search, late.hold({ move: side, jump: true }))
  }
  fly(search, current.fork({}))
  fly(search, current)
}

/** Goes up or down until the feet are in the next row, or the ladder ends. */
function climb(search: Search, current: SearchState, side: Side): void {
  const { level } = search
  const { state } = current
  const fromRow = level.feetRowAt(state.y)
  do {
    const { x, y } = state
    if (!search.step(current)) return
    if (!state.grounded && !state.climbing) return fly(search, current.hold({}))
    if (state.x === x && state.y === y) break
  } while (state.climbing && (level.feetRowAt(state.y) - fromRow) * side <= 0)
  search.graph.arrive(current)
}

function grab(search: Search, current: SearchState): void {
  if (search.step(current) && (current.state.climbing || current.state.grounded)) search.graph.arrive(current)
}

/** Whether a tick from `x`, `y` has topped out at a ladder, or brought the body to another cell of one. */
function hasMetLadder(level: Level, state: BodyState, x: number, y: number): boolean {
  const isNew =
    state.vy === 0 || level.columnAt(x) !== level.columnAt(state.x) || level.feetRowAt(y) !== level.feetRowAt(state.y)
  return isNew && isAtLadder(level, state)
}

/** Whether a one-way tile or a ladder is above. Without one, a jump straight up only comes down again. */
function hasPlatformOverhead(level: Level, { x, y }: BodyState): boolean {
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
