// Harder and finer moves find what basic moves have missed: first new ground, then ways out for what seems stuck.

import { intersection } from 'es-toolkit'
import { isKind, type Actor } from '../../../runtime/rooms'
import { hasAbilities } from '../moves/abilities'
import { SIDES, type Heading } from '../moves/movement'
import type { Inventory } from '../places/Inventory'
import type { CellTarget, Pending, Place, Expansion, Target } from '../places/Place'
import { untriedFrom } from '../places/probes'
import { expansionOf } from '../places/expansion'
import { Attempt, type Failed } from './Attempt'
import { passing, type Node } from './graph'
import { LayerSet, type SearchLayer } from './LayerSet'
import type { Search } from './Search'

const { NONE, ALL } = LayerSet

/** In a mover's lane, more than basic moves are tried from one moment in so many. */
const MOMENTS_APART = 3
/**
 * Fine moves with abilities cost the most by far. If every goal and item is reached without them, they are optional,
 * and only find further floors. This is their budget in a single room. In a world it shrinks with the number of rooms.
 */
const SPARE_STATES = 3_000_000

type Effort = 'harder' | 'fine'
/** Of some layers, those in which a target is wanted. */
type TargetFilter = (target: Target, among: LayerSet) => LayerSet

export class Refiner {
  /** By the effort and the key of the body. */
  readonly #failures = new Map<string, Map<Target, Failed>>()
  /** The layers with which each node was last looked at for new ground. */
  readonly #checked = { harder: new Map<Node, LayerSet>(), fine: new Map<Node, LayerSet>() }
  #spares = true

  constructor(private readonly search: Search) {}

  *refine(): Generator<void> {
    const { search } = this
    const { places } = search
    const { actors } = places.proofRooms.course
    const goals = actors.filter((actor) => isKind(actor, 'goal'))
    const sought = [
      ...goals,
      ...actors.filter((actor) => isKind(actor, 'pickup') && places.proofRooms.inventories.matters(actor)),
    ]
    for (let isDone = false; !isDone && !places.budget.isSpent;) {
      yield* this.#findUnreached()
      if (this.#spares && sought.some((actor) => search.metIn(actor).isEmpty)) {
        this.#spares = false
        this.#checked.fine.clear()
        continue
      }
      const { growth } = search
      const hasFreed = goals.some((goal) => !search.metIn(goal).isEmpty) && (yield* this.#findEscapes())
      // A way out of one dead end may give another something to aim at.
      isDone = !hasFreed && search.growth === growth
    }
    search.traceBack()
  }

  /** Tries to get to a place from each other one that has no move to it yet. */
  *findOtherWaysTo(place: Place, layer: SearchLayer): Generator<void> {
    const { search } = this
    const bit = search.layers.only(layer)
    for (const effort of ['harder', 'fine'] as const) {
      for (const node of search.nodes.filter(({ reached }) => reached.meets(bit))) {
        const isLinked = (): boolean =>
          node.links.some((link) => link.to.place === place && !passing(link, bit).isEmpty)
        const wantedIn: TargetFilter = (target, among) =>
          target.kind !== 'object' && target.anchors.some((each) => each.place === place) && !isLinked() ? among : NONE
        yield* this.#try(node, effort, bit, wantedIn, false)
      }
    }
    yield* this.refine()
  }

  /** Fine moves wait until nothing else is left to try. */
  *#findUnreached(): Generator<void> {
    const { search } = this
    for (let growth = -1; growth !== search.growth;) {
      growth = search.growth
      for (const effort of ['harder', 'fine'] as const) {
        for (const node of search.nodes) {
          if (effort === 'fine' && growth !== search.growth) break
          const checked = this.#checked[effort].get(node) ?? NONE
          if (checked === node.reached) continue
          this.#checked[effort].set(node, node.reached)
          yield* this.#try(
            node,
            effort,
            node.reached.without(checked),
            (target, among) => this.#newIn(target, node, among),
            this.#spares,
          )
        }
      }
    }
  }

  /** True if any node that seemed stuck now reaches a goal. */
  *#findEscapes(): Generator<void, boolean> {
    const { search } = this
    search.traceBack()
    const before = new Map(search.nodes.filter(({ stuck }) => !stuck.isEmpty).map((node) => [node, node.stuck]))
    for (const effort of ['harder', 'fine'] as const) {
      for (const node of before.keys()) {
        search.traceBack()
        yield* this.#try(node, effort, node.stuck, (target, among) => this.#mayFreeIn(target, node, among), false)
      }
    }
    search.traceBack()
    return [...before].some(([node, stuck]) => stuck.meets(node.reachesGoal))
  }

  #newIn(target: Target, node: Node, among: LayerSet): LayerSet {
    const { search } = this
    if (target.kind === 'hazard') return this.#spares ? NONE : among.and(this.#notYetDiedIn(node))
    if (target.kind === 'object') {
      const met = search.metIn(target.actor)
      if (this.#ignoresInventory(target.actor)) return met.isEmpty ? among : NONE
      return among.and(this.#canActIn(target.actor)).without(search.layers.widened(met))
    }
    // Most cells are reached in just the layers that their neighbours are.
    const first = target.anchors[0]
    if (first && search.nodeAt(first.place)?.reached === node.reached) return NONE
    const reached = this.#reachedIn(target)
    // Where an object acts, or a mover comes by, the body may never be able to rest. To be beside it is enough.
    if (!target.isNearObject) return among.without(reached)
    return reached.isEmpty ? SIDES.reduce((left, side) => left.without(this.#reachedBeside(target, side)), among) : NONE
  }

  /** The layers that have an item, and have not yet died with it. That may be the only way to bring it back. */
  #notYetDiedIn({ place }: Node): LayerSet {
    const { search } = this
    const died = (place && search.nodeAt(place.physicsKey)?.reached) ?? NONE
    return search.layers.where('any item', ({ gathered }) => gathered.length > 0).without(died)
  }

  /** The layers in which a move from there dies, without setting a checkpoint on the way. */
  #diesIn({ links }: Node): LayerSet {
    let set = NONE
    for (const link of links) {
      const { to, by } = link
      if (to.place || typeof by === 'number' || by.acts.some((actor) => isKind(actor, 'checkpoint'))) continue
      set = set.or(passing(link, ALL))
    }
    return set
  }

  /** With whatever respawn point. */
  #reachedIn(cell: CellTarget): LayerSet {
    const { search } = this
    let set = search.metIn(cell)
    for (const { place } of cell.anchors) set = set.or(search.nodeAt(place)?.reached ?? NONE)
    return search.layers.widened(set)
  }

  #reachedBeside({ room, column, row }: CellTarget, side: Heading): LayerSet {
    const next = this.search.places.proofRooms.knownCell('floor', room, column + side, row)
    return next ? this.#reachedIn(next).or(next.isNearObject ? this.#reachedBeside(next, side) : NONE) : NONE
  }

  #mayFreeIn(target: Target, node: Node, among: LayerSet): LayerSet {
    const { search } = this
    search.traceBack()
    const stuck = among.without(node.reachesGoal)
    if (target.kind === 'hazard') return stuck.without(this.#diesIn(node))
    if (target.kind !== 'object')
      return stuck.and(
        target.anchors.reduce((set, { place }) => set.or(search.nodeAt(place)?.reachesGoal ?? NONE), NONE),
      )
    const { actor } = target
    if (isKind(actor, 'pickup') && this.#ignoresInventory(actor)) return NONE
    const touching = node.place?.expansions.filter(({ touched }) => touched.has(actor)) ?? []
    return touching.reduce(
      (left, { conditions }) => left.without(search.layers.holding(conditions)),
      stuck.and(this.#canActIn(actor)),
    )
  }

  /** Whether it makes no difference what the body has when it gets there. */
  #ignoresInventory(actor: Actor): boolean {
    if (isKind(actor, 'goal')) return !actor.behavior.after?.length
    return isKind(actor, 'pickup') && !this.search.places.proofRooms.inventories.matters(actor)
  }

  #canActIn(actor: Actor): LayerSet {
    if (isKind(actor, 'mover') && actor.behavior.acts === 'hazard') return NONE
    const { places, layers } = this.search
    return places.proofRooms.inventories.matters(actor)
      ? layers.where(actor, (inventory) => inventory.wouldUse(actor))
      : ALL
  }

  /** Takes the layers in groups that have one body and one expansion. */
  *#try(node: Node, effort: Effort, all: LayerSet, wantedIn: TargetFilter, spares: boolean): Generator<void> {
    const { search } = this
    const { places, layers } = search
    const { place } = node
    if (!place || (place.anchors[0]?.lane?.moment ?? 0) % MOMENTS_APART !== 0) return
    const share = SPARE_STATES / places.proofRooms.course.rooms.length ** 1.5
    for (let left = all; !left.isEmpty && !places.budget.isSpent;) {
      const inventory = layers.inventoryOf(left.lowest)
      const expansion = expansionOf(places, place, inventory)
      const { bodyKey, progress } = inventory
      const group = left
        .and(layers.where(bodyKey, (other) => other.bodyKey === bodyKey))
        .and(layers.holding(expansion.conditions))
      left = left.without(group)
      const body = progress.settingsIn(place.room)
      const hasMore =
        effort === 'harder'
          ? body.topDown || hasAbilities(body)
          : !body.topDown && body.gravity > 0 && body.maxFallSpeed > 0
      if (!hasMore) continue

      const isCostly = spares && effort === 'fine' && hasAbilities(body)
      const spent = places.proofRooms.spentIn(place.room)
      const spare = (): number => (isCostly ? share - spent.states : Infinity)
      const wantedNowIn: TargetFilter = (target, among) => {
        // A room's roof is not counted, so it is not worth that either.
        const isSpared =
          target.kind !== 'object' && isCostly && (spare() <= 0 || target.row === target.room.cells.firstRow)
        return isSpared ? NONE : wantedIn(target, among)
      }
      // A spring that a fine move comes to adds a probe.
      for (let index = 0; ; index++) {
        const { harder, fine } = untriedFrom(places, place, expansion, inventory)
        const probe = effort === 'fine' ? fine[index] : undefined
        const pending = effort === 'fine' ? probe : index === 0 && harder
        if (!pending) break
        for (const attempt of this.#attempts(node, expansion, effort, pending, group, wantedNowIn)) {
          const before = places.budget.spent
          yield* probe ? attempt.tryFine(probe, spare()) : attempt.tryHarder(pending)
          if (!isCostly) continue
          spent.states += places.budget.spent - before
          place.sparedStates += places.budget.spent - before
        }
      }
    }
  }

  /** One for each inventory that still has targets. Lazy, since each attempt may settle those of the next. */
  *#attempts(
    node: Node,
    expansion: Expansion,
    effort: Effort,
    pending: Pending,
    group: LayerSet,
    wantedIn: TargetFilter,
  ): Generator<Attempt> {
    const { search } = this
    const { layers } = search
    const openIn = (target: Target, among: LayerSet): LayerSet => {
      const wanted = wantedIn(target, among)
      const failures = wanted.isEmpty ? undefined : pending.failures?.get(target)
      return failures?.reduce((left, failure) => left.without(layers.holding(failure)), wanted) ?? wanted
    }
    let targets = pending.targets
    for (let left = group; !search.places.budget.isSpent;) {
      const among = left
      left = NONE
      targets = targets.filter((target) => {
        const open = openIn(target, among)
        left = left.or(open)
        return !open.isEmpty
      })
      if (left.isEmpty) return
      const inventory = layers.inventoryOf(left.lowest)
      const own = left.and(layers.allWith(inventory))
      const count = pending.targets.length
      yield new Attempt(
        search,
        node,
        expansion,
        inventory,
        targets.filter((target) => !openIn(target, own).isEmpty),
        (target) => !wantedIn(target, own).isEmpty,
        this.#failuresOf(effort, inventory),
      )
      left = left.without(own)
      if (!left.isEmpty && pending.targets.length < count) targets = intersection(targets, pending.targets)
    }
  }

  #failuresOf(effort: Effort, { bodyKey }: Inventory): Map<Target, Failed> {
    const failures = this.#failures.get(effort + bodyKey) ?? new Map<Target, Failed>()
    this.#failures.set(effort + bodyKey, failures)
    return failures
  }
}
