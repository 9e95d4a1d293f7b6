import type { Point, Rect } from '../../base/geometry'
import type { ObjectId, RouteStep } from '../../map/model'
import { t } from '../../messages/translate'
import { TICKS_PER_SECOND } from '../../runtime/bodyState'
import type { BodySettings } from '../../runtime/index'
import { routeDurationMs, routeStep, type Keys } from '../route'

/** What a search found. It is plain data, so it can leave a worker. */
export interface Reach {
  /** The body that the routes are for, and where they start. */
  body: BodySettings
  spawn: Point
  /** In reading order. */
  surfaces: FloorSpan[]
  goals: GoalReach[]
  /** The search ran out of states, so there may be routes, and surfaces, that it did not come to. */
  cutShort: boolean
  /** How many ticks it ran, and cells it looked at. */
  states: number
  /** Routes share their beginnings, so they are kept as one tree. `routeTo` reads it. */
  segments: StoredSegment[]
}

/** `deadEnd` is reachable too, with no route found from there on to a goal. A map without goals has none. */
export const VERDICTS = ['reachable', 'deadEnd', 'noRoute'] as const
export type Verdict = (typeof VERDICTS)[number]

export interface RouteEnd {
  /** Where in `segments` its route ends. Absent when none was found. */
  lastSegment?: number
}

/** A run of tile tops or, top-down, of floor cells. Both columns are part of it. */
export interface FloorSpan extends RouteEnd {
  row: number
  fromColumn: number
  toColumn: number
  verdict: Verdict
  /** The top of the map's first row, with no route to it. It is outside the level, so nothing is amiss. */
  isRoof?: true
}

/** The surfaces that are shown and counted. */
export function innerSurfaces({ surfaces }: Reach): FloorSpan[] {
  return surfaces.filter(({ isRoof }) => !isRoof)
}

export interface GoalReach extends RouteEnd {
  id: ObjectId
  name: string
  /** Around it, in world pixels. */
  area: Rect
  reached: boolean
}

export interface StoredSegment {
  keys: Keys
  /** Counted from the spawn. */
  endTick: number
  previous?: number
}

/** The steps from the spawn to a surface, or to the first touch of a goal. Empty where no route was found. */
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

export function describeReach(reach: Reach): string {
  const surfaces = innerSurfaces(reach)
  const reached = surfaces.filter(({ verdict }) => verdict !== 'noRoute').length
  return t('reach.summary', { reached, count: surfaces.length })
}

export function describeSurface(reach: Reach, surface: FloorSpan): string {
  const { row, fromColumn, toColumn, verdict, isRoof } = surface
  const place = t('reach.surface', { row, fromColumn, toColumn, count: toColumn - fromColumn + 1 })
  return t(`reach.says_${isRoof ? 'roof' : verdict}`, { place, seconds: secondsTo(reach, surface) })
}

export function describeGoal(reach: Reach, goal: GoalReach): string {
  const { name, area, reached } = goal
  const middle = { x: Math.round(area.x + area.width / 2), y: Math.round(area.y + area.height / 2) }
  const place = name ? t('reach.namedGoal', { name }) : t('reach.goalAt', middle)
  return t(reached ? 'reach.says_reachable' : 'reach.says_noRoute', { place, seconds: secondsTo(reach, goal) })
}

function secondsTo(reach: Reach, destination: RouteEnd): string {
  return (routeDurationMs(routeTo(reach, destination)) / 1000).toFixed(1)
}
