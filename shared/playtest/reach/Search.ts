import { CHUNK_SIDE, chunkRect } from '../../map/cellGrid'
import { readKeys, tick } from '../../runtime/bodyStep'
import { CELLS } from '../../runtime/tileMap'
import { boxAt } from '../collision'
import { meet, touches, type Goal } from './goals'
import type { Level } from './Level'
import { SearchGraph, type RouteSegment, type SearchState } from './SearchGraph'

/** What a node costs from the search budget, since it takes memory that a tick does not. */
const STATES_PER_NODE = 100
/** Goals are looked up by squares of this many pixels. */
const BLOCK_PX = 256

/** Runs the body's real step, counts it against the budget, and records the goals that it touches. */
export class Search {
  readonly graph: SearchGraph
  /** The cheapest touch of each goal. */
  readonly touched = new Map<Goal, { segment: RouteSegment; cost: number }>()
  /** Feet below this have nothing left to land on. */
  readonly lowestY: number
  #spent = 0
  #block = { column: NaN, row: NaN }
  #nearGoals: Goal[] = []

  constructor(
    readonly level: Level,
    readonly goals: Goal[],
    private readonly maxStates: number,
  ) {
    this.graph = new SearchGraph(level)
    const bottoms = [
      ...Array.from(level.chunkKeys, (key) => (chunkRect(key).y + CHUNK_SIDE) * level.tileHeight),
      ...goals.map(({ area }) => area.y + area.height),
    ]
    const lowest = bottoms.reduce((a, b) => Math.max(a, b), level.bounds.y * level.tileHeight)
    this.lowestY = level.body.topDown ? Infinity : lowest + level.body.height + level.body.jumpHeight
  }

  get states(): number {
    return this.#spent + this.graph.all.length * STATES_PER_NODE
  }

  get exhausted(): boolean {
    return this.states >= this.maxStates
  }

  spend(states: number): void {
    this.#spent += states
  }

  /** One tick. False when the route ends: on a hazard, off the map, or out of budget. */
  step(current: SearchState): boolean {
    if (this.exhausted) return false
    const { state, keys } = current
    const { tiles, body, bounds } = this.level
    this.#spent++
    current.record()
    readKeys(state, keys, body)
    tick(state, tiles[CELLS], body, keys)
    const column = this.level.columnAt(state.x) - bounds.x
    const isLost = state.y > this.lowestY || column < -CHUNK_SIDE || column > bounds.width + CHUNK_SIDE
    if (state.onHazard || state.offMap || isLost) return false
    if (this.goals.length > 0) this.#touchGoals(current)
    return true
  }

  #touchGoals(current: SearchState): void {
    for (const goal of this.#goalsNear(current)) {
      if (!touches(goal, boxAt(current.state, this.level.body))) continue
      if (current.origin) this.graph.markLeadsToGoal(current.origin)
      const { cost } = current
      if (cost < (this.touched.get(goal)?.cost ?? Infinity)) this.touched.set(goal, { segment: current.segment, cost })
    }
  }

  #goalsNear({ state }: SearchState): Goal[] {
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
