import { Body, type BodySnapshot } from './body.js'
import { type BodyInput, placeAtRest } from './bodyState.js'
import { type AsJson, checkFinite } from './checks.js'
import { Course, makeRoomNearby, type PlayState, type RespawnCause, type Witness } from './course.js'
import { type Channels, DISPATCHER, type Listener, subscribe } from './events.js'
import type { Player } from './graph.js'
import type { ObjectData, RoomsData } from './mapData.js'
import { Progress } from './progress.js'
import { RELOAD } from './reload.js'
import { type Actor, isKind, readRooms, roomNamed, type RoomSource, type Spot } from './rooms.js'
import type { Offset } from './track.js'

export interface Respawn {
  cause: RespawnCause
  /** Where the feet now are. */
  x: number
  y: number
  /** Where they were. */
  from: { room: string; x: number; y: number }
}

export interface PlaythroughEvents {
  pickup: ObjectData
  unlock: ObjectData
  checkpoint: ObjectData
  spring: ObjectData
  door: ObjectData
  /** Each time that the body comes to it. */
  goal: ObjectData
  /** The name of the room that the body has come into. */
  room: string
  respawn: Respawn
}

/** What is absent is as at the beginning of the game. */
export interface Start {
  room?: string
  /** The middle of the feet. */
  x?: number
  y?: number
  /** Each is had as if from the first pickup that gives it. */
  items?: readonly string[]
}

export interface PlaythroughSnapshot {
  body: BodySnapshot
  room: string
  roomTicks: number
  items: string[]
  /** These two have places in the list of every room's objects that act. */
  used: number[]
  touching: number[]
  respawn: { room: string; x: number; y: number }
}

/** One body among the objects of a map, or of a world of rooms. */
export class Playthrough {
  /** In its room's pixels. */
  readonly body: Body

  #course: Course
  readonly #state: PlayState
  #actorsByObject: Map<ObjectData, Actor>
  readonly #channels: Channels<PlaythroughEvents> = {
    pickup: undefined,
    unlock: undefined,
    checkpoint: undefined,
    spring: undefined,
    door: undefined,
    goal: undefined,
    room: undefined,
    respawn: undefined,
  }
  /** Listeners hear of a tick once it is whole. */
  readonly #news: (() => void)[] = []

  /** Takes an exported map, or an exported world and its rooms' maps by their names. */
  constructor(json: RoomSource | AsJson<RoomsData>, maps?: Readonly<Record<string, RoomSource>>) {
    const course = new Course(readRooms(json, maps))
    this.#course = course
    this.#actorsByObject = new Map(course.actors.map((actor) => [actor.object, actor]))
    const state = course.stateAt(this.#spotOf({}))
    this.#state = state
    const witness = this.#witness()
    this.body = new Body({
      state: state.body,
      get settings() {
        return state.settings
      },
      tick: (input, motion) => {
        const landing = this.#course.tick(state, input, motion, witness)
        if (this.#news.length > 0) for (const tell of this.#news.splice(0)) tell()
        return landing
      },
    })
  }

  get room(): string {
    return this.#state.scene.room.name
  }

  /** In the order that they were picked up. One that is had twice is there twice. */
  get items(): string[] {
    return [...this.#state.progress.items]
  }

  /** Whether a pickup has been taken or a lock opened, so that it is no longer to be drawn. */
  isGone(object: ObjectData): boolean {
    const actor = this.#actorsByObject.get(object)
    return actor !== undefined && this.#state.progress.used.includes(actor)
  }

  /** How far to draw a mover from its own place, between ticks as the body's `drawX` and `drawY` are. */
  offsetOf(object: ObjectData): Offset {
    const { room, track } = this.#actorsByObject.get(object) ?? {}
    const { scene, roomTicks } = this.#state
    if (!track || room !== scene.room) return { x: 0, y: 0 }
    return track.offsetAt(Math.max(roomTicks - 1 + this.body.tickShare, 0))
  }

  /** Returns the function that removes the listener. */
  on<Type extends keyof PlaythroughEvents>(type: Type, listener: Listener<PlaythroughEvents[Type]>): () => void {
    return subscribe(this.#channels, this.body[DISPATCHER], type, listener)
  }

  /** With a `player`, it updates that too, as `Body.update` does. */
  update(deltaMs: number, input?: BodyInput, player?: Player): void {
    this.body.update(deltaMs, input, player)
  }

  /** Begins again, with every pickup and lock as it was at first. The body respawns there until it meets a checkpoint. */
  start(start: Start = {}): void {
    const spot = this.#spotOf(start)
    let progress = new Progress()
    for (const item of start.items ?? []) {
      const { used, items } = progress
      const pickups = this.#course.actors.filter((actor) => isKind(actor, 'pickup'))
      const pickup = pickups.find((actor) => actor.behavior.gives === item && !used.includes(actor))
      progress = pickup ? progress.take(pickup) : new Progress(used, [...items, item])
    }
    placeAtRest(this.#state.body, spot.x, spot.y)
    Object.assign(this.#state, this.#course.stateAt(spot, progress), { body: this.#state.body })
    makeRoomNearby(this.#state)
  }

  /** A plain JSON value, for `restore` on this playthrough or another of the same maps. */
  save(): PlaythroughSnapshot {
    const { progress, roomTicks, touching, respawn } = this.#state
    const indexOf = (actor: Actor): number => this.#course.actors.indexOf(actor)
    return {
      body: this.body.save(),
      room: this.room,
      roomTicks,
      items: this.items,
      used: progress.used.map(indexOf),
      touching: touching.map(indexOf),
      respawn: { room: respawn.room.name, x: respawn.x, y: respawn.y },
    }
  }

  restore({ body, room, roomTicks, items, used, touching, respawn }: PlaythroughSnapshot): void {
    const actorsAt = (indexes: number[]): Actor[] => indexes.flatMap((index) => this.#course.actors[index] ?? [])
    const state = this.#course.stateAt(this.#spotOf({ room }), new Progress(actorsAt(used), [...items]))
    const rest = { body: this.#state.body, roomTicks, touching: actorsAt(touching), respawn: this.#spotOf(respawn) }
    this.body.restore(body)
    Object.assign(this.#state, state, rest)
  }

  /** `start` or `restore` must follow. */
  [RELOAD](...sources: Parameters<typeof readRooms>): { before: Course; after: Course } {
    const [before, after] = [this.#course, new Course(readRooms(...sources))]
    this.#course = after
    this.#actorsByObject = new Map(after.actors.map((actor) => [actor.object, actor]))
    return { before, after }
  }

  #spotOf({ room: name, x, y }: Start): Spot {
    const { rooms } = this.#course
    const room = name === undefined ? rooms[0] : roomNamed(rooms, name)
    return { room, x: checkFinite('x', x ?? room.spawn?.x ?? 0), y: checkFinite('y', y ?? room.spawn?.y ?? 0) }
  }

  #witness(): Witness {
    const [channels, news, { body }] = [this.#channels, this.#news, this.#state]
    return {
      acted({ object, behavior: { kind } }) {
        if (kind !== 'mover') news.push(() => channels[kind === 'lock' ? 'unlock' : kind]?.emit(object))
      },
      enteredRoom: ({ name }) => news.push(() => channels.room?.emit(name)),
      respawned: (cause, { room, x, y }) =>
        news.push(() => channels.respawn?.emit({ cause, x: body.x, y: body.y, from: { room: room.name, x, y } })),
    }
  }
}
