/** Gives items back by their whole costs, the lowest first. */
export class BucketQueue<Item> {
  readonly #byCost = new Map<number, Item[]>()
  #lowestCost = 0

  get isEmpty(): boolean {
    return this.#byCost.size === 0
  }

  add(item: Item, cost: number): void {
    if (this.isEmpty || cost < this.#lowestCost) this.#lowestCost = cost
    const bucket = this.#byCost.get(cost)
    if (bucket) bucket.push(item)
    else this.#byCost.set(cost, [item])
  }

  take(): Item | undefined {
    while (!this.isEmpty) {
      const item = this.#byCost.get(this.#lowestCost)?.pop()
      if (item) return item
      this.#byCost.delete(this.#lowestCost++)
    }
    return undefined
  }
}
