import { CHUNK_SIDE, chunkRect } from '../../map/cellGrid'
import { readJumpKey, tick } from '../../runtime/bodyStep'
import { boxAt } from '../drop'
import { type Goal, meet, touches } from './goals'
import type { Level } from './Level'
import type { Leg, Runner } from './Runner'
import { Stands } from './Stands'

/** What a stand counts for against the bound, since it takes memory that a tick does not. */
const STATES_PER_STAND = 100
/** Goals are looked up by squares of this many pixels. */
const BLOCK_PX = 256

/** Runs the body's real step, counts it against the bound, and notes where it gets to. */
export class Search {
  readonly stands: Stands
  /** The cheapest touch of each goal. */
  readonly touched = new Map<Goal, { leg: Leg; cost: number }>()
  /** Feet below this have nothing left to fall to, however much map there is. */
  readonly lowestY: number
  #spent = 0
  #block = { column: NaN, row: NaN }
  #nearGoals: Goal[] = []

  constructor(
    readonly level: Level,
    readonly goals: Goal[],
    private readonly maxStates: number,
  ) {
    this.stands = new Stands(level)
    const bottoms = [
      ...Array.from(level.chunkKeys, (key) => (chunkRect(key).y + CHUNK_SIDE) * level.tileHeight),
      ...goals.map(({ area }) => area.y + area.height),
    ]
    const lowest = bottoms.reduce((a, b) => Math.max(a, b), level.bounds.y * level.tileHeight)
    this.lowestY = level.body.topDown ? Infinity : lowest + level.body.height + level.body.jumpHeight
  }

  get states(): number {
    return this.#spent + this.stands.all.length * STATES_PER_STAND
  }

  get exhausted(): boolean {
    return this.states >= this.maxStates
  }

  spend(states: number): void {
    this.#spent += states
  }

  /** One tick. False when it has ended the route: on a hazard, off the map, or at the bound. */
  step(runner: Runner): boolean {
    if (this.exhausted) return false
    const { state, keys } = runner
    const { tiles, body, bounds } = this.level
    this.#spent++
    runner.record()
    readJumpKey(state, keys.jump, body)
    tick(state, tiles, body, keys)
    const column = this.level.columnAt(state.x) - bounds.x
    const isLost = state.y > this.lowestY || column < -CHUNK_SIDE || column > bounds.width + CHUNK_SIDE
    if (state.onHazard || state.offMap || isLost) return false
    if (this.goals.length > 0) this.#touchGoals(runner)
    return true
  }

  #touchGoals(runner: Runner): void {
    for (const goal of this.#goalsNear(runner)) {
      if (!touches(goal, boxAt(runner.state, this.level.body))) continue
      if (runner.origin) this.stands.markLeading(runner.origin)
      const { cost } = runner
      if (cost < (this.touched.get(goal)?.cost ?? Infinity)) this.touched.set(goal, { leg: runner.leg, cost })
    }
  }

  #goalsNear({ state }: Runner): Goal[] {
    const column = Math.floor(state.x / BLOCK_PX)
    const row = Math.floor(state.y / BLOCK_PX)
    if (column !== this.#block.column || row !== this.#block.row) {
      const box = boxAt({ x: column * BLOCK_PX, y: row * BLOCK_PX }, this.level.body)
      const around = { ...box, width: box.width + BLOCK_PX, height: box.height + BLOCK_PX }
      this.#block = { column, row }
      this.#nearGoals = this.goals.filter(({ area }) => meet(area, around))
    }
    return this.#nearGoals
  }
}
