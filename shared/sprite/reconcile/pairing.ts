import { groupBy } from '../../base/collections'

/** Pairs old things with new ones, each at most once. The surest evidence should be offered first. */
export class Pairing<Item> {
  readonly oldOf = new Map<Item, Item>()
  readonly newOf = new Map<Item, Item>()

  add(old: Item, fresh: Item): void {
    if (this.newOf.has(old) || this.oldOf.has(fresh)) return
    this.newOf.set(old, fresh)
    this.oldOf.set(fresh, old)
  }

  /** Pairs, in order, the unpaired items that have the same key. */
  addByKey(olds: Item[], news: Item[], keyOf: (item: Item) => string | undefined): this {
    const unpaired = news.filter((fresh) => !this.oldOf.has(fresh))
    const waiting = groupBy(unpaired, keyOf)
    waiting.delete(undefined)
    for (const old of olds) {
      const fresh = this.newOf.has(old) ? undefined : waiting.get(keyOf(old))?.shift()
      if (fresh !== undefined) this.add(old, fresh)
    }
    return this
  }
}
