import { clamp } from 'es-toolkit'
import type { Point } from '../../../base/geometry'
import { TOUCH_PX } from '../../../runtime/axis'
import { TICK_SECONDS } from '../../../runtime/bodyState'
import type { Run } from './Run'

export const SIDES = [1, -1] as const
export type Heading = (typeof SIDES)[number]

/** `blocked` is at rest, as near as a wall lets it get. */
export type Walk = 'arrived' | 'blocked' | 'lost'

/** A `regular` anchor is one of a row that can be walked or climbed along. An `odd` one is used where the body cannot get to a regular one. */
export type Footing = 'regular' | 'odd'

export interface Rest {
  run: Run
  footing: Footing
}

/**
 * All that the prover knows of how a body is steered. Each move begins at an *anchor*: an exact point, such as the
 * middle of a floor cell, where the body can come to rest. Moves can then be joined in any order, and still replay.
 */
export interface Movement {
  /** Brings a run that has landed to rest at the nearest anchor. Undefined if it cannot stop. */
  comeToRest(run: Run): Rest | undefined
  /** Steers to rest exactly there. `to` is asked at each tick, since it may be on a mover. */
  walkTo(run: Run, to: (run: Run) => Point): Walk
  /** The next regular anchor on that side or, on a ladder, above (-1) or below. */
  nextAnchor(run: Run, side: Heading): Point
  /** Plays the moves that begin where `from` rests. `ends` are the sides on which the way to `nextAnchor` is one. */
  tryMoves(from: Run, ends: readonly Heading[], arrivals: Arrivals): void
  /** Plays the moves that take an ability, from the top of a basic flight or, seen from above, small steps from an anchor. */
  tryHarder(from: Run, arrivals: Arrivals): void
  /** Plays on, with the keys that are held, until the body has a footing. False if it never does. */
  land(run: Run): boolean
}

/** Where moves end. */
export interface Arrivals {
  /** Whether flights may use abilities. */
  readonly triesHarder: boolean
  /** Whether any body may have abilities, so that `noteApex` is of use. */
  readonly keepsApexes: boolean
  /** False if the body could not stop there. */
  arrive(run: Run): boolean
  /** Whether a move to the anchor at that point is known already, with no object near it. */
  leadsTo(from: Run, to: Point): boolean
  /** Whether no move from this place has yet been in a state with that key. */
  isFirst(state: number, run: Run): boolean
  /** Records a point of a basic flight from which an ability could be used. */
  noteApex(run: Run): void
  /** A spring or a wall has thrown the body, so it may get to what is far from where it began. */
  launch(run: Run): void
}

/** A tilt that counts as steering, so that it brakes by `acceleration`, and yet asks for no speed. */
const LEAST_TILT = 1e-12

/**
 * The tilt of the stick that brings a body to a point `distance` ahead soonest, and stops it there. It is a key's,
 * -1, 0 or 1, wherever that does the same. `gain` is what steering can change the speed by in a tick.
 */
export function tiltTowards(distance: number, speed: number, topSpeed: number, gain: number, release: number): number {
  if (Math.abs(distance) <= TOUCH_PX) return Math.abs(speed) <= release ? 0 : -Math.sign(speed) * LEAST_TILT
  const whole = Math.abs(distance) / TICK_SECONDS
  // Braking takes this many more ticks, whose speeds add up to the distance.
  const ticks = Math.floor((Math.sqrt(1 + (8 * whole) / gain) - 1) / 2)
  const wanted = Math.sign(distance) * (ticks === 0 ? whole : whole / (ticks + 1) + (gain * ticks) / 2)
  if (Math.abs(wanted - speed) >= gain * (1 - 1e-9)) return Math.sign(wanted - speed)
  // A full step would leave it a hair short, which is too little to move by, and may yet decide which cell it is in.
  const isJustOver = whole > topSpeed && (whole - topSpeed) * TICK_SECONDS <= TOUCH_PX
  return isJustOver ? Math.sign(wanted) / 2 : clamp(wanted / topSpeed, -1, 1) || 0
}

/** How many ticks the body can safely run at full tilt towards a point, with one to spare before it must brake. */
export function fullTiltTicks(distance: number, topSpeed: number, acceleration = 0): number {
  const braking = acceleration === 0 ? 0 : topSpeed ** 2 / (2 * acceleration)
  return Math.ceil((Math.abs(distance) - braking) / (topSpeed * TICK_SECONDS)) - 2
}

/** What a rate of change comes to in a tick, where 0 is instant. */
export function gainOf(rate: number): number {
  return rate === 0 ? Infinity : rate * TICK_SECONDS
}
