// Harder moves find what basic moves have missed: first new ground, then ways out for what seems stuck.

import { isKind, type Actor } from '../../runtime/rooms'
import { hasAbilities } from './abilities'
import { Attempt, type Failed, type IsWanted } from './Attempt'
import type { Inventory } from './Inventory'
import { SIDES, type Side } from './movement'
import type { CellTarget, Pending, Target } from './Place'
import { prospectsOf } from './probes'
import type { Node, Search } from './Search'

/** In a mover's lane, more than basic moves are tried from one moment in so many. */
const MOMENTS_APART = 3

export class Refiner {
  /** By the sort of move and the key of the body. */
  readonly #failures = new Map<string, Map<Target, Failed>>()

  constructor(private readonly search: Search) {}

  *refine(): Generator<void> {
    const { nodes, places, glimpses } = this.search
    const isNewFor =
      ({ inventory }: Node): IsWanted =>
      (target) =>
        this.#isNew(target, inventory)
    const mayFree =
      (node: Node): IsWanted =>
      (target) =>
        node.stuck !== 0n && this.#mayFree(target, node)
    let [hardened, probed, hasFreed] = [0, 0, false]
    do {
      // Fine moves cost the most, so they wait until nothing else is left to try.
      for (let node; (node = nodes[hardened] ?? nodes[probed]) && !places.budget.isSpent;) {
        const isFine = hardened === nodes.length
        if (isFine) probed++
        else hardened++
        yield* isFine ? this.#tryFine(node, isNewFor(node)) : this.#tryHarder(node, isNewFor(node))
      }
      const hasGoal = [...glimpses.keys()].some((of) => 'behavior' in of && isKind(of, 'goal'))
      const stuck = new Map(hasGoal ? nodes.flatMap((node) => (node.stuck ? [[node, node.stuck] as const] : [])) : [])
      for (const node of stuck.keys()) if (node.stuck) yield* this.#tryHarder(node, mayFree(node))
      for (const node of stuck.keys()) if (node.stuck) yield* this.#tryFine(node, mayFree(node))
      // A way out of one dead end may give another something to aim at.
      hasFreed = [...stuck].some(([node, before]) => node.stuck !== before)
    } while ((probed < nodes.length || hasFreed) && !places.budget.isSpent)
  }

  #isNew(target: Target, inventory: Inventory): boolean {
    const { search } = this
    if (target.kind === 'hazard') return false
    if (target.kind !== 'object') {
      if (this.#isReached(target, inventory)) return false
      // Where an object acts, or a mover comes by, the body may never be able to rest. To be beside it is enough.
      if (!target.isEventful) return true
      const isEverReached =
        search.glimpses.has(target) || target.anchors.some(({ place }) => search.nodesAt(place).length > 0)
      return !isEverReached && !SIDES.some((side) => this.#isBesideReached(target, side, inventory))
    }
    const { actor } = target
    if (this.#isAlwaysAlike(actor)) return !search.glimpses.has(actor)
    return this.#canAct(actor, inventory) && !search.hasTouched(actor, inventory)
  }

  #isReached(cell: CellTarget, inventory: Inventory): boolean {
    for (const { place } of cell.anchors) if (this.search.nodeAt(place, inventory)) return true
    return this.search.glimpses.get(cell)?.some((glimpse) => glimpse.inventory === inventory) ?? false
  }

  #isBesideReached({ room, column, row }: CellTarget, side: Side, inventory: Inventory): boolean {
    const next = this.search.places.knownFloor(room, column + side, row)
    return (
      !!next && (this.#isReached(next, inventory) || (next.isEventful && this.#isBesideReached(next, side, inventory)))
    )
  }

  #mayFree(target: Target, node: Node): boolean {
    const { inventory, survey, links } = node
    if (target.kind === 'hazard') return links.every(({ to }) => to.place)
    if (target.kind !== 'object')
      return target.anchors.some(({ place }) => (this.search.nodeAt(place, inventory)?.leadsOn ?? 0n) & node.stuck)
    const { actor } = target
    const isCoin = isKind(actor, 'pickup') && this.#isAlwaysAlike(actor)
    return !isCoin && this.#canAct(actor, inventory) && !survey?.touched.has(actor)
  }

  /** Whether it makes no difference what the body has when it gets there. */
  #isAlwaysAlike(actor: Actor): boolean {
    if (isKind(actor, 'goal')) return !actor.behavior.after?.length
    return isKind(actor, 'pickup') && !this.search.places.inventories.matters(actor)
  }

  #canAct(actor: Actor, inventory: Inventory): boolean {
    if (isKind(actor, 'mover')) return actor.behavior.acts !== 'hazard'
    return !this.search.places.inventories.matters(actor) || inventory.wouldUse(actor)
  }

  *#tryHarder(node: Node, isWanted: IsWanted): Generator<void> {
    const { place, survey, inventory } = node
    if (!place || !survey || !isProbed(node)) return
    const body = inventory.progress.settingsIn(place.room)
    if (!body.topDown && !hasAbilities(body)) return
    const { harder } = prospectsOf(this.search.places, place, survey, inventory)
    yield* this.#attempt(node, 'harder', harder, isWanted)?.tryHarder(harder) ?? []
  }

  *#tryFine(node: Node, isWanted: IsWanted): Generator<void> {
    const { place, survey, inventory } = node
    const { places } = this.search
    if (!place || !survey || !isProbed(node)) return
    const { topDown, gravity, maxFallSpeed } = inventory.progress.settingsIn(place.room)
    if (topDown || gravity === 0 || maxFallSpeed === 0) return
    // A spring that a fine move comes to adds a probe.
    for (let index = 0, probe; (probe = prospectsOf(places, place, survey, inventory).fine[index]); index++)
      yield* this.#attempt(node, 'fine', probe, isWanted)?.tryFine(probe) ?? []
  }

  #attempt(
    { place, survey, inventory }: Node,
    sort: string,
    pending: Pending,
    isWanted: IsWanted,
  ): Attempt | undefined {
    const hasFailed = (target: Target): boolean =>
      pending.failures.get(target)?.some((each) => inventory.holds(each)) ?? false
    const targets = pending.targets.filter((target) => isWanted(target) && !hasFailed(target))
    if (!place || !survey || targets.length === 0 || this.search.places.budget.isSpent) return undefined
    const key = sort + inventory.bodyKey
    const failures = this.#failures.get(key) ?? new Map<Target, Failed>()
    this.#failures.set(key, failures)
    return new Attempt(this.search, place, survey, inventory, targets, isWanted, failures)
  }
}

function isProbed({ place }: Node): boolean {
  return (place?.anchors[0]?.lane?.moment ?? 0) % MOMENTS_APART === 0
}
