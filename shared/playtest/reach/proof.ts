// What is shown of an answer, and its words. The window, `reach` and `check` all go by this.

import weakMemoize from '@emotion/weak-memoize'
import { isEqual, partition, sumBy } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import { centerOf, contains, type Point } from '../../base/geometry'
import { groundOf } from '../../map/gridGeometry'
import { t } from '../../messages/translate'
import { roomCalled } from '../actors'
import type { Playable } from '../playable'
import { routeDurationMs } from '../route'
import {
  AMPLE_SLACK_MS,
  routeTo,
  type FloorSpan,
  type GoalReach,
  type HardestJump,
  type ObjectReach,
  type PickupReach,
  type Reach,
  type RouteEnd,
  type Shortcut,
  type SoftLock,
} from './reach'

/** An answer, with what it is about. */
export interface Proof {
  playable: Playable
  reach: Reach
}

/** The least slack of each grade. Two frames at 60 fps is as much luck as skill, and six are a usual grace period. */
const GRADES = [
  ['easy', AMPLE_SLACK_MS],
  ['fair', 100],
  ['tight', 34],
] as const

export type Grade = (typeof GRADES)[number][0] | 'barely'

export function gradeOf({ slackMs }: HardestJump): Grade {
  return GRADES.find(([, leastMs]) => slackMs >= leastMs)?.[0] ?? 'barely'
}

/** The surfaces to list, of one room or of all. One that a lock divides comes in its parts. */
export function surfacesOf(proof: Proof, room?: string): FloorSpan[] {
  return room === undefined ? listedSurfaces(proof) : (surfacesByRoom(proof).get(room) ?? [])
}

const listedSurfaces = weakMemoize((proof: Proof): FloorSpan[] =>
  proof.reach.surfaces.flatMap((surface) => (surface.isTopDown ? withoutOwnItem(proof, surface) : partsOf(surface))),
)

const surfacesByRoom = weakMemoize((proof: Proof) => groupBy(listedSurfaces(proof), ({ room }) => room))

/** Neighbouring parts with the same verdict and items are joined. */
function partsOf(surface: FloorSpan): FloorSpan[] {
  const joined: FloorSpan[] = []
  for (const part of surface.parts ?? [surface]) {
    const last = joined.at(-1)
    if (last?.verdict === part.verdict && isEqual(last.needs, part.needs)) last.toColumn = part.toColumn
    else joined.push({ ...part })
  }
  return joined
}

/** The cells under an item cannot be entered without taking it, which is no gate. */
function withoutOwnItem({ playable, reach }: Proof, floor: FloorSpan): FloorSpan {
  const { room, row, fromColumn, toColumn, needs } = floor
  const isUnder = (pickup: PickupReach): boolean => {
    if (pickup.room !== room || pickup.gives !== needs.at(-1) || pickup.needs.includes(pickup.gives)) return false
    const cells = groundOf(roomCalled(playable, room).map).cellsIn(pickup.area)
    return [fromColumn, toColumn].every((x) => contains(cells, { x, y: row }))
  }
  return needs.length > 0 && reach.pickups.some(isUnder) ? { ...floor, needs: needs.slice(0, -1) } : floor
}

/** The surfaces that are drawn and counted: not roofs, nor those under hazards. */
export function innerSurfaces(surfaces: FloorSpan[]): FloorSpan[] {
  return surfaces.filter(({ isRoof, isUnderHazard }) => !isRoof && !isUnderHazard)
}

/** Seen from above, a floor is cut into rows only for the list's sake, so it counts by its cells. */
export function countOf(surfaces: FloorSpan[]): number {
  return sumBy(surfaces, ({ isTopDown, fromColumn, toColumn }) => (isTopDown ? toColumn - fromColumn + 1 : 1))
}

/** While no goal can be reached at all, the spawn itself is a soft lock, which tells nothing new. */
export function notableSoftLocks({ goals, softLocks }: Reach): SoftLock[] {
  return goals.some(({ reached }) => reached) ? softLocks : []
}

/** The items in their order, and any other pickup that cannot be had. */
export function notablePickups({ pickups }: Reach): PickupReach[] {
  return pickups.filter(({ matters, reached }) => matters || !reached)
}

export function goalOf({ goals }: Reach, { room, id }: Shortcut): GoalReach | undefined {
  return goals.find((goal) => goal.room === room && goal.id === id)
}

export function summarize(surfaces: FloorSpan[]): string {
  const [floors, tops] = partition(innerSurfaces(surfaces), ({ isTopDown }) => isTopDown === true)
  const counts = (all: FloorSpan[]): Record<string, number> => ({
    reached: countOf(all.filter(({ verdict }) => verdict !== 'noRoute')),
    count: countOf(all),
  })
  return [
    ...(tops.length > 0 || floors.length === 0 ? [t('reach.summary', counts(tops))] : []),
    ...(floors.length > 0 ? [t('reach.floorSummary', counts(floors))] : []),
  ].join(', ')
}

export function describeSurface(proof: Proof, surface: FloorSpan): string {
  const { room, row, fromColumn, toColumn, verdict, isRoof, isUnderHazard } = surface
  const place = inRoom(proof, room, t('reach.surface', { row, fromColumn, toColumn, count: toColumn - fromColumn + 1 }))
  if (isRoof) return t('reach.says_roof', { place })
  if (isUnderHazard) return t('reach.says_underHazard', { place })
  const arrival = describeArrival(proof, place, surface)
  return verdict === 'deadEnd' ? t('reach.says_deadEnd', { arrival }) : arrival
}

export function describeGoal(proof: Proof, goal: GoalReach): string {
  return describeArrival(proof, inRoom(proof, goal.room, nameOfGoal(goal)), goal)
}

export function describeSlack(proof: Proof, jump: HardestJump): string {
  return t(`reach.slack_${gradeOf(jump)}`, { slackMs: jump.slackMs, place: describeSpot(proof, jump.room, jump) })
}

export function describePickup(proof: Proof, pickup: PickupReach): string {
  const place = t('reach.pickupAt', { item: pickup.gives, place: describeSpot(proof, pickup.room, middleOf(pickup)) })
  return describeArrival(proof, place, pickup)
}

export function describeSoftLock(proof: Proof, softLock: SoftLock): string {
  const values = { place: describeSpot(proof, softLock.room, softLock), items: listItems(softLock.items) }
  return t(values.items ? 'reach.softLockHolding' : 'reach.softLock', values)
}

export function describeShortcut(proof: Proof, shortcut: Shortcut): string {
  const goal = goalOf(proof.reach, shortcut)
  const place = inRoom(proof, shortcut.room, goal ? nameOfGoal(goal) : shortcut.name)
  return t('reach.shortcut', { place, item: shortcut.without })
}

/** Such as “key” ×2, “boots”. */
export function listItems(items: string[]): string {
  const listed = [...new Set(items)].map((item) => {
    const count = items.filter((other) => other === item).length
    return count > 1 ? `“${item}” ×${count}` : `“${item}”`
  })
  return listed.join(', ')
}

export function describeSpot(proof: Proof, room: string, { x, y }: Point): string {
  return inRoom(proof, room, `(${Math.round(x)}, ${Math.round(y)})`)
}

export function middleOf({ area }: ObjectReach): Point {
  return centerOf(area)
}

function nameOfGoal(goal: GoalReach): string {
  const { x, y } = middleOf(goal)
  return goal.name
    ? t('reach.namedGoal', { name: goal.name })
    : t('reach.goalAt', { x: Math.round(x), y: Math.round(y) })
}

function inRoom({ playable }: Proof, room: string, place: string): string {
  return playable.length > 1 ? t('playtest.placeInRoom', { place, room }) : place
}

function describeArrival({ reach }: Proof, place: string, end: RouteEnd & { needs: string[] }): string {
  if (end.lastSegment === undefined) return t('reach.says_noRoute', { place })
  const seconds = (routeDurationMs(routeTo(reach, end)) / 1000).toFixed(1)
  const items = listItems(end.needs)
  return t(items ? 'reach.says_needs' : 'reach.says_reachable', { place, seconds, items })
}
