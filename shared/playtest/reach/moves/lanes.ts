// A mover makes time part of the search state, but only inside its lane: the bounding box of its whole track.

import weakMemoize from '@emotion/weak-memoize'
import { clamp, range, uniq, uniqBy } from 'es-toolkit'
import type { Point } from '../../../base/geometry'
import { TICK_MS } from '../../../runtime/bodyState'
import type { PlayState } from '../../../runtime/course'
import { isInLane as isBodyInLane } from '../../../runtime/movers'
import { SKIN_PX } from '../../../runtime/outline'
import type { Actor } from '../../../runtime/rooms'
import type { Track } from '../../../runtime/track'

export type Mover = Actor & { track: Track }

/** Moves are tried at a few evenly spaced *moments* of a mover's period. */
const MOST_MOMENTS = 64
const LEAST_TICKS_APART = 6
/** Where two movers' periods differ, moves are tried in later cycles too, to sample this many phases of the second. */
const PHASES_WAITING = 3
const PHASES_IN_LANE = 10
const MOST_CYCLES = 24

export function isMover(actor: Actor): actor is Mover {
  return actor.track !== undefined
}

export function isInLane({ body, settings }: PlayState, mover: Mover): boolean {
  return isBodyInLane(body, settings, mover)
}

export function moversOf({ scene }: PlayState): Mover[] {
  return moversIn(scene.room.actors)
}

const moversIn = weakMemoize((actors: Actor[]) => actors.filter(isMover))

/** The middle of its top. */
export function middleOf({ left, top, right, track }: Mover, { roomTicks }: Pick<PlayState, 'roomTicks'>): Point {
  const { x, y } = track.offsetAt(roomTicks)
  return { x: (left + right) / 2 + x, y: top + y }
}

export function riddenBy(play: PlayState): Mover | undefined {
  const { body, settings } = play
  if (!body.grounded || settings.topDown) return undefined
  return moversOf(play).find((mover) => {
    const { x, y } = middleOf(mover, play)
    const isOver = Math.abs(x - body.x) < (mover.right - mover.left + settings.width) / 2
    return isOver && Math.abs(y - body.y) <= SKIN_PX
  })
}

export function periodOf({ track }: Mover): number {
  return track.periodMs / TICK_MS
}

/** One for each half a tile that it travels. */
function momentCount(mover: Mover): number {
  const { tileWidth, tileHeight } = mover.room.cells
  const byDistance = (2 * mover.track.length) / Math.min(tileWidth, tileHeight)
  return clamp(Math.floor(Math.min(byDistance, periodOf(mover) / LEAST_TICKS_APART)), 1, MOST_MOMENTS)
}

/** Which of its period's moments it has last passed. */
export function momentAt(mover: Mover, ticks: number): number {
  return Math.floor(mover.track.phaseAt(ticks) * momentCount(mover) + 1e-9)
}

/** The first tick at or after a moment, which may be one of a later period. */
export function ticksAt(mover: Mover, moment: number): number {
  return Math.ceil((moment * periodOf(mover)) / momentCount(mover) - 1e-9)
}

/** How long until its next moment. 0 if it has just come to one. */
export function ticksToMoment(mover: Mover, ticks: number): number {
  const now = Math.floor((ticks * momentCount(mover)) / periodOf(mover) + 1e-9)
  return ticksAt(mover, now) === ticks ? 0 : ticksAt(mover, now + 1) - ticks
}

/** When else to try moves that have met these movers. A body in a lane is held to a `moment` of the first of them. */
export function otherTimes([first, ...others]: Mover[], moment: number | undefined): number[] {
  if (!first) return []
  const count = momentCount(first)
  const parts = moment === undefined ? PHASES_WAITING : PHASES_IN_LANE
  const phasesIn = (cycle: number): string =>
    others.map(({ track }) => Math.floor(track.phaseAt(ticksAt(first, cycle * count)) * parts + 1e-9)).join()
  const cycles = uniqBy(range(MOST_CYCLES), phasesIn).slice(0, parts)
  const moments = cycles.flatMap((cycle) =>
    (moment === undefined ? range(count) : [moment]).map((each) => each + cycle * count),
  )
  return moments.slice(1).map((each) => ticksAt(first, each))
}

/** In pixels: the largest difference along its track, of any of them, between the two times. */
export function lagBetween(movers: readonly Mover[], ticks: number, otherTicks: number): number {
  let most = 0
  for (const { track } of movers) {
    const apart = Math.abs(track.phaseAt(ticks) - track.phaseAt(otherTicks))
    most = Math.max(most, Math.min(apart, 1 - apart) * track.length)
  }
  return most
}

/** A few times, spread over its period. */
export function timesAround(mover: Mover): number[] {
  return uniq(range(8).map((eighth) => ticksAt(mover, Math.floor((eighth * momentCount(mover)) / 8))))
}
