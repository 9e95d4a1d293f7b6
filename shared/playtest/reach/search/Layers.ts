// The search runs over places and layers. A layer is what the body has: an inventory, and a point to respawn at.
// Most moves care for neither, so a place keeps its layers as a set, and a move passes them all on at once.

import type { Actor } from '../../../runtime/rooms'
import { allows } from '../moves/abilities'
import { checkpointIn, type ActorStatus, type Inventories, type Inventory } from '../places/Inventory'
import type { Move } from '../places/Place'
import { LayerSet, type SearchLayer } from './LayerSet'

/** The layers that pass a test. It keeps up with the inventories as they are found. */
export class Filter {
  #set = LayerSet.NONE
  #tested = 0

  constructor(
    private readonly inventories: readonly Inventory[],
    private readonly layersOf: (inventory: Inventory) => SearchLayer[],
  ) {}

  get set(): LayerSet {
    if (this.#tested < this.inventories.length) this.#catchUp()
    return this.#set
  }

  #catchUp(): void {
    const layers: SearchLayer[] = []
    for (const inventory of this.inventories.slice(this.#tested)) layers.push(...this.layersOf(inventory))
    this.#set = this.#set.or(LayerSet.of(layers))
    this.#tested = this.inventories.length
  }
}

/** Maps each layer to the one after taking some pickups, opening some locks and setting a checkpoint. */
export class LayerTransition {
  /** Only of the layers that it has been asked to `apply` to, since that may make a new inventory. */
  readonly #steps = new Map<SearchLayer, SearchLayer>()
  readonly #images = new WeakMap<LayerSet, LayerSet>()

  constructor(private readonly step: (from: SearchLayer) => SearchLayer) {}

  after(from: SearchLayer): SearchLayer {
    let to = this.#steps.get(from)
    if (to === undefined) this.#steps.set(from, (to = this.step(from)))
    return to
  }

  apply(set: LayerSet): LayerSet {
    let image = this.#images.get(set)
    if (!image) this.#images.set(set, (image = LayerSet.of(set.toArray().map((from) => this.after(from)))))
    return image
  }

  /** The layers of `among` that it maps into `set`. */
  sourcesOf(set: LayerSet, among: LayerSet): LayerSet {
    if (this.apply(among).without(set).isEmpty) return among
    const wanted = new Set(set.toArray())
    return LayerSet.of(among.toArray().filter((from) => wanted.has(this.after(from))))
  }
}

export class Layers {
  readonly #singles: LayerSet[] = []
  readonly #byInventory: LayerSet[] = []
  readonly #filters = new Map<string | object, Filter>()
  readonly #byStatus = new Map<Actor, Map<number, Filter>>()
  readonly #transitions = new Map<string, LayerTransition>()
  readonly #widened = new WeakMap<LayerSet, LayerSet>()
  readonly #fewestItems = new WeakMap<LayerSet, SearchLayer>()
  readonly #respawnCount: number

  /** Each checkpoint is a respawn point, after the spawn. */
  constructor(
    private readonly inventories: Inventories,
    private readonly checkpoints: readonly Actor[],
  ) {
    this.#respawnCount = 1 + checkpoints.length
  }

  inventoryOf(layer: SearchLayer): Inventory {
    return this.inventories.all[Math.floor(layer / this.#respawnCount)] ?? this.inventories.empty
  }

  only(layer: SearchLayer): LayerSet {
    return (this.#singles[layer] ??= LayerSet.ofBits(1n << BigInt(layer)))
  }

  allWith(inventory: Inventory): LayerSet {
    return (this.#byInventory[inventory.index] ??= LayerSet.of(this.#layersOf(inventory)))
  }

  /** The layers whose inventory passes a test. One `key` must always stand for one test. */
  where(key: string | object, passes: (inventory: Inventory) => boolean): LayerSet {
    return this.#filterWhere(key, passes).set
  }

  /** The layers in which those pickups and locks have those statuses. */
  holding(conditions: readonly ActorStatus[]): LayerSet {
    let set = LayerSet.ALL
    for (const [actor, status] of conditions) set = this.#withStatus(actor, status).set.and(set)
    return set
  }

  /** The layers in which a move can be made. Undefined if that is all of them. */
  filterOf({ terms, conditions, acts, uses }: Move): Filter | undefined {
    if (conditions.length + uses.length === 0) return undefined
    return this.#filterWhere(terms, (each) => each.holds(conditions) && allows(each.bodyChangesAfter(acts), uses))
  }

  respawningAt(respawn: number): Filter {
    return this.#filter(`respawn ${respawn}`, (inventory) => [this.#layerOf(inventory, respawn)])
  }

  /** Undefined if nothing acts on the move. */
  transitionOf({ acts }: Move): LayerTransition | undefined {
    if (acts.length === 0) return undefined
    const key = acts.map((actor) => this.inventories.indexOf(actor)).join()
    const checkpoint = checkpointIn(acts)
    const respawn = checkpoint && 1 + this.checkpoints.indexOf(checkpoint)
    const transition =
      this.#transitions.get(key) ??
      new LayerTransition((from) =>
        this.#layerOf(this.inventoryOf(from).after(acts), respawn ?? from % this.#respawnCount),
      )
    this.#transitions.set(key, transition)
    return transition
  }

  /** The same inventories, with every respawn point. */
  widened(set: LayerSet): LayerSet {
    if (this.#respawnCount === 1 || set.isEmpty) return set
    let widened = this.#widened.get(set)
    if (widened) return widened
    let folded = 0n
    for (let respawn = 0; respawn < this.#respawnCount; respawn++) folded |= set.bits >> BigInt(respawn)
    const bits = (folded & this.respawningAt(0).set.bits) * ((1n << BigInt(this.#respawnCount)) - 1n)
    this.#widened.set(set, (widened = set.or(LayerSet.ofBits(bits))))
    return widened
  }

  /** Of those whose items rank first, the one that was found first. */
  fewestItems(set: LayerSet): SearchLayer | undefined {
    if (set.isEmpty) return undefined
    const fewestItems =
      this.#fewestItems.get(set) ??
      set.toArray().reduce((a, b) => (this.inventoryOf(b).rank < this.inventoryOf(a).rank ? b : a))
    this.#fewestItems.set(set, fewestItems)
    return fewestItems
  }

  #layerOf({ index }: Inventory, respawn: number): SearchLayer {
    return index * this.#respawnCount + respawn
  }

  #layersOf(inventory: Inventory): SearchLayer[] {
    const layers: SearchLayer[] = []
    for (let respawn = 0; respawn < this.#respawnCount; respawn++) layers.push(this.#layerOf(inventory, respawn))
    return layers
  }

  #withStatus(actor: Actor, status: number): Filter {
    let filters = this.#byStatus.get(actor)
    if (!filters) this.#byStatus.set(actor, (filters = new Map<number, Filter>()))
    let filter = filters.get(status)
    if (!filter) filters.set(status, (filter = this.#filterWhere({}, (each) => each.statusOf(actor) === status)))
    return filter
  }

  #filterWhere(key: string | object, passes: (inventory: Inventory) => boolean): Filter {
    return this.#filters.get(key) ?? this.#filter(key, (each) => (passes(each) ? this.#layersOf(each) : []))
  }

  #filter(key: string | object, layersOf: (inventory: Inventory) => SearchLayer[]): Filter {
    let filter = this.#filters.get(key)
    if (!filter) this.#filters.set(key, (filter = new Filter(this.inventories.all, layersOf)))
    return filter
  }
}
