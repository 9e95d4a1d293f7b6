import { clamp } from 'es-toolkit'
import { TICK_SECONDS } from '../../runtime/bodyState'
import { dropThrough, stepInAir } from './basicMoves'
import type { Level } from './Level'
import type { Search } from './Search'
import type { SearchState } from './SearchGraph'
import type { PruningBound } from './targets'

const MOVES = [1, -1, 0]
/** Airborne states within this share of a cell of each other count as one. */
const QUANTUM = 0.375
/** The most ticks between two choices in the air. */
const MAX_INTERVAL_TICKS = 6
/** With acceleration, quick key changes matter less and make many more states, so choices are further apart. */
const INTERVAL_FACTOR_WITH_ACCELERATION = 1.5
/** What a choice costs from the search budget, for the copy of the state that it keeps. */
const STATES_PER_CHOICE = 30

/**
 * Tries every way of steering and of releasing jump, a few ticks at a time, while a target is in range. Flights with
 * fewer key changes go first. It yields after each, so that the caller can expand a landing.
 */
export function* tryFineMoves(search: Search, starts: SearchState[], bounds: PruningBound[]): Generator<void> {
  const { level } = search
  const { body } = level
  const ticksPerQuantum = clamp((QUANTUM * level.tileWidth) / (body.runSpeed * TICK_SECONDS), 1, MAX_INTERVAL_TICKS)
  const interval = Math.round(ticksPerQuantum * (body.acceleration > 0 ? INTERVAL_FACTOR_WITH_ACCELERATION : 1))
  const isPromising = ({ state }: SearchState): boolean => bounds.some((each) => each.isInRange(state))
  const firstFlights = [...starts, ...starts.flatMap((start) => stepsAround(search, start, interval))]
    .filter(isPromising)
    .flatMap((from) => takeOffs(search, from))

  const choices: SearchState[] = []
  for (const current of breadthFirst(firstFlights, choices)) {
    const wanted = bounds.filter(({ target }) => target.isWanted())
    if (search.exhausted || wanted.length === 0) return
    let lastKey = NaN
    while (stepInAirFor(search, current, interval)) {
      const key = keyOf(level, current, interval)
      if (key === lastKey) continue
      lastKey = key
      const untried = wanted.filter((each) => !each.target.tried.has(key) && each.isInRange(current.state))
      if (untried.length === 0) break
      for (const { target } of untried) target.tried.add(key)
      choices.push(current.fork())
      search.spend(STATES_PER_CHOICE + untried.length)
    }
    yield
  }
}

/**
 * Breadth first: the first flights, then the turns from each choice that is added meanwhile. Used choices are released.
 */
function* breadthFirst(firstFlights: SearchState[], choices: SearchState[]): Generator<SearchState> {
  yield* firstFlights
  while (choices.length > 0) for (const choice of choices.splice(0)) yield* turns(choice)
}

/** Places to jump from within a cell either side of a node, and the moments just after walking off. */
function stepsAround(search: Search, start: SearchState, interval: number): SearchState[] {
  return [1, -1].flatMap((move) => {
    const current = start.fork({ move })
    const { state } = current
    const steps: SearchState[] = []
    for (let ticks = 1; Math.abs(state.x - start.state.x) < search.level.tileWidth; ticks++) {
      const { x, vx } = state
      if (!search.step(current) || (state.x === x && vx === 0)) break
      const isAirborne = !state.grounded && !state.climbing
      if (isAirborne || ticks % interval === 0) steps.push(current.fork())
      if (isAirborne) break
    }
    return steps
  })
}

function takeOffs(search: Search, from: SearchState): SearchState[] {
  const { grounded, climbing } = from.state
  const faller = grounded || climbing ? dropThrough(search, from) : from
  return MOVES.flatMap((move) => [from.fork({ move, jump: true }), ...(faller ? [faller.fork({ move })] : [])])
}

/** Every other choice of keys that could make a difference. */
function turns(current: SearchState): SearchState[] {
  const { state, keys } = current
  const jumps = state.jumping || state.coyoteTicks > 0 ? [keys.jump, !keys.jump] : [false]
  return jumps.flatMap((jump) =>
    MOVES.filter((move) => move !== keys.move || jump !== keys.jump).map((move) => current.fork({ move, jump })),
  )
}

function stepInAirFor(search: Search, current: SearchState, ticks: number): boolean {
  for (let done = 0; done < ticks; done++) if (!stepInAir(search, current)) return false
  return true
}

/** Only the key is rounded. The search state keeps the exact state. */
function keyOf({ body, tileWidth, tileHeight }: Level, { state, keys }: SearchState, interval: number): number {
  const across = Math.round(state.x / (QUANTUM * tileWidth)) & 0xfff
  const down = Math.round(state.y / (QUANTUM * tileHeight)) & 0xffff
  const fall = Math.round(state.vy / (body.gravity * interval * TICK_SECONDS)) & 0xff
  const speedChange = body.acceleration * interval * TICK_SECONDS
  const speedQuantum = Math.max(speedChange, body.runSpeed / 4)
  const speed = body.acceleration > 0 ? Math.round(state.vx / speedQuantum) & 0xf : 0
  // A slow turn changes the speed too little to show at once, so the held key is part of the state.
  const run = speed * 3 + (speedChange > 0 && speedChange < speedQuantum ? keys.move + 1 : 0)
  const jump = state.jumping ? 1 : state.coyoteTicks > 0 ? 2 : 0
  return (((run * 4 + jump) * 0x100 + fall) * 0x10000 + down) * 0x1000 + across
}
