import { memoize, range, sumBy } from 'es-toolkit'
import type { InkImage } from './ink'
import { profilesOf, type Profile } from './profiles'

export type Axes = Record<'x' | 'y', SheetAxis>

export const SIGNALS = ['seam', 'outline', 'clear'] as const
export type Signal = (typeof SIGNALS)[number]

export function axesOf(ink: InkImage): Axes {
  const { x, y } = profilesOf(ink)
  const rulesIn = ({ ruled }: Profile): number => ruled.reduce((sum, flag) => sum + flag, 0)
  const scale = scaleOf(x, y)
  return { x: new SheetAxis(x, rulesIn(y), scale), y: new SheetAxis(y, rulesIn(x), scale) }
}

/** What a profile says about its lines and edges, worked out once for all the layouts that are tried on it. */
export class SheetAxis {
  readonly length: number
  /** The first line with ink, and the one after the last. */
  readonly start: number
  readonly end: number
  /** The ink in an ordinary line of a sprite. */
  readonly usualInk: number
  readonly usualCut: number
  /** The chance that an inked line is a copy of the one before. */
  readonly repeatChance: number
  /** How many lines one of the artist's pixels covers, in art that was enlarged. */
  readonly scale: number
  /** By edge: ways in which it may look like the side of a cell. Each is about 0 for an edge that does not. */
  readonly signals: Record<Signal, Float64Array>

  readonly #change: Float64Array
  readonly #detail: Float64Array
  readonly #ink: Float64Array
  readonly #inkTotals: Float64Array
  readonly #cut: Float64Array
  readonly #cutChance: Float64Array
  readonly #seamChance: Float64Array

  constructor({ length, ink, ruled, cut, change, straight, outline }: Profile, crossingRules: number, scale: number) {
    this.length = length
    this.#change = change
    this.#detail = rippleOf(runningTotals(change.subarray(1, -1)), 2)
    this.#ink = ink.map((count, line) => (ruled[line] ? 0 : Math.max(0, count - crossingRules)))
    this.#cut = cut.map((amount, edge) => (ruled[edge] || ruled[edge - 1] ? 0 : Math.max(0, amount - crossingRules)))
    this.#inkTotals = runningTotals(this.#ink)
    const firstInked = this.#ink.findIndex((count) => count > 0)
    this.start = Math.max(0, firstInked)
    this.end = this.#ink.findLastIndex((count) => count > 0) + 1
    this.usualInk = mean(this.#ink.filter((count) => count > 0))
    this.usualCut = mean(this.#cut.filter((amount) => amount > 0))
    const inked = change.subarray(0, length).filter((_, line) => this.inkIn(line, line + 1) > 0)
    this.repeatChance = mean(inked.map((amount) => Number(amount === 0)))
    const clearness = this.#cut.map((amount) => -amount)
    this.#cutChance = tailShares(clearness, this.start + 1, this.end)
    this.scale = scale
    const drawnEdges = change.filter((_, edge) => edge % this.scale === 0)
    this.#seamChance = tailShares(seamStrengths(drawnEdges), 1, drawnEdges.length - 1)
    const usualOutline = scale * mean(outline.subarray(this.start + 1, this.end)) + 1e-9
    this.signals = {
      seam: peaksOf(straight, scale),
      outline: outline.map((amount) => Math.log1p(amount / usualOutline)),
      clear: this.#cut.map((amount) => 1 - Math.min(1, amount / (this.usualCut || 1))),
    }
  }

  inkIn(from: number, to: number): number {
    return (this.#inkTotals[Math.min(to, this.length)] ?? 0) - (this.#inkTotals[Math.min(from, this.length)] ?? 0)
  }

  changeAt(edge: number): number {
    return this.#change[edge] ?? 0
  }

  cutAt(edge: number): number {
    return this.#cut[edge] ?? 0
  }

  /** The chance that an edge picked at random cuts as little as this one. */
  cutChance(edge: number): number {
    return this.#cutChance[edge] ?? 1
  }

  /** The chance that an edge picked at random looks as much like a seam between tiles as this one. */
  seamChance(edge: number): number {
    return this.#seamChance[edge / this.scale] ?? 1
  }

  /** From -1 to 1: how well the sheet matches itself when moved by `pitch`, in its masses and in its fine detail. */
  readonly periodicity = memoize((pitch: number): number => {
    const masses = correlationAt(rippleOf(this.#inkTotals, Math.ceil(pitch / 2)), pitch)
    return (masses + correlationAt(this.#detail, pitch)) / 2
  })
}

const MAX_SCALE = 64
/** Enlarged art is often retouched a little afterwards. */
const ON_SCALE = 0.95

function scaleOf(x: Profile, y: Profile): number {
  const changeEvery = (step: number): number =>
    sumBy([x, y], ({ change, length }) => sumBy(range(step, Math.max(step, length), step), (edge) => change[edge] ?? 0))
  const all = changeEvery(1)
  const block = range(MAX_SCALE, 1, -1).find((step) => all > 0 && changeEvery(step) >= ON_SCALE * all) ?? 1
  // A few large blocks of one colour are tiles, not pixels.
  return block < 8 || Math.max(x.length, y.length) / block > 24 ? block : 1
}

/** How far each edge's change stands above its surroundings. Outlined tiles meet between two such peaks. */
function seamStrengths(change: Float64Array): Float64Array {
  const floor = mean(change) / 4 + 1e-9
  const peaks = change.map((amount, edge) => {
    const around = change.slice(Math.max(1, edge - 4), Math.min(edge + 5, change.length - 1)).sort()
    return (amount + floor) / ((around[Math.floor(around.length * 0.6)] ?? 0) + floor)
  })
  return peaks.map((peak, edge) => Math.max(peak, Math.min(peaks[edge - 1] ?? 0, peaks[edge + 1] ?? 0)))
}

/** Added to both sides of a ratio of straight lines, so that a few stray pixels make no peak. */
const STRAY_LINES = 16

/** The logarithm of how far each edge's straight lines outdo those of the two edges on either side. Texture has no peaks. */
function peaksOf(straight: Float64Array, scale: number): Float64Array {
  return straight.map((amount, edge) => {
    const at = (steps: number): number => straight[edge + steps * scale] ?? 0
    return Math.max(0, Math.log((amount + STRAY_LINES) / (Math.max(at(-2), at(-1), at(1), at(2)) + STRAY_LINES)))
  })
}

export function mean(values: Float64Array | number[]): number {
  let sum = 0
  for (const value of values) sum += value
  return values.length > 0 ? sum / values.length : 0
}

/** Entry `n` is the sum of the first `n` values. */
function runningTotals(values: Float64Array): Float64Array {
  const totals = new Float64Array(values.length + 1)
  for (let index = 0; index < values.length; index++) totals[index + 1] = (totals[index] ?? 0) + (values[index] ?? 0)
  return totals
}

/** For each value, the share of those from `from` up to `to` that are at least as large. Never 0. */
function tailShares(values: Float64Array, from: number, to: number): Float64Array {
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

/** From its running totals: a series with the average within `radius` taken out. */
function rippleOf(totals: Float64Array, radius: number): Float64Array {
  const ripple = new Float64Array(totals.length - 1)
  for (let index = 0; index < ripple.length; index++) {
    const from = Math.max(0, index - radius)
    const to = Math.min(ripple.length, index + radius + 1)
    const value = (totals[index + 1] ?? 0) - (totals[index] ?? 0)
    ripple[index] = value - ((totals[to] ?? 0) - (totals[from] ?? 0)) / (to - from)
  }
  return ripple
}

/** The correlation of a series with itself `lag` further on. */
function correlationAt(ripple: Float64Array, lag: number): number {
  let [product, here, there] = [0, 0, 0]
  for (let index = lag; index < ripple.length; index++) {
    const a = ripple[index - lag] ?? 0
    const b = ripple[index] ?? 0
    product += a * b
    here += a * a
    there += b * b
  }
  return here > 1e-6 && there > 1e-6 ? product / Math.sqrt(here * there) : 0
}
