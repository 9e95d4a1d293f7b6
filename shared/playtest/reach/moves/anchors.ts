// An anchor is an exact state in which the body can choose what to do next. Every move begins at one, and ends by
// steering to one, so moves that were found apart can be joined in any order and still replay.

import type { Point } from '../../../base/geometry'
import { copyOf, stateAt, type BodyState } from '../../../runtime/bodyState'
import { makeRoomOnArrival, type Course, type PlayState } from '../../../runtime/course'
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
  body: BodyState
  touching: readonly Actor[]
  footing: Footing
  /** In a mover's lane, it is there at one moment of that mover's period. */
  lane?: { mover: Mover; moment: number; isRiding: boolean }
}

export function movementOf({ settings }: PlayState): Movement {
  return settings.topDown ? TOP_DOWN : SIDE_VIEW
}

/** Of a body that has come to rest. */
export function anchorOf({ body, scene: { room }, touching }: PlayState, footing: Footing): Anchor {
  const { x, y, climbing } = body
  const key = `${room.name} ${climbing ? 'ladder' : 'floor'} ${Math.round(x * 1024)} ${Math.round(y * 1024)}`
  const atRest = copyOf(body)
  atRest.vx = atRest.vy = 0
  return { key, room, x, y, body: atRest, touching, footing, lane: undefined }
}

export function anchorAt({ room, x, y }: Spot, touching: readonly Actor[] = []): Anchor {
  const key = `${room.name} put ${x} ${y} ${touching.length}`
  return { key, room, x, y, body: stateAt(x, y), touching, footing: 'odd', lane: undefined }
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
  const body = copyOf(anchor.body)
  if (lane?.isRiding) Object.assign(body, middleOf(lane.mover, { roomTicks }))
  const [scene, settings] = [course.sceneOf(room), progress.settingsIn(room)]
  const state = { body, scene, progress, settings, roomTicks, respawn: anchor, touching }
  if (!body.grounded && !body.climbing) makeRoomOnArrival(state)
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
  return { run, anchor: { ...anchor, lane, key: `${where} ${mover.room.actors.indexOf(mover)} ${lane.moment}` } }
}
