export function mean(values: Float64Array | number[]): number {
  let sum = 0
  for (const value of values) sum += value
  return values.length > 0 ? sum / values.length : 0
}

/** Entry `n` is the sum of the first `n` values. */
export function runningTotals(values: Float64Array): Float64Array {
  const totals = new Float64Array(values.length + 1)
  for (let index = 0; index < values.length; index++) totals[index + 1] = (totals[index] ?? 0) + (values[index] ?? 0)
  return totals
}

/** For each value, the share of those from `from` up to `to` that are at least as large. Never 0. */
export function tailShares(values: Float64Array, from: number, to: number): Float64Array {
  const sorted = values.slice(from, Math.max(from, to)).sort()
  return values.map((value) => {
    let [low, high] = [0, sorted.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if ((sorted[middle] ?? 0) < value) low = middle + 1
      else high = middle
    }
    return (sorted.length - low + 1) / (sorted.length + 1)
  })
}

/** The correlation of a series with itself `lag` further on, once the average within `radius` is taken out. */
export function correlationAt(values: Float64Array, lag: number, radius: number): number {
  const ripple = new Float64Array(values.length)
  for (let index = -radius, sum = 0; index < values.length; index++) {
    if (index + radius < values.length) sum += values[index + radius] ?? 0
    if (index > radius) sum -= values[index - radius - 1] ?? 0
    if (index < 0) continue
    const count = Math.min(values.length - 1, index + radius) - Math.max(0, index - radius) + 1
    ripple[index] = (values[index] ?? 0) - sum / count
  }
  let [product, here, there] = [0, 0, 0]
  for (let index = lag; index < values.length; index++) {
    const a = ripple[index - lag] ?? 0
    const b = ripple[index] ?? 0
    product += a * b
    here += a * a
    there += b * b
  }
  return here > 1e-6 && there > 1e-6 ? product / Math.sqrt(here * there) : 0
}
