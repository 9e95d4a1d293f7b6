// The search over places and items together. It runs no physics itself: it joins the moves of places.

import { footOf, isKind, type Actor, type Spot } from '../../../runtime/rooms'
import { allows } from '../moves/abilities'
import { anchorAt } from '../moves/anchors'
import type { CellTarget, Move, Place, Survey } from '../places/Place'
import type { Places } from '../places/Places'
import { surveyOf } from '../places/survey'
import { Layers, layersIn, lowestIn, type Layer, type LayerSet } from './Layers'

/** A place, in one proof. One without a place is the moment of dying. */
export class Node {
  reached: LayerSet = 0n
  /** Those of `reached` from which a goal or an exit is reached. */
  leadsOn: LayerSet = 0n
  /** Those of `reached` that its links have passed on. */
  passed: LayerSet = 0n
  readonly links: Link[] = []
  readonly inbound: Link[] = []
  readonly glimpses: Glimpse[] = []
  movesLinked = 0
  /** Its moves have met no object, so it is the same in every layer. */
  isPlain = false

  constructor(readonly place: Place | undefined) {}

  get stuck(): LayerSet {
    return this.reached & ~this.leadsOn
  }
}

export interface Link {
  from: Node
  to: Node
  /** The move or, from the moment of dying, the respawn point. */
  by: Move | number
  /** It can be taken in any layer, and stays in it. */
  isFree: boolean
  /** For a move on which something acts: the layer that it leads to, from each that it has been taken in. */
  steps: Map<Layer, Layer> | undefined
}

/** How the body first came to a place in a layer, other than from within that layer. */
export interface Entry {
  to: Node
  /** The start has none. */
  link?: Link
  from: Layer
}

/** A move that touches an object or stands on a floor on its way. */
export interface Glimpse {
  node: Node
  move: Move
  of: Actor | CellTarget
}

/** What a step from one layer to another costs from the budget. Keys that can be spent in any order make very many. */
const STATES_PER_STEP = 40

export class Search {
  readonly layers: Layers
  /** Those that have been reached, in that order. */
  readonly nodes: Node[] = []
  readonly glimpses = new Map<Actor | CellTarget, Glimpse[]>()
  /** By layer, in the order that they were found. */
  readonly entries = new Map<Layer, Entry[]>()
  /** Goes up whenever a place is reached in a further layer. */
  growth = 0

  readonly #respawns: { spot: Spot; checkpoint?: Actor }[]
  readonly #byPlace = new Map<Place | string, Node>()
  /** The layers in which each object has been touched, and each floor stood on in passing. */
  readonly #met = new Map<Actor | CellTarget, LayerSet>()
  readonly #forward = new Set<Node>()
  readonly #backward = new Set<Node>()
  /** Layers that are yet to be taken through a link on which something acts. */
  readonly #waiting = new Map<Link, LayerSet>()

  constructor(
    readonly places: Places,
    spawn: Spot,
  ) {
    const { empty } = places.atlas.inventories
    const checkpoints = places.atlas.course.actors.filter((actor) => isKind(actor, 'checkpoint'))
    this.#respawns = [
      { spot: spawn },
      ...checkpoints.map((checkpoint) => ({ spot: footOf(checkpoint.room, checkpoint.object), checkpoint })),
    ]
    this.layers = new Layers(places.atlas.inventories, this.#respawns.length)
    this.#enter({ to: this.#nodeFor(places.placeOf(anchorAt(spawn), empty)), from: 0 }, 0)
  }

  /** A string is the key of the physics with which the body dies. */
  nodeAt(place: Place | string): Node | undefined {
    return this.#byPlace.get(place)
  }

  metIn(thing: Actor | CellTarget): LayerSet {
    return this.#met.get(thing) ?? 0n
  }

  /** The layers in which a link can be taken, or a move made. */
  allowing(by: Link['by']): LayerSet {
    if (typeof by === 'number') return this.layers.respawningAt(by)
    if (by.terms === '') return -1n
    return this.layers.where(
      by.terms,
      (inventory) => inventory.holds(by.conditions) && allows(inventory.progressAfter(by.acts), by.uses),
    )
  }

  /** The layers that a survey stands for. */
  surveyedBy({ conditions }: Survey): LayerSet {
    return conditions.length === 0 ? -1n : this.layers.where(conditions, (inventory) => inventory.holds(conditions))
  }

  /** Takes up the moves that have been added to a place. */
  revisit(node: Node): void {
    node.passed = 0n
    node.isPlain = false
    this.#forward.add(node)
  }

  /** Goes on until nothing more can be reached by the moves that are known, and the basic moves of new places. */
  *spread(): Generator<void> {
    const { budget } = this.places
    // Layers change only once the present ones have spread, so that the new ones then spread together.
    while ((this.#forward.size > 0 || this.#waiting.size > 0) && !budget.isSpent) {
      for (const node of this.#forward) {
        const { spent } = budget
        this.#forward.delete(node)
        this.#passOn(node)
        if (budget.isSpent) return
        if (budget.spent > spent) yield
      }
      for (const [link, set] of this.#waiting) for (const layer of layersIn(set)) this.#step(link, layer)
      this.#waiting.clear()
    }
  }

  /** Brings every node's `leadsOn` up to date. */
  traceBack(): void {
    const acting = new Set<Link>()
    const add = (node: Node, set: LayerSet): void => {
      if ((set & ~node.leadsOn) === 0n) return
      node.leadsOn |= set
      this.#backward.add(node)
    }
    while (this.#backward.size > 0) {
      for (const node of this.#backward) {
        this.#backward.delete(node)
        for (const link of node.leadsOn === 0n ? [] : node.inbound) {
          const { from, by, steps } = link
          if (from.leadsOn === from.reached) continue
          if (steps) acting.add(link)
          else add(from, node.leadsOn & from.reached & this.allowing(by))
        }
      }
      for (const { from, to, steps } of acting) {
        const good = new Set(layersIn(to.leadsOn))
        const freed = layersIn(from.stuck).filter((layer) => good.has(steps?.get(layer) ?? -1))
        add(
          from,
          freed.reduce((set, layer) => set | this.layers.bit(layer), 0n),
        )
      }
      acting.clear()
    }
  }

  #passOn(node: Node): void {
    const fresh = node.reached ^ node.passed
    node.passed = node.reached
    if (!node.place) this.#linkRespawns(node)
    else if (!node.isPlain) this.#survey(node, node.place, fresh)

    for (const link of node.links) {
      const { to, by, steps, isFree } = link
      if (to.leadsOn !== 0n) this.#backward.add(to)
      if (!steps && to.reached === node.reached) continue
      const set = isFree ? fresh : fresh & this.allowing(by)
      if (set === 0n) continue
      if (steps) this.#waiting.set(link, set | (this.#waiting.get(link) ?? 0n))
      else this.#reach(to, set)
    }
    for (const { move, of } of node.glimpses) {
      const set = fresh & this.allowing(move)
      this.#meet(of, set)
      if ('behavior' in of && (isKind(of, 'goal') || this.#isExit(of))) this.#win(node, set)
    }
  }

  #survey(node: Node, place: Place, fresh: LayerSet): void {
    const { places, layers } = this
    for (let left = fresh; left !== 0n;) {
      const survey = surveyOf(places, place, layers.inventoryOf(lowestIn(left)))
      const own = left & this.surveyedBy(survey)
      for (const actor of survey.touched) this.#meet(actor, own)
      left &= ~own
    }
    const [anchor] = place.anchors
    if (anchor?.lane?.isRiding) this.#meet(anchor.lane.mover, fresh)
    if (anchor?.body.grounded && anchor.touching.some((actor) => isKind(actor, 'goal'))) this.#win(node, fresh)

    node.isPlain =
      !anchor?.lane && anchor?.touching.length === 0 && place.surveys.every(({ touched }) => touched.size === 0)
    this.#linkMoves(node, place)
  }

  #linkMoves(node: Node, place: Place): void {
    const { places, layers } = this
    const inventory = layers.inventoryOf(lowestIn(node.reached))
    for (const move of place.moves.slice(node.movesLinked)) {
      const { outcome, acts } = move
      if (outcome.kind === 'glimpse') {
        const glimpse = { node, move, of: outcome.of }
        node.glimpses.push(glimpse)
        this.glimpses.set(outcome.of, [...(this.glimpses.get(outcome.of) ?? []), glimpse])
        continue
      }
      if (outcome.kind === 'arrival' && outcome.place.isOutdated)
        outcome.place = places.placeOf(outcome.anchor, {
          physicsKey: outcome.place.physicsKey,
          progress: inventory.progressAfter(acts),
        })
      const to = this.#nodeFor(outcome.kind === 'arrival' ? outcome.place : outcome.physicsKey)
      if (acts.length === 0 && node.links.some((link) => link.to === to && isSure(link))) continue
      this.#link({
        from: node,
        to,
        by: move,
        isFree: move.terms === '',
        steps: acts.length > 0 ? new Map() : undefined,
      })
    }
    node.movesLinked = place.moves.length
  }

  #linkRespawns(death: Node): void {
    const { places, layers } = this
    for (const [respawn, { spot }] of this.#respawns.entries()) {
      if ((death.reached & layers.respawningAt(respawn)) === 0n || death.links.some(({ by }) => by === respawn))
        continue
      const to = this.#nodeFor(places.placeOf(anchorAt(spot), layers.inventoryOf(lowestIn(death.reached))))
      this.#link({ from: death, to, by: respawn, isFree: false, steps: undefined })
    }
  }

  #step(link: Link, from: Layer): void {
    const { by, steps } = link
    if (typeof by === 'number' || !steps || steps.has(from)) return
    const { layers } = this
    const checkpoint = by.acts.findLast((actor) => isKind(actor, 'checkpoint'))
    const respawn = checkpoint
      ? this.#respawns.findIndex((each) => each.checkpoint === checkpoint)
      : layers.respawnOf(from)
    const layer = layers.of(layers.inventoryOf(from).after(by.acts), respawn)
    steps.set(from, layer)
    this.#enter({ to: link.to, link, from }, layer)
  }

  #enter(entry: Entry, layer: Layer): void {
    const bit = this.layers.bit(layer)
    if (entry.to.leadsOn !== 0n) this.#backward.add(entry.to)
    if ((entry.to.reached & bit) !== 0n) return
    this.places.budget.spent += STATES_PER_STEP + (layer >> 4)
    const entries = this.entries.get(layer)
    if (entries) entries.push(entry)
    else this.entries.set(layer, [entry])
    this.#reach(entry.to, bit)
  }

  #reach(node: Node, set: LayerSet): void {
    const reached = node.reached | set
    if (reached === node.reached) return
    if (node.reached === 0n) this.nodes.push(node)
    node.reached = reached
    this.growth++
    this.#forward.add(node)
  }

  #meet(thing: Actor | CellTarget, set: LayerSet): void {
    this.#met.set(thing, this.metIn(thing) | set)
  }

  #win(node: Node, set: LayerSet): void {
    node.leadsOn |= set
    this.#backward.add(node)
  }

  /** A door to a room that is not part of the proof, as when one room's export is proved alone. */
  #isExit(actor: Actor): boolean {
    const room = isKind(actor, 'door') ? actor.behavior.room : undefined
    return !!room && this.places.atlas.course.rooms.every(({ name }) => name !== room)
  }

  #link(link: Link): void {
    link.from.links.push(link)
    link.to.inbound.push(link)
  }

  /** A string is the key of the physics with which the body dies. */
  #nodeFor(place: Place | string): Node {
    let node = this.#byPlace.get(place)
    if (!node) this.#byPlace.set(place, (node = new Node(typeof place === 'string' ? undefined : place)))
    return node
  }
}

/** Whether it is free and works from several anchors, so that a harder move to the same place would add nothing. */
function isSure({ by, isFree }: Link): boolean {
  return isFree && typeof by === 'object' && by.ways.length > 1 && by.ways[0].movers.length === 0
}
