import { isEqual } from 'es-toolkit'
import type { Point } from '../../base/geometry'
import type { RouteStep, Trial } from '../../map/testModel'
import { MOTION_STEPS_PER_PIXEL } from '../../runtime/body'
import { TICKS_PER_SECOND, type BodyState } from '../../runtime/bodyState'
import type { PlaythroughSnapshot, Respawn } from '../../runtime/index'
import { actorsOf, hasMovers, roomCalled } from '../actors'
import type { Playable } from '../playable'
import type { RootMotion } from '../rootMotion'
import { isSameKeys, routeStep, type Keys, type Route } from '../route'
import type { RoomPoint } from '../trail'
import { trialStartOf } from '../trialStart'

/** From `start`, the steps end at `end`. */
export interface RecordedRun {
  playable: Playable
  start: PlaythroughSnapshot
  steps: Route
  /** As a trial has them. */
  played?: Record<string, string>
  end: RoomPoint
  /** What ended it, unless the player was alive. */
  death?: Respawn['cause']
}

/** For the room where it starts to keep. */
export function trialOf({ playable, start, steps, played }: RecordedRun): Trial {
  const dashes = steps.some(({ dash }) => dash)
  return { kind: 'run', ...trialStartOf(playable, start, dashes), route: [...steps], ...(played && { played }) }
}

interface HeldKeys {
  keys: Keys
  ticks: number
  /** Of each tick, in the steps that a body rounds it to. */
  motion: Point
}

const NO_KEYS: Keys = { move: 0, moveY: 0, jump: false, drop: false, dash: false }

/** Records a life as route steps. Time spent standing still is left out, where it changes nothing. */
export class RunRecorder {
  #run: RecordedRun | undefined
  #playable: Playable | undefined
  /** Undefined while it waits for the body to stand still. */
  #start: PlaythroughSnapshot | undefined
  #end: RoomPoint = { room: '', x: NaN, y: NaN }
  #death: { cause: Respawn['cause']; at: RoomPoint } | undefined
  #held: HeldKeys[] = []
  #played: RecordedRun['played']
  #hasKeys = false
  #isResting = false

  /** The latest run in which a key was pressed, up to its last standstill, its death or `finish`. */
  get run(): RecordedRun | undefined {
    return this.#run
  }

  /** Without a start, it records from the next standstill: what came before could not be replayed. */
  begin(playable: Playable, start?: PlaythroughSnapshot): void {
    this.#playable = playable
    this.#start = start
    this.#death = undefined
    this.#held = []
    this.#played = undefined
    this.#hasKeys = false
    this.#isResting = false
  }

  /** Before `record` is given that tick. */
  die(cause: Respawn['cause'], at: RoomPoint): void {
    this.#death = { cause, at }
  }

  /** Takes a tick's keys and root motion, the playthrough after that tick, and the animation that it played. */
  record(keys: Keys, moved: Point, after: PlaythroughSnapshot, playing?: RootMotion): void {
    const playable = this.#playable
    if (!playable) return
    const motion = { x: toSteps(moved.x), y: toSteps(moved.y) }
    const isIdle = isSameKeys(keys, NO_KEYS) && isNothing(motion)
    const end = { room: after.room, x: after.body.state.x, y: after.body.state.y }
    const wasResting = this.#isResting
    const isResting = isIdle && isStill(after.body.state) && isEqual(end, this.#end)
    this.#end = end
    // A run that began on the door that it came out of would go back through it.
    const isOnDoor = (): boolean => after.touching.some((at) => actorsOf(playable)[at]?.behavior.kind === 'door')
    const begins = isResting && !this.#hasKeys && !isOnDoor()
    if (begins) this.begin(playable, { ...after, roomTicks: after.roomTicks - 1 })
    this.#isResting = isResting
    if (!this.#start) return
    if (isResting && wasResting && !begins && !hasMovers(roomCalled(playable, after.room))) return

    this.#hasKeys ||= !isIdle
    if (playing && this.#played?.[playing.id] === undefined)
      this.#played = { ...this.#played, [playing.id]: playing.fingerprint }
    const last = this.#held.at(-1)
    if (last && isSameKeys(last.keys, keys) && isEqual(last.motion, motion)) last.ticks++
    else this.#held.push({ keys, ticks: 1, motion })
    if ((isResting && !wasResting) || this.#death) this.finish()
  }

  /** Makes `run` hold all that has been recorded. */
  finish(): void {
    const [playable, start, death] = [this.#playable, this.#start, this.#death]
    if (!playable || !start || !this.#hasKeys) return
    const steps = this.#held.map(stepOf)
    this.#run = { playable, start, steps, played: this.#played, end: death?.at ?? this.#end, death: death?.cause }
  }
}

function isStill({ grounded, vx, vy, pressTicks, dashTicks }: BodyState): boolean {
  return grounded && vx === 0 && vy === 0 && pressTicks === 0 && dashTicks === 0
}

/** Never -0, which JSON cannot hold. */
function toSteps(pixels: number): number {
  return Math.round(pixels * MOTION_STEPS_PER_PIXEL) + 0
}

function isNothing({ x, y }: Point): boolean {
  return x === 0 && y === 0
}

function stepOf({ keys, ticks, motion }: HeldKeys): RouteStep {
  const step = routeStep(keys, (ticks * 1000) / TICKS_PER_SECOND)
  const total = (steps: number): number => (steps * ticks) / MOTION_STEPS_PER_PIXEL
  return isNothing(motion) ? step : { ...step, motion: { x: total(motion.x), y: total(motion.y) } }
}
