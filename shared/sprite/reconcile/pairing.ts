import { groupBy } from '../../base/collections'

/** Pairs old things with new ones, each at most once. The surest evidence should be offered first. */
export class Pairing<Old, New = Old> {
  readonly oldOf = new Map<New, Old>()
  readonly newOf = new Map<Old, New>()

  add(old: Old, fresh: New): void {
    if (this.newOf.has(old) || this.oldOf.has(fresh)) return
    this.newOf.set(old, fresh)
    this.oldOf.set(fresh, old)
  }

  /** Pairs, in order, those still single that have the same key. */
  addByKey(olds: Old[], news: New[], keyOf: (item: Old | New) => string | undefined): this {
    const waiting = groupBy(
      news.filter((fresh) => !this.oldOf.has(fresh)),
      keyOf,
    )
    waiting.delete(undefined)
    for (const old of olds) {
      const fresh = this.newOf.has(old) ? undefined : waiting.get(keyOf(old))?.shift()
      if (fresh !== undefined) this.add(old, fresh)
    }
    return this
  }
}
