import type { Point, Rect } from '../../base/geometry'
import type { ObjectId } from '../../map/model'
import type { RouteStep } from '../../map/testModel'
import { TICKS_PER_SECOND } from '../../runtime/bodyState'
import type { BodySettings } from '../../runtime/index'
import { routeStep, type Keys } from '../route'

/** What a search found. It is plain data, so it can leave a worker. Places are in their own room's pixels and cells. */
export interface Reach {
  /** The body that play begins with, and where every route starts. */
  body: BodySettings
  spawn: Point
  /** Room by room, in reading order. */
  surfaces: FloorSpan[]
  goals: GoalReach[]
  /** In an order in which they can be had. Those with no route come last. */
  pickups: PickupReach[]
  softLocks: SoftLock[]
  shortcuts: Shortcut[]
  /** The search ran out of states, so there may be routes, and surfaces, that it did not come to. */
  cutShort: boolean
  /** How many ticks it ran, and cells it looked at. */
  states: number
  /** Routes share their beginnings, so they are kept as one tree. `routeTo` reads it. */
  segments: StoredSegment[]
}

/** `deadEnd` is reachable too, with no route found from there on to a goal. A level without goals has none. */
export type Verdict = 'reachable' | 'deadEnd' | 'noRoute'

export interface RouteEnd {
  room: string
  /** Where in `segments` its route ends. Absent when none was found. */
  lastSegment?: number
}

interface Destination extends RouteEnd {
  /** What it takes: the fewest items with which it was reached, in the order that they were picked up. */
  needs: string[]
}

/** A run of tile tops or, top-down, of floor cells. Both columns are part of it. */
export interface FloorSpan extends Destination {
  row: number
  fromColumn: number
  toColumn: number
  verdict: Verdict
  /** Its room is seen from above, so it is a floor's area and not a line. */
  isTopDown?: true
  /** The top of its room's first row, with no route to it. It is outside the level, so nothing is amiss. */
  isRoof?: true
  /** All of it lies under hazards, with no route to it. Nobody is meant to stand there, so nothing is amiss. */
  isUnderHazard?: true
  /** Where a lock stands on it: the same columns, cut at each side of the lock and judged apart. */
  parts?: FloorSpan[]
}

export interface ObjectReach extends Destination {
  id: ObjectId
  name: string
  /** Its box. */
  area: Rect
  reached: boolean
}

export interface GoalReach extends ObjectReach {
  /** Absent when its route has no jump. */
  hardestJump?: HardestJump
}

/** `x` and `y` are where the move begins. */
export interface HardestJump extends Point {
  room: string
  /** For how long its tightest press can be made, and still work. At most `AMPLE_SLACK_MS`. */
  slackMs: number
}

/** No more than this is measured. */
export const AMPLE_SLACK_MS = 500

export interface PickupReach extends ObjectReach {
  gives: string
  /** A lock needs it, a goal comes after it, or it changes the body. A coin does not matter. */
  matters: boolean
}

/** Where the feet are, and what is held, at the end of its route. One stands for all that follows from it. */
export interface SoftLock extends RouteEnd, Point {
  items: string[]
}

/** A route to a goal without an item that it is meant to come after. */
export interface Shortcut extends RouteEnd {
  id: ObjectId
  name: string
  without: string
}

export interface StoredSegment {
  keys: Keys
  /** Counted from the spawn. */
  endTick: number
  previous?: number
}

/** The steps from the spawn to a place, or to the first touch of an object. Empty where no route was found. */
export function routeTo({ segments }: Reach, { lastSegment }: RouteEnd): RouteStep[] {
  const segmentAt = (index?: number): StoredSegment | undefined => (index === undefined ? undefined : segments[index])
  const steps: RouteStep[] = []
  for (let segment = segmentAt(lastSegment); segment; segment = segmentAt(segment.previous)) {
    steps.push(routeStep(segment.keys, endMs(segment) - endMs(segmentAt(segment.previous))))
  }
  return steps.reverse()
}

// A body carries what is left of a tick, so whole milliseconds, rounded up from the start, run exactly the same ticks.
function endMs(segment: StoredSegment | undefined): number {
  return Math.ceil(((segment?.endTick ?? 0) * 1000) / TICKS_PER_SECOND)
}
