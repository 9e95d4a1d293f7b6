// The search over places and items together. It runs no physics itself: it joins the moves of places.

import { footOf, isKind, type Actor, type Spot } from '../../../runtime/rooms'
import { anchorAt } from '../moves/anchors'
import type { CellTarget, Place } from '../places/Place'
import type { Places } from '../places/Places'
import { expansionOf } from '../places/expansion'
import { joinRegions, Node, passing, type Contact, type Link, type NodeRegion } from './graph'
import { Layers, type LayerTransition } from './Layers'
import { LayerSet, type SearchLayer } from './LayerSet'

/** How the body first came to a region in a layer, other than from within that layer. */
export interface RegionEntry {
  to: Node
  /** The start has none. */
  link?: Link
  from: SearchLayer
}

/** What a step from one layer to another costs from the budget. Keys that can be spent in any order make very many. */
const STATES_PER_STEP = 40
/** Regions are merged again once the number of links has grown by this factor. */
const GROWTH_TO_JOIN = 1.1

export class Search {
  readonly layers: Layers
  /** Those that have been reached, in that order. */
  readonly nodes: Node[] = []
  readonly contacts = new Map<Actor | CellTarget, Contact[]>()
  /** By layer, in the order that they were found. */
  readonly entries = new Map<SearchLayer, RegionEntry[]>()
  /** Goes up whenever a place is reached in a further layer. */
  growth = 0

  readonly #respawns: Spot[]
  readonly #byPlace = new Map<Place | string, Node>()
  /** The layers in which each object has been touched, and each floor stood on in passing. */
  readonly #met = new Map<Actor | CellTarget, LayerSet>()
  readonly #forward = new Set<NodeRegion>()
  readonly #backward = new Set<NodeRegion>()
  /** Layers that are yet to be taken through a link on which something acts. */
  readonly #waiting = new Map<Link, LayerSet>()
  /** Those that have been reached. */
  #regions: NodeRegion[] = []
  #linkCount = 0
  #joinedLinkCount = 0

  constructor(
    readonly places: Places,
    spawn: Spot,
  ) {
    const { inventories, course } = places.proofRooms
    const checkpoints = course.actors.filter((actor) => isKind(actor, 'checkpoint'))
    this.#respawns = [spawn, ...checkpoints.map(({ room, object }) => footOf(room, object))]
    this.layers = new Layers(inventories, checkpoints)
    const start = this.#nodeFor(places.placeOf(anchorAt(spawn), inventories.empty))
    this.entries.set(0, [{ to: start, from: 0 }])
    this.#reach(start, this.layers.only(0))
  }

  get nodeCount(): number {
    return this.#byPlace.size
  }

  /** A string is the key of the physics with which the body dies. */
  nodeAt(place: Place | string): Node | undefined {
    return this.#byPlace.get(place)
  }

  metIn(thing: Actor | CellTarget): LayerSet {
    return this.#met.get(thing) ?? LayerSet.NONE
  }

  /** Takes up the moves that have been added to a place. */
  revisit(node: Node): void {
    const { layerDependent, passed } = node.region
    if (this.#visit(node, passed) && !layerDependent.includes(node)) layerDependent.push(node)
  }

  /** Goes on until nothing more can be reached by the moves that are known, and the basic moves of new places. */
  *spread(): Generator<void> {
    const { budget } = this.places
    // Layers change only once the present ones have spread, so that the new ones then spread together.
    while ((this.#forward.size > 0 || this.#waiting.size > 0) && !budget.isSpent) {
      for (const region of this.#forward) {
        const { spent } = budget
        this.#forward.delete(region)
        this.#passOn(region)
        if (budget.isSpent) return
        if (budget.spent > spent) yield
      }
      if (this.#waiting.size > 0 && this.#linkCount > GROWTH_TO_JOIN * this.#joinedLinkCount) this.#joinRegions()
      for (const [link, set] of this.#waiting) if (link.transition) this.#cross(link, link.transition, set)
      this.#waiting.clear()
    }
  }

  /** Brings every node's `reachesGoal` up to date. */
  traceBack(): void {
    const acting = new Set<Link>()
    while (this.#backward.size > 0) {
      for (const region of this.#backward) {
        this.#backward.delete(region)
        for (const link of region.inbound) {
          if (link.transition) acting.add(link)
          else this.#markReachesGoal(link.from, passing(link, region.reachesGoal.and(link.from.reached)))
        }
      }
      for (const link of acting) {
        const { from, to, transition } = link
        if (transition) this.#markReachesGoal(from, transition.sourcesOf(to.reachesGoal, passing(link, from.stuck)))
      }
      acting.clear()
    }
  }

  #joinRegions(): void {
    this.#regions = joinRegions(this.#regions)
    this.#joinedLinkCount = this.#linkCount
    this.#backward.clear()
    for (const region of this.#regions) if (!region.reachesGoal.isEmpty) this.#backward.add(region)
  }

  #passOn(region: NodeRegion): void {
    const fresh = region.reached.without(region.passed)
    region.passed = region.reached
    for (const link of region.links) this.#carry(link, fresh)
    if (region.layerDependent.length > 0)
      region.layerDependent = region.layerDependent.filter((node) => this.#visit(node, fresh))
  }

  #carry(link: Link, among: LayerSet): void {
    const { to, transition } = link
    if (!to.reachesGoal.isEmpty) this.#backward.add(to.region)
    const set = passing(link, among)
    if (!transition) this.#reach(to, set)
    else if (!set.isEmpty) this.#waiting.set(link, set.or(this.#waiting.get(link) ?? LayerSet.NONE))
  }

  /** Finds what the body can do at a node in some layers. False if that is the same in all. */
  #visit(node: Node, among: LayerSet): boolean {
    const { place } = node
    if (!place) {
      this.#linkRespawns(node)
      return true
    }
    this.#expand(place, among)
    this.#linkMoves(node, place)
    const anchor = place.anchors[0]
    if (anchor?.lane?.isRiding) this.#meet(anchor.lane.mover, among)
    if (anchor?.grounded && anchor.touching.some((actor) => isKind(actor, 'goal'))) this.#markReachesGoal(node, among)
    for (const contact of node.contacts) {
      const { of } = contact
      const set = passing(contact, node.region.passed)
      this.#meet(of, set)
      if ('behavior' in of && (isKind(of, 'goal') || this.#isExit(of))) this.#markReachesGoal(node, set)
    }
    const isPlain = !anchor?.lane && anchor?.touching.length === 0 && node.contacts.length === 0
    return !isPlain || place.expansions.some(({ touched }) => touched.size > 0)
  }

  #expand(place: Place, among: LayerSet): void {
    const { places, layers } = this
    for (let left = among; !left.isEmpty;) {
      const expansion = expansionOf(places, place, layers.inventoryOf(left.lowest))
      const own = left.and(layers.holding(expansion.conditions))
      for (const actor of expansion.touched) this.#meet(actor, own)
      left = left.without(own)
    }
  }

  #linkMoves(node: Node, place: Place): void {
    const { places, layers } = this
    for (let move; (move = place.moves[node.movesLinked]); node.movesLinked++) {
      const { outcome, acts } = move
      const filter = layers.filterOf(move)
      if (outcome.kind === 'contact') {
        const contact = { node, move, of: outcome.of, filter }
        node.contacts.push(contact)
        this.contacts.set(outcome.of, [...(this.contacts.get(outcome.of) ?? []), contact])
        continue
      }
      if (outcome.kind === 'arrival' && outcome.place.isOutdated)
        outcome.place = places.placeOf(outcome.anchor, {
          physicsKey: outcome.place.physicsKey,
          progress: layers.inventoryOf(node.reached.lowest).progressAfter(acts),
        })
      const to = this.#nodeFor(outcome.kind === 'arrival' ? outcome.place : outcome.physicsKey)
      if (acts.length === 0 && node.links.some((link) => link.to === to && isRobust(link))) continue
      this.#link({ from: node, to, by: move, filter, transition: layers.transitionOf(move) })
    }
  }

  #linkRespawns(death: Node): void {
    const { places, layers } = this
    for (const [respawn, spot] of this.#respawns.entries()) {
      const filter = layers.respawningAt(respawn)
      if (!death.reached.meets(filter.set) || death.links.some(({ by }) => by === respawn)) continue
      const to = this.#nodeFor(places.placeOf(anchorAt(spot), layers.inventoryOf(death.reached.lowest)))
      this.#link({ from: death, to, by: respawn, filter, transition: undefined })
    }
  }

  /** Takes some layers through a link on which something acts. */
  #cross(link: Link, transition: LayerTransition, set: LayerSet): void {
    const { to } = link
    if (!to.reachesGoal.isEmpty) this.#backward.add(to.region)
    const fresh = transition.apply(set).without(to.reached)
    if (fresh.isEmpty) return
    const unentered = new Set(fresh.toArray())
    for (const from of set.toArray()) {
      const layer = transition.after(from)
      if (!unentered.delete(layer)) continue
      this.places.budget.spent += STATES_PER_STEP + (layer >> 4)
      const entries = this.entries.get(layer)
      if (entries) entries.push({ to, link, from })
      else this.entries.set(layer, [{ to, link, from }])
    }
    this.#reach(to, fresh)
  }

  #reach(node: Node, set: LayerSet): void {
    const { region } = node
    const reached = region.reached.or(set)
    if (reached === region.reached) return
    if (region.reached.isEmpty) {
      this.nodes.push(node)
      this.#regions.push(region)
    }
    region.reached = reached
    this.growth++
    this.#forward.add(region)
  }

  #meet(thing: Actor | CellTarget, set: LayerSet): void {
    this.#met.set(thing, this.metIn(thing).or(set))
  }

  #markReachesGoal({ region }: Node, set: LayerSet): void {
    const reachesGoal = region.reachesGoal.or(set)
    if (reachesGoal === region.reachesGoal) return
    region.reachesGoal = reachesGoal
    this.#backward.add(region)
  }

  /** A door to a room that is not part of the proof, as when one room's export is proved alone. */
  #isExit(actor: Actor): boolean {
    const room = isKind(actor, 'door') ? actor.behavior.room : undefined
    return !!room && this.places.proofRooms.course.rooms.every(({ name }) => name !== room)
  }

  #link(link: Link): void {
    const from = link.from.region
    const to = link.to.region
    link.from.links.push(link)
    if (from === to && !link.transition) return
    this.#linkCount++
    from.links.push(link)
    to.inbound.push(link)
    this.#carry(link, from.passed)
  }

  /** A string is the key of the physics with which the body dies. */
  #nodeFor(place: Place | string): Node {
    let node = this.#byPlace.get(place)
    if (node) return node
    node = new Node(typeof place === 'string' ? undefined : place, this.nodeCount)
    this.#byPlace.set(place, node)
    return node
  }
}

/** Whether it is free and works from several anchors, so that a harder move to the same place would add nothing. */
function isRobust({ by }: Link): boolean {
  return typeof by === 'object' && by.terms === '' && by.ways.length > 1 && by.ways[0].movers.length === 0
}
