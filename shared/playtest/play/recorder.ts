import { isEqual } from 'es-toolkit'
import type { Point } from '../../base/geometry'
import type { RouteStep } from '../../map/model'
import { MOTION_STEPS_PER_PIXEL } from '../../runtime/body'
import { TICKS_PER_SECOND, type BodyState } from '../../runtime/bodyState'
import { isSameKeys, routeStep, type Keys, type Route } from '../route'

/** Given to a new `Body` at `start`, the steps end at `end`. */
export interface RecordedRun {
  start: Point
  steps: Route
  end: Point
}

interface HeldKeys {
  keys: Keys
  ticks: number
  /** Of each tick, in the steps that a body rounds it to. */
  motion: Point
}

const NO_KEYS: Keys = { move: 0, moveY: 0, jump: false, drop: false, dash: false }

/** Records a life as route steps. Time spent standing still is left out, as it changes nothing. */
export class RunRecorder {
  #run: RecordedRun | undefined
  /** Undefined while it waits for the body to stand still. */
  #start: Point | undefined
  #end: Point
  #held: HeldKeys[] = []
  #hasKeys = false
  #isResting = false

  constructor(start: Point) {
    this.#start = this.#end = start
  }

  /** The latest run in which a key was pressed, up to its last standstill, its death or `finish`. */
  get run(): RecordedRun | undefined {
    return this.#run
  }

  /** Without a start, it records from the next standstill: what came before could not be replayed. */
  begin(start?: Point): void {
    this.#start = start
    this.#held = []
    this.#hasKeys = false
    this.#isResting = false
  }

  /** Takes a tick's keys and root motion, and the body after that tick. */
  record(keys: Keys, moved: Point, body: BodyState): void {
    const motion = { x: toSteps(moved.x), y: toSteps(moved.y) }
    const isIdle = isSameKeys(keys, NO_KEYS) && isNothing(motion)
    const wasResting = this.#isResting
    const isResting = isIdle && isStill(body) && body.x === this.#end.x && body.y === this.#end.y
    this.#end = { x: body.x, y: body.y }
    if (isResting && !this.#hasKeys) this.begin(this.#end)
    this.#isResting = isResting
    if (!this.#start || (isResting && wasResting && this.#held.length > 0)) return

    this.#hasKeys ||= !isIdle
    const last = this.#held.at(-1)
    if (last && isSameKeys(last.keys, keys) && isEqual(last.motion, motion)) last.ticks++
    else this.#held.push({ keys, ticks: 1, motion })
    if (isResting || body.onHazard || body.offMap) this.finish()
  }

  /** Makes `run` hold all that has been recorded. */
  finish(): void {
    if (!this.#start || !this.#hasKeys) return
    this.#run = { start: this.#start, steps: this.#held.map(stepOf), end: this.#end }
  }
}

function isStill({ grounded, vx, vy, pressTicks }: BodyState): boolean {
  return grounded && vx === 0 && vy === 0 && pressTicks === 0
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
