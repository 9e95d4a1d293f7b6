/** Past this many cells the table costs more than its answer is worth, and items are paired as they stand. */
const MAX_TABLE_CELLS = 4_000_000

/** The pairs, in order on both sides, whose scores add up to the most. A score of zero forbids a pair. */
export function align<Item>(olds: Item[], news: Item[], score: (old: Item, fresh: Item) => number): [Item, Item][] {
  const columns = news.length + 1
  if (olds.length * columns > MAX_TABLE_CELLS) return alignAsTheyStand(olds, news, score)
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

function alignAsTheyStand<Item>(olds: Item[], news: Item[], score: (old: Item, fresh: Item) => number): [Item, Item][] {
  return olds.flatMap((old, index): [Item, Item][] => {
    const fresh = news[index]
    return fresh !== undefined && score(old, fresh) > 0 ? [[old, fresh]] : []
  })
}
