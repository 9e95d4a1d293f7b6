// Every way of steering, releasing and pressing, a few ticks at a time, for as long as a target is in range.

import { clamp } from 'es-toolkit'
import { copyOf, TICK_SECONDS, type BodyState } from '../../../runtime/bodyState'
import type { BodySettings } from '../../../runtime/index'
import type { Room } from '../../../runtime/rooms'
import { hasAbilities } from './abilities'
import {
  canDash,
  canJumpAgain,
  coastInAir,
  fly,
  isPushingOnWall,
  pressDash,
  pressJump,
  stepInAir,
  usedKeyOf,
} from './flights'
import { SIDES, type Arrivals } from './movement'
import type { Run } from './Run'
import { dropThrough } from './sideView'

const MOVES = [1, -1, 0]
/** Airborne states within this share of a cell of each other count as one. */
const QUANTUM = 0.375
/** The most ticks between two choices in the air. */
const MAX_INTERVAL_TICKS = 6
/** With acceleration or moves in the air there are many more states and each matters less, so choices are further apart. */
const COARSER = 1.5
/** What a choice costs from the search budget, for the copy of the state that it keeps. */
const STATES_PER_CHOICE = 30

/** One search's state for one target. */
export interface Aim {
  /** In the pixels of the room where the search starts. */
  isInRange(state: BodyState): boolean
  /** The rounded airborne states that have been tried for it, from any place, each with its least `vy`. */
  tried: Map<number, number>
  isWanted(): boolean
}

/** Flights with fewer key changes go first. It yields after each, so that the caller can follow up a landing. */
export function* tryFineMoves(starts: [Run, ...Run[]], aims: Aim[]): Generator<void> {
  const { scene, settings } = starts[0].play
  const { budget } = starts[0].observer
  const resolution = resolutionOf(settings, scene.tileWidth, scene.tileHeight)
  const isPromising = (run: Run): boolean => aims.some((aim) => aim.isInRange(seenFrom(scene.room, run)))
  const firstFlights = [...starts, ...starts.flatMap((start) => stepsAround(start, resolution.interval))]
    .filter(isPromising)
    .flatMap(takeOffs)

  const choices: Run[] = []
  let wanted = aims
  for (const run of breadthFirst(firstFlights, choices)) {
    if (!wanted.every((aim) => aim.isWanted())) wanted = wanted.filter((aim) => aim.isWanted())
    if (budget.isSpent || wanted.length === 0) return
    let lastKey = NaN
    while (stepInAirFor(run, resolution.interval)) {
      const key = keyOf(run, resolution)
      if (key === lastKey) continue
      lastKey = key
      const state = seenFrom(scene.room, run)
      const vy = resolution.fall === Infinity ? Math.round(state.vy / resolution.rise) : 0
      const untried = wanted.filter((aim) => vy < (aim.tried.get(key) ?? Infinity) && aim.isInRange(state))
      if (untried.length === 0) break
      for (const { tried } of untried) tried.set(key, vy)
      choices.push(run.fork())
      budget.spent += STATES_PER_CHOICE + untried.length
    }
    yield
  }
}

/** How finely flights are told apart. */
interface Resolution {
  interval: number
  across: number
  down: number
  /** Of `vy`. Where abilities make too many states, it is `Infinity`, and a flight is tried only if it rises faster. */
  fall: number
  rise: number
}

function resolutionOf(body: BodySettings, tileWidth: number, tileHeight: number): Resolution {
  const hasAirMoves = hasAbilities(body)
  const quantum = QUANTUM * (hasAirMoves ? COARSER : 1)
  const ticks = clamp((QUANTUM * tileWidth) / (body.runSpeed * TICK_SECONDS), 1, MAX_INTERVAL_TICKS)
  const interval = Math.round(ticks * (hasAirMoves || airRate(body) > 0 ? COARSER : 1))
  const rise = body.gravity * interval * TICK_SECONDS
  return {
    interval,
    across: quantum * tileWidth,
    down: quantum * tileHeight,
    fall: hasAirMoves ? Infinity : rise,
    rise,
  }
}

function airRate({ airAcceleration, acceleration }: BodySettings): number {
  return airAcceleration || acceleration
}

export function seenFrom(room: Room, { body, play: { scene } }: Run): BodyState {
  if (scene.room === room) return body
  return Object.assign(copyOf(body), { x: body.x + scene.room.x - room.x, y: body.y + scene.room.y - room.y })
}

/** The first flights, then the turns from each choice that is added meanwhile. Used choices are released. */
function* breadthFirst(firstFlights: Run[], choices: Run[]): Generator<Run> {
  yield* firstFlights
  while (choices.length > 0) for (const choice of choices.splice(0)) yield* turns(choice)
}

/** Places to jump from within a cell either side of an anchor, and the moments just after walking off. */
function stepsAround(start: Run, interval: number): Run[] {
  if (!start.body.grounded && !start.body.climbing) return []
  const { tileWidth } = start.play.scene
  const { acceleration, runSpeed } = start.play.settings
  return SIDES.flatMap((move) => {
    const run = start.fork({ move })
    const { body } = run
    const steps: Run[] = []
    const isRunningUp = (): boolean => acceleration > 0 && body.grounded && Math.abs(body.vx) < runSpeed
    for (let ticks = 1; Math.abs(body.x - start.body.x) < tileWidth || isRunningUp(); ticks++) {
      if (!run.step() || body.vx === 0) break
      const isAirborne = !body.grounded && !body.climbing
      if (isAirborne || ticks % interval === 0) steps.push(run.fork())
      if (isAirborne) break
    }
    return steps
  })
}

function takeOffs(from: Run): Run[] {
  const { grounded, climbing } = from.body
  if (!grounded && !climbing) return [from.fork(), ...turns(from)]
  const faller = dropThrough(from)
  const dashes = canDash(from) ? SIDES.flatMap((side) => pressDash(from, side) ?? []) : []
  return [
    ...MOVES.flatMap((move) => [from.fork({ move, jump: true }), ...(faller ? [faller.fork({ move })] : [])]),
    ...dashes,
  ]
}

/** Every other choice of keys that could make a difference. */
function turns(run: Run): Run[] {
  const { body, keys, play } = run
  if (body.dashTicks > 0) return []
  const jumps = body.jumping || body.coyoteTicks > 0 ? [keys.jump, !keys.jump] : [keys.jump]
  const steered = jumps.flatMap((jump) =>
    MOVES.filter((move) => move !== keys.move || jump !== keys.jump).map((move) => run.fork({ move, jump })),
  )
  // A second jump early in the first only loses height and time.
  const isLate = body.vy > -play.settings.gravity * 0.15
  const mayJump = (canJumpAgain(run) && isLate) || (play.settings.wallJumpSpeed > 0 && isPushingOnWall(run))
  if (mayJump) steered.push(...MOVES.flatMap((move) => pressJump(run, move) ?? []))
  if (canDash(run)) steered.push(...SIDES.flatMap((side) => pressDash(run, side) ?? []))
  return steered
}

/** Landings are reported to the run's observer. After a spring it goes on by basic moves, which record a new launch. */
function stepInAirFor(run: Run, ticks: number): boolean {
  const arrivals = run.observer as typeof run.observer & Arrivals
  for (let left = ticks; (left -= coastInAir(run, left)) > 0; left--) {
    if (!stepInAir(run, arrivals)) return false
    if (run.event !== 'spring') continue
    fly(run, arrivals)
    return false
  }
  return true
}

/** Only the key is rounded. The run keeps the exact state. */
function keyOf(run: Run, resolution: Resolution): number {
  const { body, keys } = run
  const { scene, settings } = run.play
  const seconds = resolution.interval * TICK_SECONDS
  const across = Math.round((body.x + scene.room.x) / resolution.across) & 0xfff
  const down = Math.round((body.y + scene.room.y) / resolution.down) & 0xfff
  const fall = Math.round(body.vy / resolution.fall) & 0xff
  const speedChange = airRate(settings) * seconds
  const speedQuantum = Math.max(speedChange, settings.runSpeed / 4)
  const speed = speedChange > 0 || body.thrown ? Math.round(body.vx / speedQuantum) & 0xf : 0
  // A slow turn changes the speed too little to show at once, so the held key is part of the state.
  const steering = speed * 3 + (speedChange > 0 && speedChange < speedQuantum ? keys.move + 1 : 0)
  const jump = body.dashTicks > 0 ? 3 + (body.facingX > 0 ? 1 : 0) : body.jumping ? 1 : body.coyoteTicks > 0 ? 2 : 0
  return ((((usedKeyOf(run) * 48 + steering) * 5 + jump) * 0x100 + fall) * 0x1000 + down) * 0x1000 + across
}
