/** For each row, a column of its own, at the least total cost. There are no fewer columns than rows. The Hungarian method. */
export function assign(costs: number[][]): number[] {
  const FREE = -1
  const columns = (costs[0] ?? []).map((_, index) => ({ index, row: FREE, price: 0 }))
  const rowPrices = costs.map(() => 0)
  costs.forEach((_, start) => {
    type Step = { column: (typeof columns)[number]; slack: number; from?: Step }
    const open = columns.map((column): Step => ({ column, slack: Infinity }))
    const reached: Step[] = [{ column: { index: FREE, row: start, price: 0 }, slack: 0 }]
    let last = reached[0]
    while (last && last.column.row !== FREE) {
      const { row } = last.column
      for (const step of open) {
        const slack = (costs[row]?.[step.column.index] ?? 0) - (rowPrices[row] ?? 0) - step.column.price
        if (slack < step.slack) [step.slack, step.from] = [slack, last]
      }
      const next = open.reduce((best, step) => (step.slack < best.slack ? step : best))
      const { slack } = next
      for (const { column } of reached) {
        rowPrices[column.row] = (rowPrices[column.row] ?? 0) + slack
        column.price -= slack
      }
      for (const step of open) step.slack -= slack
      reached.push(...open.splice(open.indexOf(next), 1))
      last = next
    }
    for (; last?.from; last = last.from) last.column.row = last.from.column.row
  })
  return costs.map((_, row) => columns.findIndex((column) => column.row === row))
}
