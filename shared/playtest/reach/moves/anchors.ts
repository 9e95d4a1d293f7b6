// An anchor is an exact state in which the body can choose what to do next. Every move begins at one, and ends by
// steering to one, so moves that were found apart can be joined in any order and still replay.

import type { Point } from '../../../base/geometry'
import { TOUCH_PX } from '../../../runtime/axis'
import { stateAt, ticksIn } from '../../../runtime/bodyState'
import { makeRoomNearby, type Course, type PlayState } from '../../../runtime/course'
import type { Progress } from '../../../runtime/progress'
import type { Actor, Room, Spot } from '../../../runtime/rooms'
import { isInLane, middleOf, momentAt, moversOf, riddenBy, ticksAt, ticksToMoment, type Mover } from './lanes'
import type { Footing, Movement } from './movement'
import type { Run } from './Run'
import { SIDE_VIEW } from './sideView'
import { TOP_DOWN } from './topDown'

/** A body at rest, or just put there by a spawn, a respawn or a door. */
export interface Anchor extends Point {
  key: string
  room: Room
  grounded: boolean
  climbing: boolean
  touching: readonly Actor[]
  footing: Footing
  /** In a mover's lane, it is there at one moment of that mover's period. */
  lane?: { mover: Mover; moment: number; isRiding: boolean }
}

/** Anchors less than one step apart are the same. */
const STEPS_PER_PX = 1024

export function movementOf({ settings }: PlayState): Movement {
  return settings.topDown ? TOP_DOWN : SIDE_VIEW
}

/** Of a body that has come to rest. */
export function anchorOf({ body, scene: { room }, touching }: PlayState, footing: Footing): Anchor {
  const { grounded, climbing } = body
  const across = Math.round(body.x * STEPS_PER_PX)
  const down = Math.round(body.y * STEPS_PER_PX)
  const key = [room.name, climbing ? 'ladder' : 'floor', across, down].join(' ')
  const x = snapped(body.x, across)
  const y = snapped(body.y, down)
  return { key, room, x, y, grounded, climbing, touching, footing, lane: undefined }
}

/** Removes the rounding error of whichever move got there first. */
function snapped(pixels: number, steps: number): number {
  return Math.abs(pixels - steps / STEPS_PER_PX) <= 2 * TOUCH_PX ? steps / STEPS_PER_PX : pixels
}

export function anchorAt({ room, x, y }: Spot, touching: readonly Actor[] = []): Anchor {
  const key = `${room.name} put ${x} ${y} ${touching.length}`
  return { key, room, x, y, grounded: false, climbing: false, touching, footing: 'odd', lane: undefined }
}

/** Of a run that a door has just put somewhere. */
export function anchorBehindDoor({ play: { body, scene, touching } }: Run): Anchor {
  return anchorAt({ room: scene.room, x: body.x, y: body.y }, touching)
}

export function startTicksOf({ lane }: Anchor): number {
  return lane ? ticksAt(lane.mover, lane.moment) : 0
}

/** The state in which the moves from an anchor begin. */
export function stateAtAnchor(course: Course, anchor: Anchor, progress: Progress, roomTicks: number): PlayState {
  const { room, touching, lane } = anchor
  const { x, y } = lane?.isRiding ? middleOf(lane.mover, { roomTicks }) : anchor
  const body = stateAt(x, y)
  const scene = course.sceneOf(room)
  const settings = progress.settingsIn(room)
  body.grounded = anchor.grounded
  body.climbing = anchor.climbing
  if (body.grounded && !settings.topDown) body.coyoteTicks = ticksIn(settings.coyoteMs)
  const state = { body, scene, progress, settings, roomTicks, respawn: anchor, touching }
  if (!body.grounded && !body.climbing) makeRoomNearby(state)
  return state
}

/** Brings a run that has landed to rest. In a mover's lane it then waits for that mover's next moment. */
export function settle(landed: Run, triesLeft = 3): { run: Run; anchor: Anchor } | undefined {
  const rest = movementOf(landed.play).comeToRest(landed)
  if (!rest) return undefined
  const { run, footing } = rest
  const { body, play } = run
  const ridden = riddenBy(play)
  const mover = ridden ?? moversOf(play).find((each) => isInLane(play, each))
  if (!mover) return { run, anchor: anchorOf(play, footing) }

  const [{ x, y }, { scene }] = [body, play]
  for (let left = ticksToMoment(mover, play.roomTicks); left > 0; left--) if (!run.hold({}).step()) return undefined
  if (play.scene !== scene || !(body.grounded || body.climbing)) return undefined
  const at = ridden ? middleOf(ridden, play) : { x, y }
  // A mover has pushed it, scraped it off or picked it up.
  if (Math.abs(at.x - body.x) + Math.abs(at.y - body.y) > 1e-3)
    return triesLeft > 0 ? settle(run, triesLeft - 1) : undefined

  const lane = { mover, moment: momentAt(mover, play.roomTicks), isRiding: ridden !== undefined }
  const anchor = anchorOf(play, 'odd')
  const where = ridden ? `${mover.room.name} riding` : anchor.key
  anchor.lane = lane
  anchor.key = `${where} ${mover.room.actors.indexOf(mover)} ${lane.moment}`
  return { run, anchor }
}
