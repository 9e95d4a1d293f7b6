import { chunkKey } from '../../map/cellGrid'
import { copyOf, type BodyState } from '../../runtime/bodyState'
import { LADDER } from '../../runtime/cellKinds'
import type { Cell } from '../../runtime/index'
import { isSameKeys, type Keys } from '../route'
import { nearestCentredCell, type Level } from './Level'

/** A stretch of a route with the same keys held. `previous` links back to the start. */
export interface RouteSegment {
  keys: Keys
  endTick: number
  previous: RouteSegment | undefined
}

/**
 * The last position before a drop or a wall, on the left (-1) or right (1), gets its own node, since the longest jumps
 * start there. 0 is any other position.
 */
type Ledge = -1 | 0 | 1

/** A place where the body can choose what to do next: on the ground, on a ladder, or at the spawn. */
export interface SearchNode {
  /** The cheapest arrival found before the node was `expanded`. Fork it: never step it. */
  best: SearchState
  ledge: Ledge
  expanded: boolean
  leadsToGoal: boolean
  /** The nodes with a move that leads here. */
  predecessors: SearchNode[]
}

function keysOf({ move = 0, moveY = 0, jump = false, drop = false }: Partial<Keys>): Keys {
  // Adding zero turns -0 into 0.
  return { move: move + 0, moveY: moveY + 0, jump, drop, dash: false }
}

/** A route costs its ticks. These penalties make the cheapest route the one that a player would take. */
const CHANGE_COST = 10
const JUMP_COST = 30

/** A state that the body really reached, with the keys that took it there. */
export class SearchState {
  keys = keysOf({})
  cost = 0
  /** The node that it last left. */
  origin: SearchNode | undefined
  #endTick = 0
  #startTick = 0
  #segmentKeys = this.keys
  #earlier: RouteSegment | undefined

  constructor(readonly state: BodyState) {}

  get segment(): RouteSegment {
    return { keys: this.#segmentKeys, endTick: this.#endTick, previous: this.#earlier }
  }

  /** A copy that holds these keys from now on, and no others. */
  fork(held: Partial<Keys> = this.keys): SearchState {
    const copy = new SearchState(copyOf(this.state))
    copy.cost = this.cost
    copy.origin = this.origin
    copy.#endTick = this.#endTick
    copy.#startTick = this.#startTick
    copy.#segmentKeys = this.#segmentKeys
    copy.#earlier = this.#earlier
    return copy.hold(held)
  }

  hold(held: Partial<Keys>): this {
    const keys = keysOf(held)
    const last = this.#segmentKeys
    this.keys = isSameKeys(keys, last) ? last : keys
    return this
  }

  /** Adds a tick of the held keys to the route. */
  record(): void {
    if (this.keys !== this.#segmentKeys) {
      this.cost += this.keys.jump && !this.#segmentKeys.jump ? JUMP_COST : CHANGE_COST
      if (this.#endTick > this.#startTick) this.#earlier = this.segment
      this.#segmentKeys = this.keys
      this.#startTick = this.#endTick
    }
    this.#endTick++
    this.cost++
  }
}

/** A cell that the body has stood on, or a ladder's that it has held. */
export interface VisitedCell {
  nodes: SearchNode[]
  /** The cheapest route there, and its cost. */
  segment: RouteSegment
  cost: number
}

/** A route should end with the body's middle over the surface, where one does. */
const OVERHANG_COST = 2 ** 28
/** With acceleration, this many speeds in each direction get their own nodes. */
const SPEEDS = 3

/** The nodes found so far, their links, and a bucket queue of those that wait to be expanded. */
export class SearchGraph {
  /** In the order that they were found. */
  readonly all: SearchNode[] = []
  readonly floors = new Map<number, VisitedCell>()
  readonly ladders = new Map<number, VisitedCell>()
  /** The chunks that hold `floors`. */
  readonly chunkKeys = new Set<number>()

  readonly #byKey = new Map<number, SearchNode>()
  readonly #waitingByCost = new Map<number, SearchNode[]>()
  #lowestCost = 0

  constructor(private readonly level: Level) {}

  add(current: SearchState, ledge: Ledge = 0): SearchNode {
    const node: SearchNode = { best: current, ledge, expanded: false, leadsToGoal: false, predecessors: [] }
    this.all.push(node)
    this.#enqueue(node)
    return node
  }

  /** Records an arrival on the ground or on a ladder. The caller must not step `current` afterwards. */
  arrive(current: SearchState, ledge: Ledge = 0): void {
    const key = this.#keyOf(current.state, ledge)
    let node = this.#byKey.get(key)
    if (!node) this.#byKey.set(key, (node = this.add(current, ledge)))
    else if (!node.expanded && current.cost < node.best.cost) {
      node.best = current
      this.#enqueue(node)
    }
    if (current.origin) this.#link(current.origin, node)

    const { state } = current
    if (state.climbing) for (const cell of this.#laddersAt(state)) this.#note(this.ladders, cell, current, node)
    else for (const cell of this.level.floorsUnder(state)) this.#note(this.floors, cell, current, node)
  }

  /** The cheapest node that has not been expanded, which now counts as expanded. */
  take(): SearchNode | undefined {
    while (this.#waitingByCost.size > 0) {
      const node = this.#waitingByCost.get(this.#lowestCost)?.pop()
      if (!node) this.#waitingByCost.delete(this.#lowestCost++)
      else if (!node.expanded) return Object.assign(node, { expanded: true })
    }
    return undefined
  }

  markLeadsToGoal(node: SearchNode): void {
    const pending = [node]
    for (let next = pending.pop(); next; next = pending.pop()) {
      if (next.leadsToGoal) continue
      next.leadsToGoal = true
      for (const predecessor of next.predecessors) pending.push(predecessor)
    }
  }

  #link(from: SearchNode, to: SearchNode): void {
    if (to.leadsToGoal) this.markLeadsToGoal(from)
    else if (from !== to && to.predecessors.at(-1) !== from) to.predecessors.push(from)
  }

  #enqueue(node: SearchNode): void {
    const { cost } = node.best
    if (this.#waitingByCost.size === 0 || cost < this.#lowestCost) this.#lowestCost = cost
    const waiting = this.#waitingByCost.get(cost)
    if (waiting) waiting.push(node)
    else this.#waitingByCost.set(cost, [node])
  }

  /** Only the key is rounded. The node keeps the exact state. */
  #keyOf({ x, y, vx, climbing }: BodyState, ledge: Ledge): number {
    const { level } = this
    const { acceleration, runSpeed, topDown } = level.body
    const cell = topDown ? nearestCentredCell(level, { x, y }) : { column: level.columnAt(x), row: level.feetRowAt(y) }
    const speed = acceleration > 0 && !climbing && !topDown ? Math.trunc((SPEEDS * vx) / runSpeed) || 0 : 0
    const kind = climbing ? 3 : ledge + 1
    return (level.cellKey(cell.column, cell.row) * 4 + kind) * (2 * SPEEDS + 1) + speed + SPEEDS
  }

  #laddersAt({ x, y }: BodyState): Cell[] {
    const { level } = this
    const column = level.columnAt(x)
    const ladders: Cell[] = []
    for (let row = level.feetRowAt(y - level.body.height); row <= level.feetRowAt(y) + 1; row++) {
      if (level.has(LADDER, column, row)) ladders.push({ column, row })
    }
    return ladders
  }

  #note(cells: Map<number, VisitedCell>, { column, row }: Cell, current: SearchState, node: SearchNode): void {
    const { level } = this
    const { x, y } = current.state
    const isOver = level.columnAt(x) === column && (!level.body.topDown || level.feetRowAt(y) === row)
    const cost = current.cost + (isOver ? 0 : OVERHANG_COST)
    const key = level.cellKey(column, row)
    const visited = cells.get(key)
    if (!visited) {
      cells.set(key, { nodes: [node], segment: current.segment, cost })
      this.chunkKeys.add(chunkKey(column, row))
      return
    }
    if (!visited.nodes.includes(node)) visited.nodes.push(node)
    if (cost < visited.cost) Object.assign(visited, { segment: current.segment, cost })
  }
}

export function leadsToGoal(visited: VisitedCell | undefined): boolean {
  return visited?.nodes.some((node) => node.leadsToGoal) ?? false
}
