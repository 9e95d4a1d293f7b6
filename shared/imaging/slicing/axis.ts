import type { Ink } from './ink'
import { profilesOf, type Profile } from './profile'
import { correlationAt, mean, runningTotals, tailShares } from './series'

export type Axes = Record<'x' | 'y', Axis>

export function axesOf(ink: Ink): Axes {
  const { x, y } = profilesOf(ink)
  const rulesIn = ({ ruled }: Profile): number => ruled.reduce((sum, flag) => sum + flag, 0)
  const scale = scaleOf(x, y)
  return { x: new Axis(x, rulesIn(y), scale), y: new Axis(y, rulesIn(x), scale) }
}

/** What a profile says about its lines and edges, worked out once for all the layouts that are tried on it. */
export class Axis {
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

  readonly #change: Float64Array
  readonly #ink: Float64Array
  readonly #inkTotals: Float64Array
  readonly #cut: Float64Array
  readonly #cutChance: Float64Array
  readonly #seamChance: Float64Array
  readonly #rhythms = new Map<number, number>()

  constructor({ length, ink, ruled, cut, change }: Profile, crossingRules: number, scale: number) {
    this.length = length
    this.#change = change
    this.#ink = ink.map((count, line) => (ruled[line] ? 0 : Math.max(0, count - crossingRules)))
    this.#cut = cut.map((amount, edge) => (ruled[edge] || ruled[edge - 1] ? 0 : Math.max(0, amount - crossingRules)))
    this.#inkTotals = runningTotals(this.#ink)
    this.start = Math.max(
      0,
      this.#ink.findIndex((count) => count > 0),
    )
    this.end = this.#ink.findLastIndex((count) => count > 0) + 1
    this.usualInk = mean(this.#ink.filter((count) => count > 0))
    this.usualCut = mean(this.#cut.filter((amount) => amount > 0))
    const inked = change.subarray(0, length).filter((_, line) => this.inkIn(line, line + 1) > 0)
    this.repeatChance = mean(inked.map((amount) => Number(amount === 0)))
    this.#cutChance = tailShares(
      this.#cut.map((amount) => -amount),
      this.start + 1,
      this.end,
    )
    this.scale = scale
    const drawnEdges = change.filter((_, edge) => edge % this.scale === 0)
    this.#seamChance = tailShares(seamStrengths(drawnEdges), 1, drawnEdges.length - 1)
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
  rhythm(pitch: number): number {
    let rhythm = this.#rhythms.get(pitch)
    if (rhythm === undefined) {
      const masses = correlationAt(this.#ink, pitch, Math.ceil(pitch / 2))
      const detail = correlationAt(this.#change.subarray(1, -1), pitch, 2)
      rhythm = (masses + detail) / 2
      this.#rhythms.set(pitch, rhythm)
    }
    return rhythm
  }
}

function scaleOf(x: Profile, y: Profile): number {
  const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b))
  const stepOf = ({ change }: Profile): number =>
    change.subarray(0, -1).reduce((step, amount, edge) => (amount > 0 ? gcd(step, edge) : step), 0)
  const block = gcd(stepOf(x), stepOf(y)) || 1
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
