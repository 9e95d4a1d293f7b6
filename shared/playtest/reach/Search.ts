// The search over places and items together. It runs no physics itself: it joins the moves of places.

import { footOf, isKind, type Actor, type Spot } from '../../runtime/rooms'
import { TICKS_PER_SECOND } from '../../runtime/bodyState'
import { allows } from './abilities'
import { BucketQueue } from './BucketQueue'
import type { Inventory } from './Inventory'
import type { Anchor, CellTarget, Move, Place, Survey } from './Place'
import type { Places } from './Places'
import { surveyOf } from './Trial'

/** A set of the points where the body may respawn, a bit for each. The spawn's is the lowest. */
export type Respawns = bigint
const ANY: Respawns = -1n

/** A place with an inventory. One without a place is the moment of dying. */
export class Node {
  /** Those with which it can be reached. */
  respawns: Respawns = 0n
  /** Those with which it leads on to a goal. */
  leadsOn: Respawns = 0n
  /** How each of `respawns` came to it. The first is by the cheapest route. The start's has no link. */
  readonly arrivals: { respawns: Respawns; link: Link | undefined }[] = []
  readonly links: Link[] = []
  readonly inbound: Link[] = []
  cost = Infinity
  /** The link that gives it that cost. */
  cheapest: Link | undefined
  survey: Survey | undefined
  movesLinked = 0

  constructor(
    readonly place: Place | undefined,
    readonly inventory: Inventory,
  ) {}

  get stuck(): Respawns {
    return this.respawns & ~this.leadsOn
  }
}

export interface Link {
  from: Node
  to: Node
  /** A respawn has none. */
  move: Move | undefined
  /** The checkpoint that it sets, or 0. */
  sets: Respawns
  /** The respawns with which it can be taken. */
  only: Respawns
}

/** A move that touches an object or stands on a floor on its way. */
export interface Glimpse {
  node: Node
  move: Move
  /** What the body has by then, short of the object itself. */
  inventory: Inventory
}

/** What a node costs from the budget, for its memory. */
const STATES_PER_NODE = 40
/** Routes keep away from a move that has failed to replay, wherever there is another way. */
const DETOUR_COST = 100_000
/** Each further anchor from which a move has worked is a sign that it is easy. */
const ONE_WAY_COST = 20

export class Search {
  readonly start: Node
  /** Those that have been reached, in that order. */
  readonly nodes: Node[] = []
  /** The first of each thing with each inventory. */
  readonly glimpses = new Map<Actor | CellTarget, Glimpse[]>()
  /** By inventory, the objects that have been touched with it. */
  readonly #touched: Set<Actor>[] = []
  readonly #byPlace = new Map<Place | undefined, (Node | undefined)[]>()
  readonly #checkpoints: Actor[]
  readonly #queue = new BucketQueue<Node>()
  /** Nodes whose respawns have not been passed along all their links. */
  readonly #unspread = new Set<Node>()

  constructor(
    readonly places: Places,
    private readonly spawn: Spot,
    private readonly unreliable: ReadonlySet<Move>,
  ) {
    const { empty } = places.inventories
    this.#checkpoints = places.course.rooms.flatMap(({ actors }) =>
      actors.filter((actor) => isKind(actor, 'checkpoint')),
    )
    this.start = this.#nodeFor(places.placeOf(places.anchorAt(spawn), empty), empty)
    this.start.cost = 0
    this.#queue.add(this.start, 0)
  }

  /** Undefined unless it has been reached. */
  nodeAt(place: Place, { index }: Inventory): Node | undefined {
    const node = this.#byPlace.get(place)?.[index]
    return node?.respawns ? node : undefined
  }

  nodesAt(place: Place): Node[] {
    return (this.#byPlace.get(place) ?? []).filter((node): node is Node => !!node?.respawns)
  }

  hasTouched(actor: Actor, { index }: Inventory): boolean {
    return this.#touched[index]?.has(actor) ?? false
  }

  /** Takes up the moves that have been added to a place. */
  revisit(place: Place): void {
    for (const node of this.nodesAt(place)) this.#linkMoves(node)
  }

  /** Goes on until nothing more can be reached by the moves that are known, and the basic moves of new places. */
  *spread(): Generator<void> {
    const { budget } = this.places
    do {
      for (let node = this.#queue.take(); node && !budget.isSpent; node = this.#queue.take()) {
        if (node.respawns !== 0n) continue
        const { spent } = budget
        this.#reach(node)
        if (budget.spent > spent + STATES_PER_NODE || this.nodes.length % 1024 === 0) yield
      }
      for (const node of this.#unspread) {
        this.#unspread.delete(node)
        this.#passOnRespawns(node)
      }
    } while (!this.#queue.isEmpty && !budget.isSpent)
  }

  #reach(node: Node): void {
    const { cheapest: link, place, inventory } = node
    const first = link ? lowestOf(through(link, link.move ? (link.from.arrivals[0]?.respawns ?? 0n) : ANY)) : 1n
    node.respawns = first
    node.arrivals.push({ respawns: first, link })
    this.nodes.push(node)
    this.places.budget.spent += STATES_PER_NODE
    if (place) node.survey = surveyOf(this.places, place, inventory)
    const anchor = place?.anchors[0]
    if (anchor?.body.grounded && anchor.touching.some((actor) => isKind(actor, 'goal'))) this.#markLeadsOn(node, ANY)
    if (place) this.#linkMoves(node)
    else this.#unspread.add(node)
    if (this.#checkpoints.length > 0) for (const { from } of node.inbound) this.#unspread.add(from)
  }

  #linkMoves(node: Node): void {
    const { place, inventory, survey } = node
    if (!place || !survey) return
    const touched = (this.#touched[inventory.index] ??= new Set())
    for (const actor of survey.touched) touched.add(actor)
    const lane = place.anchors[0]?.lane
    if (lane?.isRiding) touched.add(lane.mover)
    for (const move of place.moves.slice(node.movesLinked)) {
      if (!inventory.holds(move.conditions)) continue
      const { outcome, acts, uses } = move
      const after = acts.length === 0 ? inventory : inventory.after(acts)
      if (!allows(after.progress, uses)) continue
      if (outcome.kind === 'glimpse') {
        this.#glimpse(outcome.of, {
          node,
          move,
          inventory: inventory.after(acts.filter((actor) => actor !== outcome.of)),
        })
        continue
      }
      if (outcome.kind === 'arrival' && outcome.place.isOutdated)
        outcome.place = this.places.placeOf(outcome.anchor, after)
      const to = this.#nodeFor(outcome.kind === 'arrival' ? outcome.place : undefined, after)
      const checkpoint = acts.length > 0 && acts.findLast((actor) => isKind(actor, 'checkpoint'))
      const sets = checkpoint ? 2n << BigInt(this.#checkpoints.indexOf(checkpoint)) : 0n
      this.#link({ from: node, to, move, sets, only: ANY })
    }
    node.movesLinked = place.moves.length
    if (this.#checkpoints.length > 0) this.#unspread.add(node)
  }

  #glimpse(of: Actor | CellTarget, glimpse: Glimpse): void {
    const known = this.glimpses.get(of) ?? []
    const rival = known.findIndex(({ inventory }) => inventory === glimpse.inventory)
    const costOf = ({ node, move }: Glimpse): number => node.cost + this.costOf(node.cheapest, move)
    if (!known[rival] || costOf(glimpse) < costOf(known[rival])) known[rival < 0 ? known.length : rival] = glimpse
    this.glimpses.set(of, known)
    if ('behavior' in of && (isKind(of, 'goal') || this.isExit(of))) this.#markLeadsOn(glimpse.node, ANY)
  }

  /** A door to a room that is not part of the proof, as when one room's export is proved alone. */
  isExit(actor: Actor): boolean {
    const room = isKind(actor, 'door') ? actor.behavior.room : undefined
    return !!room && this.places.course.rooms.every(({ name }) => name !== room)
  }

  #link(link: Link): void {
    const { from, to } = link
    from.links.push(link)
    to.inbound.push(link)
    const cost = from.cost + (link.move ? this.costOf(from.cheapest, link.move) : 0)
    if (to.respawns === 0n && cost < to.cost) {
      to.cost = cost
      to.cheapest = link
      this.#queue.add(to, cost)
    }
    if (to.leadsOn !== 0n) this.#markLeadsOn(from, backThrough(link))
  }

  /** Of a move, and of the walk to its start from where the link before it ends. */
  costOf(before: Link | undefined, move: Move): number {
    const [{ from, cost }] = move.ways
    const arrived = before?.move?.outcome.kind === 'arrival' ? before.move.outcome.anchor : from
    const penalty = (this.unreliable.has(move) ? DETOUR_COST : 0) + (move.ways.length === 1 ? ONE_WAY_COST : 0)
    return cost + walkingCost(arrived, from) + penalty
  }

  #passOnRespawns(node: Node): void {
    if (!node.place) this.#linkRespawns(node)
    for (const link of node.links) {
      const { to } = link
      const fresh = to.respawns === 0n ? 0n : through(link, node.respawns) & ~to.respawns
      if (fresh === 0n) continue
      to.respawns |= fresh
      to.arrivals.push({ respawns: fresh, link })
      this.#unspread.add(to)
    }
  }

  #linkRespawns(death: Node): void {
    const { places } = this
    const spots = [this.spawn, ...this.#checkpoints.map(({ room, object }) => footOf(room, object))]
    for (const [index, spot] of spots.entries()) {
      const only = 1n << BigInt(index)
      if (!(death.respawns & only) || death.links.some((link) => link.only === only)) continue
      const to = this.#nodeFor(places.placeOf(places.anchorAt(spot), death.inventory), death.inventory)
      this.#link({ from: death, to, move: undefined, sets: 0n, only })
    }
  }

  #markLeadsOn(first: Node, respawns: Respawns): void {
    if ((respawns & ~first.leadsOn) === 0n) return
    first.leadsOn |= respawns
    const pending = [first]
    for (let node = pending.pop(); node; node = pending.pop()) {
      for (const link of node.inbound) {
        if (link.from.leadsOn === ANY) continue
        const leadsOn = link.from.leadsOn | backThrough(link)
        if (leadsOn === link.from.leadsOn) continue
        link.from.leadsOn = leadsOn
        pending.push(link.from)
      }
    }
  }

  #nodeFor(place: Place | undefined, inventory: Inventory): Node {
    let nodes = this.#byPlace.get(place)
    if (!nodes) this.#byPlace.set(place, (nodes = []))
    return (nodes[inventory.index] ??= new Node(place, inventory))
  }
}

export function lowestOf(respawns: Respawns): Respawns {
  return respawns & -respawns
}

function through({ sets, only }: Link, respawns: Respawns): Respawns {
  return sets || respawns & only
}

function backThrough({ to, sets, only }: Link): Respawns {
  if (sets) return to.leadsOn & sets ? ANY : 0n
  return only === ANY ? to.leadsOn : to.leadsOn & only
}

/** As if at a pixel a tick. */
export function walkingCost(from: Anchor, to: Anchor): number {
  return Math.min(Math.round(Math.abs(to.x - from.x)), 10 * TICKS_PER_SECOND)
}
