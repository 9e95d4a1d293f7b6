// The tests that a map keeps.

import type { Point } from '../base/geometry'
import type { ObjectId } from './model'

/** A drop or a run that must go on ending where it did. */
export interface LandingTest {
  id: string
  name: string
  /** The middle of the feet. */
  ends: Point
  /** The id that its world has for the room where it ends, unless that is its own. */
  endsIn?: string
  /** The items that it must have by then. */
  endsWith?: string[]
  withinPx: number
  trial: Trial
}

export type Trial = ({ kind: 'drop' } & Drop) | ({ kind: 'run' } & Run)

/** With the feet at `x`, `y`, in the room that keeps the test. */
export interface TrialStart extends Point {
  items?: string[]
  /** The pickups that were taken and the locks that were opened, where `items` does not tell. `room` is as `endsIn`. */
  used?: { object: ObjectId; room?: string }[]
  /** How long the room's movers have been going. */
  roomTicks?: number
  /** The way of a dash that is not steered, unless that is to the right. */
  facing?: Point
}

interface Run extends TrialStart {
  route: RouteStep[]
  /** By id, the player's animations that it played, each with the fingerprint that its root motion had. */
  played?: Record<string, string>
}

/** A body let go with its feet at `x`, `y`, in a game whose every frame takes `frameMs`. */
export interface Drop extends TrialStart {
  vx: number
  vy: number
  frameMs: number
  /** Makes one frame this long instead. */
  spike?: { frame: number; ms: number }
}

/** Keys held for a time. A step is both the delta and the input of one `Body.update`. */
export interface RouteStep {
  ms: number
  move: number
  /** Only where it climbs, or walks up or down a top-down map. */
  moveY?: number
  jump: boolean
  drop: boolean
  dash?: boolean
  /** In a recorded run, how far the player's frames moved it, spread evenly over the step. */
  motion?: Point
}
