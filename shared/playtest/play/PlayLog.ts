import weakMemoize from '@emotion/weak-memoize'
import { sumBy } from 'es-toolkit'
import type { Point, Size } from '../../base/geometry'
import { TICK_MS } from '../../runtime/bodyState'
import type { Behavior, Landing, ObjectData, Playthrough } from '../../runtime/index'
import { Track } from '../../runtime/track'
import { actorsIn, roomCalled } from '../actors'
import type { Playable, PlayableRoom } from '../playable'
import { extendTrails, placeOf, type RoomPoint, type Trail } from '../trail'
import type { CharacterPose } from './character'

type EventDetail =
  | ({ kind: 'landed' } & Landing)
  /** A pickup and a lock go by their item's name. */
  | { kind: 'notify' | 'goal' | 'pickup' | 'unlock' | 'room'; name: string }
  | { kind: 'hazard' | 'fellOff' | 'checkpoint' | 'spring' | 'door' }

/** Something that happened, with where the feet were. */
export type PlayEvent = EventDetail & RoomPoint & { id: number; atMs: number }

/** All that one frame shows. It stays as it is while play goes on. */
export interface PlayFrame {
  timeMs: number
  room: PlayableRoom
  feet: Point
  size: Size
  topDown: boolean
  items: string[]
  /** By their ids, the room's objects that are not at their places: how far off each is, or that it is gone. */
  moved: ReadonlyMap<string, Point | 'gone'>
  /** Absent for a box. */
  character?: CharacterPose
  /** Oldest first. */
  trails: Trail[]
  /** The latest, oldest first. */
  events: PlayEvent[]
}

const KEPT_EVENTS = 200

const trackOf = weakMemoize(({ path, periodMs }: Behavior & { kind: 'mover' }) => new Track(path, periodMs))

/** Keeps what has happened in a playthrough, and makes the frames that show it. */
export class PlayLog {
  readonly #trails: Trail[] = []
  #events: PlayEvent[] = []
  #ticks = 0

  /** It keeps the latest `trailPoints` of the body's way. */
  constructor(
    private playable: Playable,
    private play: Playthrough,
    private readonly trailPoints = Infinity,
  ) {
    this.follow(playable, play)
  }

  /** How many have been run or skipped. */
  get ticks(): number {
    return this.#ticks
  }

  skipTo(ticks: number): void {
    this.#ticks = Math.max(this.#ticks, ticks)
  }

  /** Goes on with another playthrough. */
  follow(playable: Playable, play: Playthrough): void {
    this.playable = playable
    this.play = play
    extendTrails(play, this.#trails)
    play.body.on('tick', () => this.#ticks++)
    // A body put on a floor lands on it from no height.
    play.body.on('land', (landing) => landing.height > 0 && this.note({ kind: 'landed', ...landing }))
    play.on('goal', ({ name }) => this.note({ kind: 'goal', name }))
    play.on('room', (name) => this.note({ kind: 'room', name }))
    play.on('respawn', ({ cause, from }) => this.note({ kind: cause === 'hazard' ? 'hazard' : 'fellOff' }, from))
    for (const kind of ['pickup', 'unlock'] as const)
      play.on(kind, (object) => this.note({ kind, name: itemOf(object) }))
    for (const kind of ['checkpoint', 'spring', 'door'] as const) play.on(kind, () => this.note({ kind }))
  }

  note(detail: EventDetail, place = placeOf(this.play)): void {
    const event = { ...detail, ...place, id: (this.#events.at(-1)?.id ?? 0) + 1, atMs: this.#ticks * TICK_MS }
    this.#events = [...this.#events.slice(1 - KEPT_EVENTS), event]
  }

  /** Shows a `share` of the way through the last tick, which it marks on the trail as drawn. */
  frame(timeMs: number, share: number): PlayFrame {
    const { play } = this
    const { body, roomTicks, items } = play.save()
    const { x, y, previousX, previousY } = body.state
    const { width, height, topDown } = play.body.settings
    const room = roomCalled(this.playable, play.room)
    const moved = new Map<string, Point | 'gone'>()
    for (const { id, object, behavior } of actorsIn(room)) {
      if (behavior.kind === 'mover') moved.set(id, trackOf(behavior).offsetAt(Math.max(roomTicks - 1 + share, 0)))
      else if (play.isGone(object)) moved.set(id, 'gone')
    }
    const feet = { x: previousX + (x - previousX) * share, y: previousY + (y - previousY) * share }
    const [size, trails, events] = [{ width, height }, this.#markTrails(), this.#events]
    return { timeMs, room, feet, size, topDown, items, moved, trails, events }
  }

  #markTrails(): Trail[] {
    const trails = this.#trails
    const latest = trails.at(-1)?.points
    const last = latest?.pop()
    if (last) latest?.push({ ...last, isDrawn: true })
    let excess = sumBy(trails, ({ points }) => points.length) - this.trailPoints
    for (const { points } of trails) excess -= points.splice(0, excess).length
    while (trails[0]?.points.length === 0) trails.shift()
    return trails.map(({ room, points }) => ({ room, points: [...points] }))
  }
}

function itemOf({ behavior }: ObjectData): string {
  if (behavior?.kind === 'pickup') return behavior.gives
  return behavior?.kind === 'lock' ? behavior.needs : ''
}
