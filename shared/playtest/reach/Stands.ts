import { chunkKey } from '../../map/cellGrid'
import type { BodyState } from '../../runtime/bodyState'
import { LADDER } from '../../runtime/cellKinds'
import type { Cell } from '../../runtime/index'
import { nearestBerth } from './berths'
import type { Level } from './Level'
import type { Brink, Leg, Runner, Stand } from './Runner'

/** A cell that the body has stood on, or a ladder's that it has held. */
export interface Foothold {
  stands: Stand[]
  /** The best route there, and its price. */
  leg: Leg
  cost: number
}

/** A route should end with the body's middle over the surface, where one does. */
const OVERHANG_COST = 2 ** 28
/** With acceleration, so many speeds each way are told apart. */
const SPEEDS = 3

/** The stands found so far, one to a cell, and which of them lead to which. */
export class Stands {
  /** In the order of their finding. */
  readonly all: Stand[] = []
  readonly floors = new Map<number, Foothold>()
  readonly rungs = new Map<number, Foothold>()
  /** The chunks that hold `floors`. */
  readonly chunkKeys = new Set<number>()

  readonly #byKey = new Map<number, Stand>()
  readonly #waitingByCost = new Map<number, Stand[]>()
  #lowestCost = 0

  constructor(private readonly level: Level) {}

  add(runner: Runner, brink: Brink = 0): Stand {
    const stand: Stand = { runner, brink, expanded: false, leadsToGoal: false, sources: [] }
    this.all.push(stand)
    this.#enqueue(stand)
    return stand
  }

  /** Takes a runner that is on the ground or on a ladder, and that nobody runs any further. */
  arrive(runner: Runner, brink: Brink = 0): void {
    const key = this.#keyOf(runner.state, brink)
    let stand = this.#byKey.get(key)
    if (!stand) this.#byKey.set(key, (stand = this.add(runner, brink)))
    else if (!stand.expanded && runner.cost < stand.runner.cost) {
      stand.runner = runner
      this.#enqueue(stand)
    }
    if (runner.origin) this.#link(runner.origin, stand)

    const { state } = runner
    if (state.climbing) for (const cell of this.#rungsAt(state)) this.#note(this.rungs, cell, runner, stand)
    else for (const cell of this.level.floorsUnder(state)) this.#note(this.floors, cell, runner, stand)
  }

  /** The cheapest stand that has not been expanded, which now counts as expanded. */
  take(): Stand | undefined {
    while (this.#waitingByCost.size > 0) {
      const stand = this.#waitingByCost.get(this.#lowestCost)?.pop()
      if (!stand) this.#waitingByCost.delete(this.#lowestCost++)
      else if (!stand.expanded) return Object.assign(stand, { expanded: true })
    }
    return undefined
  }

  markLeading(stand: Stand): void {
    const pending = [stand]
    for (let next = pending.pop(); next; next = pending.pop()) {
      if (next.leadsToGoal) continue
      next.leadsToGoal = true
      for (const source of next.sources) pending.push(source)
    }
  }

  #link(from: Stand, to: Stand): void {
    if (to.leadsToGoal) this.markLeading(from)
    else if (from !== to && to.sources.at(-1) !== from) to.sources.push(from)
  }

  #enqueue(stand: Stand): void {
    const { cost } = stand.runner
    if (this.#waitingByCost.size === 0 || cost < this.#lowestCost) this.#lowestCost = cost
    const waiting = this.#waitingByCost.get(cost)
    if (waiting) waiting.push(stand)
    else this.#waitingByCost.set(cost, [stand])
  }

  /** Only the key is rounded. The stand keeps the exact state. */
  #keyOf({ x, y, vx, climbing }: BodyState, brink: Brink): number {
    const { level } = this
    const { acceleration, runSpeed, topDown } = level.body
    const cell = topDown ? nearestBerth(level, { x, y }) : { column: level.columnAt(x), row: level.feetRowAt(y) }
    const speed = acceleration > 0 && !climbing && !topDown ? Math.trunc((SPEEDS * vx) / runSpeed) || 0 : 0
    const kind = climbing ? 3 : brink + 1
    return (level.cellKey(cell.column, cell.row) * 4 + kind) * (2 * SPEEDS + 1) + speed + SPEEDS
  }

  #rungsAt({ x, y }: BodyState): Cell[] {
    const { level } = this
    const column = level.columnAt(x)
    const rungs: Cell[] = []
    for (let row = level.feetRowAt(y - level.body.height); row <= level.feetRowAt(y) + 1; row++) {
      if (level.has(LADDER, column, row)) rungs.push({ column, row })
    }
    return rungs
  }

  #note(footholds: Map<number, Foothold>, { column, row }: Cell, runner: Runner, stand: Stand): void {
    const { level } = this
    const { x, y } = runner.state
    const isOver = level.columnAt(x) === column && (!level.body.topDown || level.feetRowAt(y) === row)
    const cost = runner.cost + (isOver ? 0 : OVERHANG_COST)
    const key = level.cellKey(column, row)
    const foothold = footholds.get(key)
    if (!foothold) {
      footholds.set(key, { stands: [stand], leg: runner.leg, cost })
      this.chunkKeys.add(chunkKey(column, row))
      return
    }
    if (!foothold.stands.includes(stand)) foothold.stands.push(stand)
    if (cost < foothold.cost) Object.assign(foothold, { leg: runner.leg, cost })
  }
}

export function leadsToGoal(foothold: Foothold | undefined): boolean {
  return foothold?.stands.some((stand) => stand.leadsToGoal) ?? false
}
