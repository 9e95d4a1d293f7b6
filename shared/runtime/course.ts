import { withDefaults } from './bodySettings.js'
import { type BodyInput, type BodyState, copyOf, type Landing, placeAtRest, stateAt } from './bodyState.js'
import { type Motion, tick } from './bodyStep.js'
import { grow, growNearby } from './growing.js'
import { throwUp } from './jumping.js'
import type { BodySettings } from './mapData.js'
import { advanceMovers, placeMovers } from './movers.js'
import { SKIN_PX } from './outline.js'
import { Progress } from './progress.js'
import { type Actor, footOf, isKind, type Room, type Spot } from './rooms.js'
import { Scene } from './scene.js'
import { isAfterHazard, type Touch, touchesAlong } from './touches.js'

/** All that a playthrough remembers between ticks. Only `body` is changed in place. */
export interface PlayState {
  body: BodyState
  scene: Scene
  progress: Progress
  /** What the room and the pickups make them. */
  settings: BodySettings
  /** Since the body entered the room or respawned. Movers go by it. */
  roomTicks: number
  respawn: Spot
  /** What the last tick touched. An object acts again only once the body has left it. */
  touching: readonly Actor[]
}

export type RespawnCause = 'hazard' | 'fall'

/** Hears what happens in a tick, at once. It must not change the state. */
export interface Witness {
  /** Whether or not it acts. */
  touched?(actor: Actor): void
  acted(actor: Actor): void
  enteredRoom(room: Room): void
  respawned(cause: RespawnCause, from: Spot): void
}

interface Meeting extends Touch {
  /** It would take the body off the rest of its path. */
  turnsAside: boolean
}

const NOTHING: readonly never[] = []

/** The rules of a playthrough, as one tick from state to state. The game and the prover both run it. */
export class Course {
  /** Room by room. A snapshot counts them in this order. */
  readonly actors: readonly Actor[]

  readonly #scenes = new Map<Room, Scene>()
  readonly #locks: Actor[]
  #lastAsked: { progress: Progress; mayOpen: boolean } | undefined

  constructor(readonly rooms: readonly [Room, ...Room[]]) {
    this.actors = rooms.flatMap(({ actors }) => actors)
    this.#locks = this.actors.filter((actor) => isKind(actor, 'lock'))
  }

  sceneOf(room: Room): Scene {
    let scene = this.#scenes.get(room)
    if (!scene) this.#scenes.set(room, (scene = new Scene(room, this.rooms)))
    return scene
  }

  stateAt(spot: Spot, progress = new Progress()): PlayState {
    const [body, scene] = [stateAt(spot.x, spot.y), this.sceneOf(spot.room)]
    const settings = progress.settingsIn(spot.room)
    return { body, scene, progress, settings, roomTicks: 0, respawn: spot, touching: NOTHING }
  }

  /** Where a door leads. Undefined if that is nowhere, and then it does nothing. */
  targetOf({ room: own, behavior }: Actor<'door'>): (Spot & { actor: Actor | undefined }) | undefined {
    const room = behavior.room ? this.rooms.find(({ name }) => name === behavior.room) : own
    const object = room?.objects.find(({ id }) => id !== undefined && String(id) === String(behavior.to))
    return room && object && { ...footOf(room, object), actor: room.actors.find((actor) => actor.object === object) }
  }

  tick(state: PlayState, input: BodyInput, motion: Motion | undefined, witness: Witness): Landing | undefined {
    const { body, scene, settings, progress } = state
    const before = scene.hasLocks && this.#mayOpenAny(progress) ? copyOf(body) : undefined
    let landing: Landing | undefined
    let touches: readonly Meeting[]
    let isHurt: boolean
    let pushedLegs: number
    for (;;) {
      scene.open(state.progress.used)
      scene.path.count = 0
      scene.path.add(body.x, body.y)
      body.onHazard = false
      isHurt = advanceMovers(body, scene, settings, state.roomTicks, input.drop ?? false)
      pushedLegs = scene.path.count - 1
      if (!isHurt) landing = tick(body, scene, settings, input, motion)
      touches = this.#reached(state, pushedLegs)
      const lock = before && firstToOpen(touches, state.progress)
      if (!lock) break
      // The tick is run again with the lock open, so that a body with the key loses no speed to it.
      state.progress = state.progress.open(lock)
      witness.acted(lock)
      Object.assign(body, before)
    }
    state.roomTicks++

    if (touches.length === 0) state.touching = NOTHING
    const hasFallen = (landing?.height ?? 0) > SKIN_PX
    const hasLeftPath = touches.length > 0 && this.#meet(state, touches, pushedLegs, hasFallen, witness)
    if (isHurt || body.onHazard) return this.#respawn(state, 'hazard', witness)
    if (!this.#followRooms(state, witness)) return this.#respawn(state, 'fall', witness)
    if (state.progress !== progress) state.settings = state.progress.settingsIn(state.scene.room)
    if (!makeRoom(state, settings)) return this.#respawn(state, 'hazard', witness)
    body.offMap = false
    return hasLeftPath ? undefined : landing
  }

  #mayOpenAny(progress: Progress): boolean {
    if (progress !== this.#lastAsked?.progress)
      this.#lastAsked = { progress, mayOpen: this.#locks.some((lock) => progress.canOpen(lock)) }
    return this.#lastAsked.mayOpen
  }

  /** Of what the tick's path has touched, that which comes no later than a hazard, or a door or a spring that acts. */
  #reached(state: PlayState, pushedLegs: number): readonly Meeting[] {
    const { body, scene, settings } = state
    const all = touchesAlong(scene, settings)
    if (all.length === 0) return NOTHING
    const touches = all.map(({ actor, at, x, y }) => ({ actor, at, x, y, turnsAside: this.#turnsAside(state, actor) }))
    const turn = touches.find(({ turnsAside }) => turnsAside)
    const end = turn ? Math.max(turn.at, pushedLegs) : Infinity
    return touches.filter((touch) => touch.at <= end && !(body.onHazard && isAfterHazard(scene, settings, touch)))
  }

  #turnsAside({ touching, settings }: PlayState, actor: Actor): boolean {
    if (touching.includes(actor)) return false
    return isKind(actor, 'door') ? this.targetOf(actor) !== undefined : isKind(actor, 'spring') && !settings.topDown
  }

  /** Lets what was touched act, a door or a spring last. True if that has taken the body off the rest of its path. */
  #meet(
    state: PlayState,
    touches: readonly Meeting[],
    pushedLegs: number,
    hasFallen: boolean,
    witness: Witness,
  ): boolean {
    const { body, scene, settings, touching } = state
    const turns = touches.filter(({ turnsAside }) => turnsAside)
    state.touching = touches.map(({ actor }) => actor)
    for (const actor of state.touching) {
      witness.touched?.(actor)
      if (!touching.includes(actor)) arriveAt(state, actor, witness)
    }

    const door = turns.map(({ actor }) => actor).find((actor) => isKind(actor, 'door'))
    const target = door && this.targetOf(door)
    if (door && target) {
      witness.acted(door)
      this.#put(state, target, witness)
      body.onHazard = !makeRoomOnArrival(state)
      state.touching = target.actor ? [target.actor] : NOTHING
      return true
    }

    const [turn] = turns
    if (turn) {
      // It goes back to where it met the spring, but not into a mover that has pushed it on from there.
      body.x = turn.at < pushedLegs ? scene.path.xAt(pushedLegs) : turn.x
      body.y = turn.at < pushedLegs ? scene.path.yAt(pushedLegs) : turn.y
      body.onHazard = false
    }
    // A body that has never left a spring is thrown again when it lands there.
    const spring = turn?.actor ?? (hasFallen ? state.touching.find((actor) => isKind(actor, 'spring')) : undefined)
    if (spring && isKind(spring, 'spring')) {
      throwUp(body, settings, spring.behavior.height)
      witness.acted(spring)
    }
    return turn !== undefined
  }

  /** Changes the room once the body's middle is in another. False if it has left every room, other than by the top. */
  #followRooms(state: PlayState, witness: Witness): boolean {
    const { body, scene, settings } = state
    const left = body.x - settings.width / 2
    const right = body.x + settings.width / 2
    const top = body.y - settings.height
    if (scene.isInside(left, top, right, body.y)) return true
    const x = body.x
    const y = body.y - settings.height / 2
    const around = scene.neighbours.find((room) => x >= room.left && x < room.right && y >= room.top && y < room.bottom)
    if (around && around.room !== scene.room) {
      body.x -= around.shift.x
      body.previousX -= around.shift.x
      body.y -= around.shift.y
      body.previousY -= around.shift.y
      body.fallFromY -= around.shift.y
      this.#enter(state, around.room, witness)
    }
    if (around || (body.y <= scene.room.top && !settings.topDown)) return true
    return scene.neighbours.some(
      (room) => right >= room.left && left < room.right && body.y >= room.top && top < room.bottom,
    )
  }

  #respawn(state: PlayState, cause: RespawnCause, witness: Witness): undefined {
    const from = { room: state.scene.room, x: state.body.x, y: state.body.y }
    this.#put(state, state.respawn, witness)
    state.settings = state.progress.settingsIn(state.scene.room)
    state.roomTicks = 0
    state.touching = NOTHING
    makeRoomNearby(state)
    witness.respawned(cause, from)
    return undefined
  }

  #put(state: PlayState, { room, x, y }: Spot, witness: Witness): void {
    placeAtRest(state.body, x, y)
    if (room !== state.scene.room) this.#enter(state, room, witness)
  }

  #enter(state: PlayState, room: Room, witness: Witness): void {
    state.scene = this.sceneOf(room)
    state.settings = state.progress.settingsIn(room)
    state.roomTicks = 0
    witness.enteredRoom(room)
  }
}

/** For a body that starts or respawns, which would otherwise be crushed for ever. */
export function makeRoomNearby(state: PlayState): void {
  const { body, scene, settings } = state
  const { room } = scene
  const spot = { room, x: body.x, y: body.y }
  if (!makeRoomOnArrival(state)) growNearby(body, scene, spot, withDefaults(room.body, room.cells), settings)
}

/** A spawn, a checkpoint or a door is placed for the room's own body, which pickups may have made larger. */
function makeRoomOnArrival(state: PlayState): boolean {
  const { body, cells } = state.scene.room
  return makeRoom(state, withDefaults(body, cells))
}

/** False if the body has grown since it had those settings, and is crushed. */
function makeRoom({ body, scene, settings, progress, roomTicks }: PlayState, from: BodySettings): boolean {
  if (settings.width <= from.width && settings.height <= from.height) return true
  scene.open(progress.used)
  placeMovers(scene, roomTicks)
  return grow(body, scene, from, settings)
}

/** For a body that was not touching it in the last tick. */
function arriveAt(state: PlayState, actor: Actor, witness: Witness): void {
  if (isKind(actor, 'pickup') && !state.progress.used.includes(actor)) state.progress = state.progress.take(actor)
  else if (isKind(actor, 'checkpoint')) state.respawn = footOf(actor.room, actor.object)
  else if (!isKind(actor, 'goal')) return
  witness.acted(actor)
}

function firstToOpen(touches: readonly Touch[], progress: Progress): Actor<'lock'> | undefined {
  for (const { actor } of touches) if (progress.canOpen(actor)) return actor
  return undefined
}
