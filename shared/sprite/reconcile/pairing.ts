import { zip } from 'es-toolkit'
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

/** Past this many cells the table is too slow, and items are paired by index. */
const MAX_TABLE_CELLS = 4_000_000

/** The pairs, in order on both sides, whose scores add up to the most. A score of zero forbids a pair. */
export function align<Item>(olds: Item[], news: Item[], score: (old: Item, fresh: Item) => number): [Item, Item][] {
  const columns = news.length + 1
  if (olds.length * columns > MAX_TABLE_CELLS) {
    return zip(olds.slice(0, news.length), news.slice(0, olds.length)).filter((pair) => score(...pair) > 0)
  }
  const best = new Float64Array((olds.length + 1) * columns)
  const bestFrom = (row: number, column: number): number => best[row * columns + column] ?? 0
  const scoreAt = (row: number, column: number): number => {
    const [old, fresh] = [olds[row], news[column]]
    return old === undefined || fresh === undefined ? 0 : score(old, fresh)
  }
  for (let row = olds.length - 1; row >= 0; row--) {
    for (let column = news.length - 1; column >= 0; column--) {
      const paired = scoreAt(row, column) + bestFrom(row + 1, column + 1)
      best[row * columns + column] = Math.max(paired, bestFrom(row + 1, column), bestFrom(row, column + 1))
    }
  }

  const pairs: [Item, Item][] = []
  for (let row = 0, column = 0; ;) {
    const [old, fresh] = [olds[row], news[column]]
    if (old === undefined || fresh === undefined) return pairs
    const gain = score(old, fresh)
    if (gain > 0 && bestFrom(row, column) === gain + bestFrom(row + 1, column + 1)) {
      pairs.push([old, fresh])
      row++
      column++
    } else if (bestFrom(row, column) === bestFrom(row + 1, column)) row++
    else column++
  }
}
