// Pairs two lists in order, as a diff does.

/** Past this many cells the table is too slow. */
const MAX_TABLE_CELLS = 4_000_000

export interface Aligned<Item> {
  old: Item
  fresh: Item
  /** By how much the best alignment wins over any that gives `old` a partner unlike this one, or none. */
  margin: number
}

/**
 * The pairs whose gains add up to the most. A gain of zero forbids a pair. Lists that are too long for that are paired
 * by index.
 */
export function align<Item>(
  olds: Item[],
  news: Item[],
  gainOf: (old: Item, fresh: Item) => number,
  areAlike = (a: Item, b: Item) => a === b,
): Aligned<Item>[] {
  const [rows, columns] = [olds.length, news.length]
  if (rows * columns > MAX_TABLE_CELLS) {
    return olds.flatMap((old, at) => {
      const fresh = news[at]
      return fresh !== undefined && gainOf(old, fresh) > 0
        ? { old, fresh, margin: rows === columns ? Infinity : 0 }
        : []
    })
  }
  const gains = olds.map((old) => Float64Array.from(news, (fresh) => gainOf(old, fresh)))
  const gainAt = (row: number, column: number): number => gains[row]?.[column] ?? 0
  const before = bestTotals(rows, columns, gainAt)
  const reversed = bestTotals(rows, columns, (row, column) => gainAt(rows - 1 - row, columns - 1 - column))
  const after = (row: number, column: number): number => reversed(rows - row, columns - column)

  function marginOf(row: number, fresh: Item): number {
    let otherwise = 0
    for (let column = 0; column <= columns; column++) {
      const other = news[column]
      const paired =
        other === undefined || areAlike(other, fresh) ? 0 : gainAt(row, column) + after(row + 1, column + 1)
      otherwise = Math.max(otherwise, before(row, column) + Math.max(paired, after(row + 1, column)))
    }
    return after(0, 0) - otherwise
  }

  const pairs: Aligned<Item>[] = []
  for (let row = 0, column = 0; ;) {
    const [old, fresh, gain] = [olds[row], news[column], gainAt(row, column)]
    if (old === undefined || fresh === undefined) return pairs
    if (gain > 0 && after(row, column) === gain + after(row + 1, column + 1)) {
      pairs.push({ old, fresh, margin: marginOf(row++, fresh) })
      column++
    } else if (after(row, column) === after(row + 1, column)) row++
    else column++
  }
}

type Table = (row: number, column: number) => number

/** The most that so many of the first items of each list can gain. */
function bestTotals(rows: number, columns: number, gainAt: Table): Table {
  const totals = new Float64Array((rows + 1) * (columns + 1))
  const totalAt: Table = (row, column) => totals[row * (columns + 1) + column] ?? 0
  for (let row = 1; row <= rows; row++) {
    for (let column = 1; column <= columns; column++) {
      const paired = gainAt(row - 1, column - 1) + totalAt(row - 1, column - 1)
      totals[row * (columns + 1) + column] = Math.max(paired, totalAt(row - 1, column), totalAt(row, column - 1))
    }
  }
  return totalAt
}
