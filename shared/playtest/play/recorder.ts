import type { Point } from '../../geometry'
import { TICKS_PER_SECOND, type BodyState } from '../../runtime/bodyState'
import type { Route, RouteStep } from '../route'

/** Given to a new `Body` at `start`, the steps end at `end`. */
export interface Run {
  start: Point
  steps: Route
  end: Point
}

type Input = Required<Omit<RouteStep, 'ms'>>

interface Stretch {
  input: Input
  ticks: number
}

const NO_INPUT: Input = { move: 0, moveY: 0, jump: false, drop: false }

/** Writes down a life as route steps. Time spent standing still is left out, as it changes nothing. */
export class RunRecorder {
  #run: Run | undefined
  /** Undefined while it waits for the body to stand still. */
  #start: Point | undefined
  #end: Point
  #stretches: Stretch[] = []
  #hasInput = false
  #isResting = false

  constructor(start: Point) {
    this.#start = this.#end = start
  }

  /** The latest with a key in it, up to its last standstill, its death or `finish`. */
  get run(): Run | undefined {
    return this.#run
  }

  /** Without a start, it records from the next standstill: what came before could not be replayed. */
  begin(start?: Point): void {
    this.#start = start
    this.#stretches = []
    this.#hasInput = false
    this.#isResting = false
  }

  /** Takes a tick's input, and the body after that tick. */
  record(input: Input, body: BodyState): void {
    const isIdle = isSameInput(input, NO_INPUT)
    const wasResting = this.#isResting
    const isResting = isIdle && isStill(body) && body.x === this.#end.x && body.y === this.#end.y
    this.#end = { x: body.x, y: body.y }
    if (isResting && !this.#hasInput) this.begin(this.#end)
    this.#isResting = isResting
    if (!this.#start || (isResting && wasResting && this.#stretches.length > 0)) return

    this.#hasInput ||= !isIdle
    const last = this.#stretches.at(-1)
    if (last && isSameInput(last.input, input)) last.ticks++
    else this.#stretches.push({ input, ticks: 1 })
    if (isResting || body.onHazard || body.offMap) this.finish()
  }

  /** Makes `run` hold all that has been recorded. */
  finish(): void {
    if (!this.#start || !this.#hasInput) return
    this.#run = { start: this.#start, steps: this.#stretches.map(stepOf), end: this.#end }
  }
}

function isStill({ grounded, vx, vy, pressTicks }: BodyState): boolean {
  return grounded && vx === 0 && vy === 0 && pressTicks === 0
}

function isSameInput(a: Input, b: Input): boolean {
  return a.move === b.move && a.moveY === b.moveY && a.jump === b.jump && a.drop === b.drop
}

function stepOf({ input: { move, moveY, jump, drop }, ticks }: Stretch): RouteStep {
  return { ms: (ticks * 1000) / TICKS_PER_SECOND, move, ...(moveY !== 0 && { moveY }), jump, drop }
}
