// The search runs over places and layers. A layer is what the body has: an inventory, and a point to respawn at.
// Most moves care for neither, so a place keeps its layers as bits, and a move passes them all on at once.

import type { Inventories, Inventory } from '../places/Inventory'

/** The index of a bit: the inventory's times the number of respawn points, plus that of the point. The spawn is 0. */
export type Layer = number
export type LayerSet = bigint

export class Layers {
  readonly #bits: LayerSet[] = []
  readonly #known = new Map<string | object, { set: LayerSet; tested: number }>()

  constructor(
    private readonly inventories: Inventories,
    private readonly respawnCount: number,
  ) {}

  of({ index }: Inventory, respawn: number): Layer {
    return index * this.respawnCount + respawn
  }

  inventoryOf(layer: Layer): Inventory {
    return this.inventories.all[Math.floor(layer / this.respawnCount)] ?? this.inventories.empty
  }

  respawnOf(layer: Layer): number {
    return layer % this.respawnCount
  }

  bit(layer: Layer): LayerSet {
    return (this.#bits[layer] ??= 1n << BigInt(layer))
  }

  has(set: LayerSet, layer: Layer): boolean {
    return (set & this.bit(layer)) !== 0n
  }

  allWith(inventory: Inventory): LayerSet {
    return this.bit(this.of(inventory, this.respawnCount)) - this.bit(this.of(inventory, 0))
  }

  /** The layers whose inventory passes a test. One `key` must always stand for one test. */
  where(key: string | object, passes: (inventory: Inventory) => boolean): LayerSet {
    return this.#gather(key, (inventory) => (passes(inventory) ? this.allWith(inventory) : 0n))
  }

  respawningAt(respawn: number): LayerSet {
    return this.#gather(`respawn ${respawn}`, (inventory) => this.bit(this.of(inventory, respawn)))
  }

  /** The same inventories, with every respawn point. */
  widened(set: LayerSet): LayerSet {
    if (this.respawnCount === 1) return set
    let folded = 0n
    for (let respawn = 0; respawn < this.respawnCount; respawn++) folded |= set >> BigInt(respawn)
    return (folded & this.respawningAt(0)) * (this.bit(this.respawnCount) - 1n)
  }

  /** Of those with the fewest items, the one that was found first. */
  poorest(set: LayerSet): Layer | undefined {
    for (let count = 0; set !== 0n; count++) {
      const some = set & this.where(`${count} items`, ({ gathered }) => gathered.length === count)
      if (some !== 0n) return lowestIn(some)
    }
    return undefined
  }

  #gather(key: string | object, setOf: (inventory: Inventory) => LayerSet): LayerSet {
    let known = this.#known.get(key)
    if (!known) this.#known.set(key, (known = { set: 0n, tested: 0 }))
    for (let inventory; (inventory = this.inventories.all[known.tested]); known.tested++) known.set |= setOf(inventory)
    return known.set
  }
}

export function lowestIn(set: LayerSet): Layer {
  const digits = (set & -set).toString(32)
  return 5 * (digits.length - 1) + Math.log2(parseInt(digits.charAt(0), 32))
}

export function layersIn(set: LayerSet): Layer[] {
  const digits = set.toString(2)
  const layers: Layer[] = []
  for (let at = digits.lastIndexOf('1'); at >= 0; at = at === 0 ? -1 : digits.lastIndexOf('1', at - 1))
    layers.push(digits.length - 1 - at)
  return layers
}
