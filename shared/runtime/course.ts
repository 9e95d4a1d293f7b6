import { type BodyInput, type BodyState, copyOf, type Landing, placeAtRest, stateAt } from './bodyState.js'
import { type Motion, tick } from './bodyStep.js'
import { throwUp } from './jumping.js'
import type { BodySettings } from './mapData.js'
import { advanceMovers } from './movers.js'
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
  /** What the last tick touched. A door or a goal acts again only once the body has left it. */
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

const NOTHING: readonly Actor[] = []

/** The rules of a playthrough, as one tick from state to state. The game and the prover both run it. */
export class Course {
  readonly #scenes = new Map<Room, Scene>()

  readonly #locks: Actor[]
  #lastAsked: { progress: Progress; mayOpen: boolean } | undefined

  constructor(readonly rooms: readonly [Room, ...Room[]]) {
    this.#locks = rooms.flatMap(({ actors }) => actors.filter((actor) => isKind(actor, 'lock')))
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
    let touches: readonly Touch[]
    let isHurt: boolean
    for (;;) {
      scene.open(state.progress.used)
      scene.path.count = 0
      scene.path.add(body.x, body.y)
      body.onHazard = false
      isHurt = advanceMovers(body, scene, settings, state.roomTicks, input.drop ?? false)
      if (!isHurt) landing = tick(body, scene, settings, input, motion)
      touches = touchesAlong(scene, settings)
      const lock = before && firstToOpen(touches, state.progress)
      if (!lock) break
      // The tick is run again with the lock open, so that a body with the key loses no speed to it.
      state.progress = state.progress.open(lock)
      witness.acted(lock)
      Object.assign(body, before)
    }
    state.roomTicks++

    if (touches.length === 0) state.touching = NOTHING
    const hasLeftPath = touches.length > 0 && this.#meet(state, touches, witness)
    if (isHurt || body.onHazard) return this.#respawn(state, 'hazard', witness)
    if (!this.#followRooms(state, witness)) return this.#respawn(state, 'fall', witness)
    if (state.progress !== progress) state.settings = state.progress.settingsIn(state.scene.room)
    body.offMap = false
    return hasLeftPath ? undefined : landing
  }

  #mayOpenAny(progress: Progress): boolean {
    if (progress !== this.#lastAsked?.progress)
      this.#lastAsked = { progress, mayOpen: this.#locks.some((lock) => progress.canOpen(lock)) }
    return this.#lastAsked.mayOpen
  }

  /** Lets what was touched act. True if a door or a spring has taken the body off the rest of its path. */
  #meet(state: PlayState, touches: readonly Touch[], witness: Witness): boolean {
    const { body, scene, settings, touching } = state
    state.touching = touches.map(({ actor }) => actor)
    for (const touch of touches) {
      const { actor } = touch
      if (body.onHazard && isAfterHazard(scene, settings, touch)) break
      witness.touched?.(actor)
      const isNew = !touching.includes(actor)
      if (isKind(actor, 'pickup') && !state.progress.used.includes(actor)) {
        state.progress = state.progress.take(actor)
        witness.acted(actor)
      } else if (isKind(actor, 'checkpoint') && isNew) {
        state.respawn = footOf(actor.room, actor.object)
        witness.acted(actor)
      } else if (isKind(actor, 'goal') && isNew) {
        witness.acted(actor)
      } else if (isKind(actor, 'spring') && (isNew || !body.sprung) && !settings.topDown) {
        body.x = touch.x
        body.y = touch.y
        body.onHazard = false
        throwUp(body, settings, actor.behavior.height)
        witness.acted(actor)
        return true
      } else if (isKind(actor, 'door') && isNew) {
        const target = this.targetOf(actor)
        if (!target) continue
        witness.acted(actor)
        this.#put(state, target, witness)
        state.touching = target.actor ? [target.actor] : NOTHING
        return true
      }
    }
    return false
  }

  /** Changes the room once the body's middle is in another. False if it has left every room, other than by the top. */
  #followRooms(state: PlayState, witness: Witness): boolean {
    const { body, scene, settings } = state
    const left = body.x - settings.width / 2
    const right = body.x + settings.width / 2
    const top = body.y - settings.height
    if (scene.isInside(left, top, right, body.y)) return true
    const [x, y] = [body.x, body.y - settings.height / 2]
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

function firstToOpen(touches: readonly Touch[], progress: Progress): Actor<'lock'> | undefined {
  for (const { actor } of touches) if (progress.canOpen(actor)) return actor
  return undefined
}
