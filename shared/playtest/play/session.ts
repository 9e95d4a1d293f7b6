import { isEqual } from 'es-toolkit'
import { bodyInputOf } from '../../adapters/controls'
import type { Point } from '../../base/geometry'
import { TICK_MS, TICKS_PER_SECOND } from '../../runtime/bodyState'
import { DISPATCHER } from '../../runtime/events'
import type { Animator, Playthrough, Start } from '../../runtime/index'
import { actorsOf, roomCalled } from '../actors'
import { playthroughOf, type Playable } from '../playable'
import { placeOf, type RoomPoint } from '../trail'
import { Character } from './character'
import type { CharacterSetup } from './characterSetup'
import { ControlQueue, type Controls } from './controls'
import { PlayLog, type PlayFrame } from './PlayLog'
import { RunRecorder, type RecordedRun } from './recorder'

const TRAIL_POINTS = 10 * TICKS_PER_SECOND
/** A hidden window gets no frames, and should not catch up on the hours that it missed. */
const MOST_TICKS_AT_ONCE = 10 * TICKS_PER_SECOND

/**
 * A playthrough by hand, on a clock that starts at 0. The controls act at their own timestamps, so the path and the
 * events are the same whenever frames are asked for.
 */
export class PlaySession {
  readonly #queue = new ControlQueue()
  readonly #log: PlayLog
  readonly #recorder = new RunRecorder()
  #playable: Playable
  #play: Playthrough
  #setup: CharacterSetup | undefined
  #character: Character | undefined
  /** How far the character's frames moved the body in the last tick. */
  #motion: Point = { x: 0, y: 0 }
  #hasRespawned = false

  /** `onAnimator` is told whenever the character has a new one. Its listeners hear how late they are for `advanceTo`. */
  constructor(
    playable: Playable,
    start: Start,
    private readonly onAnimator?: (animator: Animator | undefined) => void,
  ) {
    this.#playable = playable
    this.#play = this.#newPlaythrough()
    this.#play.start(start)
    this.#log = new PlayLog(playable, this.#play, TRAIL_POINTS)
    this.#recorder.begin(playable, this.#play.save())
  }

  /** The latest run with a key in it. One run never spans a respawn or an edit. */
  get run(): RecordedRun | undefined {
    return this.#recorder.run
  }

  /** After the last tick. */
  get feet(): RoomPoint {
    return placeOf(this.#play)
  }

  get isTopDown(): boolean {
    return this.#play.body.settings.topDown
  }

  /** The body goes on from where it is, at the speed and with the items that it has. One whose room is gone starts again. */
  setPlayable(playable: Playable): void {
    const [before, { topDown }, saved] = [this.#playable, this.#play.body.settings, this.#play.save()]
    const roomNow = (name: string): Playable[0] | undefined =>
      playable.find(({ id }) => id === roomCalled(before, name).id)
    const indexesNow = (indexes: number[]): number[] =>
      indexes.map((index) => {
        const was = actorsOf(before)[index]
        return actorsOf(playable).findIndex(({ id, room }) => id === was?.id && room.id === was.room.id)
      })
    this.#playable = playable
    const play = (this.#play = this.#newPlaythrough())
    const [room, home] = [roomNow(saved.room), roomNow(saved.respawn.room)]
    const { x, y } = saved.respawn
    // Someone who moves the spawn means to come back there.
    const isSpawn = isEqual({ x, y }, roomCalled(before, saved.respawn.room).map.spawn)
    const respawn = home ? { room: home.name, x, y, ...(isSpawn && home.map.spawn) } : play.save().respawn
    const [used, touching] = [indexesNow(saved.used), indexesNow(saved.touching)]
    if (room) play.restore({ ...saved, room: room.name, respawn, used, touching })
    else play.start({ items: saved.items })
    if (play.body.settings.topDown !== topDown) play.body.moveTo(play.body.x, play.body.y)
    this.#log.follow(playable, play)
    this.#recorder.begin(playable)
  }

  /** Undefined plays as a box. */
  setCharacter(setup: CharacterSetup | undefined): void {
    this.#setup = setup
    if (!setup || !this.#character?.canReload(setup)) return this.#startCharacter()
    this.#character.reload(setup)
  }

  /** In the order of time. A change that comes after its tick has been run acts on the next. */
  control(atMs: number, controls: Controls): void {
    this.#queue.push(atMs, controls)
  }

  advanceTo(timeMs: number): void {
    const due = Math.floor(timeMs / TICK_MS)
    this.#log.skipTo(due - MOST_TICKS_AT_ONCE)
    for (let tick = this.#log.ticks + 1; tick <= due; tick++) {
      this.#play.body[DISPATCHER].laterMs = Math.max(timeMs - tick * TICK_MS, 0)
      this.#tick(this.#queue.take(tick * TICK_MS))
    }
  }

  frameAt(timeMs: number): PlayFrame {
    this.advanceTo(timeMs)
    const share = Math.max(timeMs / TICK_MS - this.#log.ticks, 0)
    return { ...this.#log.frame(timeMs, share), character: this.#character?.shown }
  }

  /** Ends the run where the body is, standing or not. */
  finish(): void {
    this.#recorder.finish()
  }

  #newPlaythrough(): Playthrough {
    const play = playthroughOf(this.#playable)
    play.on('respawn', ({ cause, from }) => {
      this.#recorder.die(cause, from)
      this.#hasRespawned = true
    })
    play.body.on('tick', (body) => {
      const character = this.#character
      this.#motion = { x: character?.graph.motionX ?? 0, y: character?.graph.motionY ?? 0 }
      character?.follow(body, body.settings.topDown)
    })
    return play
  }

  #tick(controls: Controls): void {
    const play = this.#play
    const { topDown } = play.body.settings
    const { map } = roomCalled(this.#playable, play.room)
    const keys = bodyInputOf(controls, topDown, map)
    this.#character?.control(controls, topDown, map)
    const playing = this.#character?.rootMotion
    play.update(TICK_MS, keys, this.#character?.graph)
    this.#recorder.record(keys, this.#motion, play.save(), playing)
    if (this.#hasRespawned) this.#beginLife()
  }

  #beginLife(): void {
    this.#hasRespawned = false
    // A run begins with no press behind it, so none is carried from one life into the next.
    const snapshot = this.#play.save()
    Object.assign(snapshot.body.state, { pressTicks: 0, jumpHeld: false, dashHeld: false })
    this.#play.restore(snapshot)
    this.#queue.ignoreHeldButtons()
    this.#recorder.begin(this.#playable, snapshot)
    this.#startCharacter()
  }

  #startCharacter(): void {
    const onNotify = (name: string): void => this.#log.note({ kind: 'notify', name })
    this.#character = this.#setup && new Character(this.#setup, onNotify, this.#character)
    this.onAnimator?.(this.#character?.graph.animator)
  }
}
