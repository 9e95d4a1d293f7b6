import { clamp } from 'es-toolkit'
import { TICK_SECONDS } from '../../runtime/bodyState'
import type { Level } from './Level'
import { dropThrough, glide } from './plainMoves'
import type { Prospect } from './Prospect'
import type { Runner } from './Runner'
import type { Search } from './Search'

const MOVES = [1, -1, 0]
/** Two flights are taken for one when they are within this share of a cell of each other. */
const GRAIN = 0.375
/** The most ticks between two choices in the air. */
const LONGEST_BEAT = 6
/** Momentum blurs quick changes of keys, and makes many more states of them. */
const BEAT_WITH_MOMENTUM = 1.5
/** What a choice counts for against the bound, for the copy that it keeps waiting. */
const STATES_PER_CHOICE = 30

/**
 * Tries every way of steering and of letting go of jump, a few ticks at a time, for as long as a prospect is in range.
 * Flights with fewer changes of keys go first. It yields after each, so that the caller can follow up a landing.
 */
export function* tryFineMoves(search: Search, starts: Runner[], prospects: Prospect[]): Generator<void> {
  const { level } = search
  const { body } = level
  const ticksPerGrain = clamp((GRAIN * level.tileWidth) / (body.runSpeed * TICK_SECONDS), 1, LONGEST_BEAT)
  const beat = Math.round(ticksPerGrain * (body.acceleration > 0 ? BEAT_WITH_MOMENTUM : 1))
  const isPromising = ({ state }: Runner): boolean => prospects.some((each) => each.isInRange(state))
  const firstFlights = [...starts, ...starts.flatMap((start) => stepsAround(search, start, beat))]
    .filter(isPromising)
    .flatMap((from) => takeOffs(search, from))

  const choices: Runner[] = []
  for (const runner of inTurn(firstFlights, choices)) {
    const wanted = prospects.filter(({ target }) => target.isWanted())
    if (search.exhausted || wanted.length === 0) return
    let lastKey = NaN
    while (glideFor(search, runner, beat)) {
      const key = keyOf(level, runner, beat)
      if (key === lastKey) continue
      lastKey = key
      const untried = wanted.filter((each) => !each.target.tried.has(key) && each.isInRange(runner.state))
      if (untried.length === 0) break
      for (const { target } of untried) target.tried.add(key)
      choices.push(runner.fork())
      search.spend(STATES_PER_CHOICE + untried.length)
    }
    yield
  }
}

/** The first flights, then the turns from each choice that is added meanwhile. What has been flown is let go of. */
function* inTurn(firstFlights: Runner[], choices: Runner[]): Generator<Runner> {
  yield* firstFlights
  while (choices.length > 0) for (const choice of choices.splice(0)) yield* turns(choice)
}

/** Places to jump from within a cell either side of a stand, and the moments just after walking off. */
function stepsAround(search: Search, start: Runner, beat: number): Runner[] {
  return [1, -1].flatMap((move) => {
    const runner = start.fork({ move })
    const { state } = runner
    const steps: Runner[] = []
    for (let ticks = 1; Math.abs(state.x - start.state.x) < search.level.tileWidth; ticks++) {
      const { x, vx } = state
      if (!search.step(runner) || (state.x === x && vx === 0)) break
      const isAloft = !state.grounded && !state.climbing
      if (isAloft || ticks % beat === 0) steps.push(runner.fork())
      if (isAloft) break
    }
    return steps
  })
}

function takeOffs(search: Search, from: Runner): Runner[] {
  const { grounded, climbing } = from.state
  const faller = grounded || climbing ? dropThrough(search, from) : from
  return MOVES.flatMap((move) => [from.fork({ move, jump: true }), ...(faller ? [faller.fork({ move })] : [])])
}

/** Every other choice of keys that could make a difference. */
function turns(runner: Runner): Runner[] {
  const { state, keys } = runner
  const jumps = state.jumping || state.coyoteTicks > 0 ? [keys.jump, !keys.jump] : [false]
  return jumps.flatMap((jump) =>
    MOVES.filter((move) => move !== keys.move || jump !== keys.jump).map((move) => runner.fork({ move, jump })),
  )
}

function glideFor(search: Search, runner: Runner, ticks: number): boolean {
  for (let done = 0; done < ticks; done++) if (!glide(search, runner)) return false
  return true
}

/** Only the key is rounded. The runner keeps the exact state. */
function keyOf({ body, tileWidth, tileHeight }: Level, { state, keys }: Runner, beat: number): number {
  const across = Math.round(state.x / (GRAIN * tileWidth)) & 0xfff
  const down = Math.round(state.y / (GRAIN * tileHeight)) & 0xffff
  const fall = Math.round(state.vy / (body.gravity * beat * TICK_SECONDS)) & 0xff
  const speedChange = body.acceleration * beat * TICK_SECONDS
  const speedGrain = Math.max(speedChange, body.runSpeed / 4)
  const speed = body.acceleration > 0 ? Math.round(state.vx / speedGrain) & 0xf : 0
  // A turn that takes several beats to show must not be taken for the flight that it left.
  const run = speed * 3 + (speedChange > 0 && speedChange < speedGrain ? keys.move + 1 : 0)
  const jump = state.jumping ? 1 : state.coyoteTicks > 0 ? 2 : 0
  return (((run * 4 + jump) * 0x100 + fall) * 0x10000 + down) * 0x1000 + across
}
