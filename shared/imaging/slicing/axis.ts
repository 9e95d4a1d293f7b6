import { maxBy, memoize, range, sumBy } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import { colorDistance, type InkImage } from './ink'

export type Axes = Record<'x' | 'y', SheetAxis>

export const SIGNALS = ['seam', 'straight', 'outline', 'clear'] as const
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
  readonly #ink: Float64Array
  readonly #inkTotals: Float64Array
  readonly #cut: Float64Array
  readonly #cutChance: Float64Array
  readonly #seamChance: Float64Array

  constructor({ length, ink, ruled, cut, change, straight, outline }: Profile, crossingRules: number, scale: number) {
    this.length = length
    this.#change = change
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
    const standingOut = (values: Float64Array): Float64Array => {
      const usual = scale * mean(values.subarray(this.start + 1, this.end)) + 1e-9
      return values.map((value) => Math.log1p(value / usual))
    }
    this.signals = {
      seam: change.map((_, edge) => Math.min(4, -Math.log(this.seamChance(edge)))),
      straight: standingOut(straight),
      outline: standingOut(outline),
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
    const masses = correlationAt(this.#ink, pitch, Math.ceil(pitch / 2))
    const detail = correlationAt(this.#change.subarray(1, -1), pitch, 2)
    return (masses + detail) / 2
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

/**
 * A sheet summed onto one axis. A *line* is a column or a row of pixels, and *edge* `n` lies between lines `n - 1`
 * and `n`.
 */
interface Profile {
  length: number
  /** By line: how many pixels are ink. */
  ink: Float64Array
  /** By line: whether it is all one opaque colour, like a rule drawn between cells. */
  ruled: Uint8Array
  /** By edge: how much ink runs across it, counting less where the colour changes. */
  cut: Float64Array
  /** By edge: how many pixels differ across it, counting less where they differ only a little. */
  change: Float64Array
  /** By edge: the same, but counting more where the difference runs on in a straight line. */
  straight: Float64Array
  /** By edge: how long that straight line is so far. */
  run: Uint8Array
  /** By edge: the straight lines that have ink on one side only. */
  outline: Float64Array
}

/** Glows fade out over whole cells, so ink this faint says nothing about where a sprite ends. */
const FAINT_ALPHA = 16

/** The `colorDistance` at which two pixels are plainly different. */
const FULL_CHANGE = 160

/** A straight line counts no more for being longer than this. */
const LONG_RUN = 16

function profilesOf({ pixels, width, height }: InkImage): { x: Profile; y: Profile } {
  const [columns, rows] = [emptyProfile(width), emptyProfile(height)]
  for (let y = 0, index = 0; y < height; y++) {
    for (let x = 0; x < width; x++, index++) {
      const pixel = pixels[index] ?? 0
      const left = x > 0 ? (pixels[index - 1] ?? 0) : 0
      const above = y > 0 ? (pixels[index - width] ?? 0) : 0
      if (pixel !== 0 || left !== 0) tally(columns, x, left, pixel)
      else columns.run[x] = 0
      if (pixel !== 0 || above !== 0) tally(rows, y, above, pixel)
      else rows.run[y] = 0
    }
  }
  for (let y = 0; y < height; y++) tally(columns, width, pixels[(y + 1) * width - 1] ?? 0, 0)
  for (let x = 0; x < width; x++) tally(rows, height, pixels[(height - 1) * width + x] ?? 0, 0)
  markRules(columns, pixels, 1, width)
  markRules(rows, pixels, width, 1)
  return { x: columns, y: rows }
}

function emptyProfile(length: number): Profile {
  const byEdge = (): Float64Array => new Float64Array(length + 1)
  const edges = { cut: byEdge(), change: byEdge(), straight: byEdge(), outline: byEdge() }
  return {
    length,
    ink: new Float64Array(length),
    ruled: new Uint8Array(length),
    run: new Uint8Array(length + 1),
    ...edges,
  }
}

function tally({ ink, cut, change, straight, run, outline }: Profile, at: number, before: number, pixel: number): void {
  const difference = before === pixel ? 0 : Math.min(1, colorDistance(before, pixel) / FULL_CHANGE)
  if (difference === 0) run[at] = 0
  else {
    const length = Math.min(LONG_RUN, (run[at] ?? 0) + 1)
    run[at] = length
    change[at] = (change[at] ?? 0) + difference
    straight[at] = (straight[at] ?? 0) + difference * length
    if (before === 0 || pixel === 0) outline[at] = (outline[at] ?? 0) + length
  }
  if (pixel >>> 24 <= FAINT_ALPHA) return
  ink[at] = (ink[at] ?? 0) + 1
  if (before >>> 24 > FAINT_ALPHA) cut[at] = (cut[at] ?? 0) + 1 - 0.75 * difference
}

/** Rules share one colour, so only the commonest among the plain lines counts. */
function markRules({ length, ruled }: Profile, pixels: Uint32Array, lineStep: number, pixelStep: number): void {
  const lineLength = pixels.length / length
  const colorOf = (line: number): number => pixels[line * lineStep] ?? 0
  function isPlain(line: number): boolean {
    const color = colorOf(line)
    let along = 1
    while (along < lineLength && pixels[line * lineStep + along * pixelStep] === color) along++
    return along >= lineLength
  }
  const plain = range(length).filter((line) => colorOf(line) >>> 24 === 255 && isPlain(line))
  const lines = maxBy([...groupBy(plain, colorOf).values()], (alike) => alike.length) ?? []
  // Any more, and it is a flat part of the picture.
  if (lines.length <= length * 0.45) for (const line of lines) ruled[line] = 1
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

/** The correlation of a series with itself `lag` further on, once the average within `radius` is taken out. */
function correlationAt(values: Float64Array, lag: number, radius: number): number {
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
