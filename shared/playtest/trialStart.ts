// A saved drop or run begins in the room that keeps it, with as much of a playthrough's state as it needs to replay.

import { isEqual } from 'es-toolkit'
import type { TrialStart } from '../map/testModel'
import { Playthrough, type PlaythroughSnapshot } from '../runtime/index'
import { actorsOf, hasMovers, roomCalled } from './actors'
import { playthroughOf, sourcesOf, type Playable, type PlayableRoom } from './playable'

/** In pixels. */
const OPEN_SIDES = 2 ** 20

export function beginTrial(playable: Playable, room: PlayableRoom, start: TrialStart): Playthrough {
  const { x, y, items, used, roomTicks = 0, facing } = start
  const play = isPlain(playable) ? withOpenSides(playable) : playthroughOf(playable)
  play.start({ room: room.name, x, y, items })
  const actors = actorsOf(playable)
  const indexes = used?.map(({ object, room: where = room.id }) =>
    actors.findIndex((actor) => actor.id === object && actor.room.id === where),
  )
  const snapshot = play.save()
  if (facing) Object.assign(snapshot.body.state, { facingX: facing.x, facingY: facing.y })
  play.restore({ ...snapshot, roomTicks, used: indexes ?? snapshot.used })
  return play
}

/** Of a body at rest. It leaves out what `beginTrial` would take for granted. Only a dash depends on the facing. */
export function trialStartOf(playable: Playable, snapshot: PlaythroughSnapshot, dashes: boolean): TrialStart {
  const { items, roomTicks } = snapshot
  const { x, y, facingX, facingY } = snapshot.body.state
  const room = roomCalled(playable, snapshot.room)
  const used = snapshot.used
    .flatMap((index) => actorsOf(playable)[index] ?? [])
    .map((actor) => ({ object: actor.id, ...(actor.room !== room && { room: actor.room.id }) }))
  const isAsItemsSay = isEqual(beginTrial(playable, room, { x, y, items }).save().used, snapshot.used)
  return {
    x,
    y,
    ...(items.length > 0 && { items }),
    ...(!isAsItemsSay && { used }),
    ...(hasMovers(room) && roomTicks > 0 && { roomTicks }),
    ...(dashes && facingX !== 1 && { facing: { x: facingX + 0, y: facingY + 0 } }),
  }
}

/** A side view with no world and nothing but goals, which a game may well play with a bare `Body`. */
function isPlain(playable: Playable): boolean {
  const [{ id, map }] = playable
  return id === undefined && !map.body?.topDown && actorsOf(playable).every(({ behavior }) => behavior.kind === 'goal')
}

/** A bare `Body` may be thrown in from beside the map, or jump out and back. */
function withOpenSides(playable: Playable): Playthrough {
  const [world, maps] = sourcesOf(playable)
  const rooms = world.rooms.map(({ left = 0, width, ...room }) => ({
    ...room,
    left: left - OPEN_SIDES,
    width: width + 2 * OPEN_SIDES,
  }))
  return new Playthrough({ ...world, rooms }, maps)
}
