import { maxBy, range } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import { colorDistance, opaqueDistance, type InkImage } from './ink'

/**
 * A sheet summed onto one axis. A *line* is a column or a row of pixels, and *edge* `n` lies between lines `n - 1`
 * and `n`.
 */
export interface Profile {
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
  /** By edge: the straight lines that have ink on one side only. */
  outline: Float64Array
}

/** Glows fade out over whole cells, so ink this faint says nothing about where a sprite ends. */
const FAINT_ALPHA = 16

/** The `colorDistance` at which two pixels are plainly different. */
const FULL_CHANGE = 160

/** A straight line counts no more for being longer than this. */
const LONG_RUN = 16

/** Most pixels are like their neighbours, so only the pairs that differ are looked at closely. */
export function profilesOf({ pixels, width, height }: InkImage): { x: Profile; y: Profile } {
  const [columns, rows] = [new Tally(width), new Tally(height)]
  let above: Uint32Array = new Uint32Array(width)
  for (let y = 0; y < height; y++) {
    const row = pixels.subarray(y * width, (y + 1) * width)
    rows.ink[y] = tallyRow(columns, rows, y, above, row)
    above = row
  }
  above.forEach((pixel, x) => pixel !== 0 && rows.addChange(height, x, pixel, 0))
  const [x, y] = [columns.profile(), rows.profile()]
  markRules(x, pixels, 1, width)
  markRules(y, pixels, width, 1)
  return { x, y }
}

/** Returns the row's ink. */
function tallyRow(columns: Tally, rows: Tally, y: number, above: Uint32Array, row: Uint32Array): number {
  const columnInk = columns.ink
  let [left, ink] = [0, 0]
  for (let x = 0; x < row.length; x++) {
    const pixel = (row[x] ?? 0) | 0
    const over = (above[x] ?? 0) | 0
    if (pixel !== left) columns.addChange(x, y, left, pixel)
    if (pixel !== over) rows.addChange(y, x, over, pixel)
    if (pixel >>> 24 > FAINT_ALPHA) {
      columnInk[x] = (columnInk[x] ?? 0) + 1
      ink++
    }
    left = pixel
  }
  if (left !== 0) columns.addChange(row.length, y, left, 0)
  return ink
}

/**
 * An edge's sums lie together, in this order. `FADED` is the part of the change that is beside faint ink or none, and
 * `STARTS` counts the ink that begins there.
 */
const [CHANGE, STRAIGHT, RUN, RUN_END, OUTLINE, FADED, STARTS, SUMS] = [0, 1, 2, 3, 4, 5, 6, 7]

/** A profile that is being summed. For speed it has whole numbers, and no `#` members, whose checks cost a fifth more. */
class Tally {
  readonly ink: Int32Array
  private readonly sums: Int32Array

  constructor(length: number) {
    this.ink = new Int32Array(length)
    this.sums = new Int32Array((length + 1) * SUMS)
  }

  /** For two pixels that differ across an edge. Each edge must be walked in order of `along`. */
  addChange(edge: number, along: number, before: number, pixel: number): void {
    if ((before & pixel) >>> 24 === 255)
      this.addRun(edge * SUMS, along, Math.min(FULL_CHANGE, opaqueDistance(before, pixel)))
    else this.addTranslucent(edge * SUMS, along, before, pixel)
  }

  private addTranslucent(at: number, along: number, before: number, pixel: number): void {
    const sums = this.sums
    const isOutline = before === 0 || pixel === 0
    const difference = Math.min(FULL_CHANGE, isOutline ? (before | pixel) >>> 24 : colorDistance(before, pixel))
    const [wasInk, isInk] = [before >>> 24 > FAINT_ALPHA, pixel >>> 24 > FAINT_ALPHA]
    if (isInk && !wasInk) sums[at + STARTS] = (sums[at + STARTS] ?? 0) + 1
    if (!isInk || !wasInk) sums[at + FADED] = (sums[at + FADED] ?? 0) + difference
    if (difference === 0) return
    const run = this.addRun(at, along, difference)
    if (isOutline) sums[at + OUTLINE] = (sums[at + OUTLINE] ?? 0) + run
  }

  /** Returns the length of the straight line so far. */
  private addRun(at: number, along: number, difference: number): number {
    const sums = this.sums
    // A product, since in speckled art a branch here is mispredicted half the time.
    const run = Math.min(LONG_RUN, Number(sums[at + RUN_END] === along) * (sums[at + RUN] ?? 0) + 1)
    sums[at + RUN] = run
    sums[at + RUN_END] = along + 1
    sums[at + CHANGE] = (sums[at + CHANGE] ?? 0) + difference
    sums[at + STRAIGHT] = (sums[at + STRAIGHT] ?? 0) + difference * run
    return run
  }

  profile(): Profile {
    const { length } = this.ink
    const byEdge = (sum: number, unit: number): Float64Array =>
      new Float64Array(length + 1).map((_, edge) => (this.sums[edge * SUMS + sum] ?? 0) / unit)
    const [change, faded, starts] = [byEdge(CHANGE, 1), byEdge(FADED, 1), byEdge(STARTS, 1)]
    const softened = (edge: number): number => (0.75 * ((change[edge] ?? 0) - (faded[edge] ?? 0))) / FULL_CHANGE
    return {
      length,
      ink: new Float64Array(this.ink),
      ruled: new Uint8Array(length),
      cut: starts.map((count, edge) => (this.ink[edge] ?? 0) - count - softened(edge)),
      change: byEdge(CHANGE, FULL_CHANGE),
      straight: byEdge(STRAIGHT, FULL_CHANGE),
      outline: byEdge(OUTLINE, 1),
    }
  }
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
