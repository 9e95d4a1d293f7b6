import { memoize } from 'es-toolkit'
import { mean, SIGNALS, type SheetAxis } from './axis'
import { cellAt, cellStart, type AxisLayout } from './layouts'
import { edgesAt, type MeasuredSheet } from './measureSheet'

/** Numbers about one way of cutting an image, by name. weights.json says how much each counts. */
export type Clues = Record<string, number>

/** One axis's clues, by how they combine with the other's. A grid is wrong if either of its axes is. */
interface AxisClues {
  /** These are averaged. */
  overall: Clues
  /** The lesser counts. */
  merits: Clues
  /** The greater counts. */
  faults: Clues
}

/** Gives the clues that the two axes have for any grid, sharing the work between grids. */
export function axisClues(sheet: MeasuredSheet): (x: AxisLayout, y: AxisLayout) => Clues {
  const [alongX, alongY] = [cluesAlong(sheet, 'x'), cluesAlong(sheet, 'y')]
  return (x, y) => {
    const [across, down] = [alongX(x), alongY(y)]
    const shareOfX = Math.sqrt(x.count - 1) / (Math.sqrt(x.count - 1) + Math.sqrt(y.count - 1) || 1)
    const clues: Clues = {}
    const combine = (group: keyof AxisClues, both: (a: number, b: number) => number): void => {
      for (const name in across[group]) clues[name] = both(across[group][name] ?? 0, down[group][name] ?? 0)
    }
    combine('overall', (a, b) => shareOfX * a + (1 - shareOfX) * b)
    // An axis of one cell has no boundaries to judge.
    combine('merits', (a, b) => Math.min(x.count > 1 ? a : b, y.count > 1 ? b : a))
    combine('faults', Math.max)
    return clues
  }
}

function cluesAlong(sheet: MeasuredSheet, name: 'x' | 'y'): (layout: AxisLayout) => AxisClues {
  const axis = sheet.axes[name]
  const matchAt = memoize((shift: number) => selfMatch(sheet, name, shift))
  const cluesOf = (layout: AxisLayout): AxisClues => {
    const clues = rhythmClues(axis, matchAt, layout)
    addBoundaryClues(clues, axis, layout)
    return clues
  }
  return memoize(cluesOf, { getCacheKey: ({ cell, margin, spacing }) => `${cell} ${margin} ${spacing}` })
}

/** The edges that tell a layout from those with cells of a half, a third, twice or three times the size. */
interface TellingEdges {
  boundaries: number[]
  /** The boundaries that larger cells would not have. */
  notSecond: number[]
  notThird: number[]
  /** The boundaries that smaller cells would add. */
  halves: number[]
  thirds: number[]
  /** Whole columns or rows of cells with no ink, before the last that has some. */
  emptyBands: number
}

function tellingEdges(axis: SheetAxis, layout: AxisLayout): TellingEdges {
  const { cell, spacing, count } = layout
  const edges: TellingEdges = { boundaries: [], notSecond: [], notThird: [], halves: [], thirds: [], emptyBands: 0 }
  for (let index = 0; index < count; index++) {
    const start = cellStart(layout, index)
    const isFilled = axis.inkIn(start, start + cell) > 0
    if (!isFilled && start < axis.end) edges.emptyBands++
    if (isFilled && cell % 2 === 0) edges.halves.push(start + cell / 2)
    if (isFilled && cell % 3 === 0) edges.thirds.push(start + cell / 3, start + (2 * cell) / 3)
    if (index === 0 || axis.inkIn(start - spacing - cell, start + cell) === 0) continue
    // Extruded tiles meet in the middle of their gutter.
    const edge = axis.changeAt(start) === 0 ? start - (spacing >> 1) : start
    edges.boundaries.push(edge)
    if (index % 2 !== 0) edges.notSecond.push(edge)
    if (index % 3 !== 0) edges.notThird.push(edge)
  }
  return edges
}

/** Joining names for every layout would take longer than finding the clues. */
const SIGNAL_CLUES = SIGNALS.map((signal) => ({
  signal,
  least: `${signal}Least`,
  between: `${signal}Between`,
  inside: `${signal}Inside`,
  bestBetween: `${signal}BestBetween`,
  bestInside: `${signal}BestInside`,
}))

/**
 * How much the boundaries look like the sides of cells. With cells of half the true size, every other boundary does
 * not (`Between`); with cells of twice the size, their middles do too (`Inside`). Where most objects span tiles, only a
 * few boundaries show, so the plainest is judged too (`Best`).
 */
function addBoundaryClues({ overall, merits, faults }: AxisClues, axis: SheetAxis, layout: AxisLayout): void {
  const { boundaries, notSecond, notThird, halves, thirds, emptyBands } = tellingEdges(axis, layout)
  for (const names of SIGNAL_CLUES) {
    const signal = axis.signals[names.signal]
    const at = (edges: number[]): Summary => summarize(edges, (edge) => signal[edge] ?? 0)
    const [all, second, third, half, inThirds] = [at(boundaries), at(notSecond), at(notThird), at(halves), at(thirds)]
    overall[names.signal] = all.mean
    merits[names.least] = all.least
    merits[names.between] = Math.min(second.mean, third.mean) / (all.mean + 0.2)
    merits[names.bestBetween] = Math.min(second.most, third.most) / (all.most + 0.2)
    faults[names.inside] = Math.min(1.5, Math.max(half.mean, inThirds.mean) / (all.mean + 0.2))
    faults[names.bestInside] = Math.min(1.5, Math.max(half.most, inThirds.most) / (all.most + 0.2))
  }
  const cutAt = (edges: number[]): Summary => summarize(edges, (edge) => axis.cutAt(edge) / (axis.usualCut || 1))
  faults.deepestCut = Math.min(1, cutAt(boundaries).most)
  faults.cutBetween = Math.min(2, Math.max(cutAt(notSecond).mean, cutAt(notThird).mean))
  faults.loneBand = Number(layout.count > 1 && cellAt(layout, axis.start) === cellAt(layout, axis.end - 1))
  faults.emptyBands = emptyBands / (layout.count || 1)
}

type Summary = Record<'least' | 'mean' | 'most', number>

function summarize(edges: number[], valueAt: (edge: number) => number): Summary {
  const values = edges.map(valueAt)
  return { least: values.length > 0 ? Math.min(...values) : 0, mean: mean(values), most: Math.max(0, ...values) }
}

/** Whether the image repeats from cell to cell, whether it does so within a cell too, or better at two cells (`Gain`). */
function rhythmClues(
  axis: SheetAxis,
  matchAt: (shift: number) => Match,
  { cell, spacing, count }: AxisLayout,
): AxisClues {
  const pitch = cell + spacing
  const parts = [2, 3, 5].filter((part) => pitch % part === 0 && pitch / part >= 4).map((part) => pitch / part)
  // Flat art matches itself at any shift, so each match is set against one at a shift that is a little off.
  const offBy = (shift: number): number => Math.max(2 * axis.scale, Math.round(shift / 5))
  const colorsAt = (shift: number): number => Math.sqrt(matchAt(shift).colors)
  const echoAt = (shift: number): number => 3 * (matchAt(shift).edges - matchAt(Math.abs(shift - offBy(shift))).edges)
  return {
    overall: {
      periodicity: count > 1 ? axis.periodicity(pitch) : 0,
      likeness: 2 * (colorsAt(pitch) - colorsAt(pitch + offBy(pitch))),
      echo: echoAt(pitch),
    },
    merits: {},
    faults: {
      periodicityInside: Math.max(0, ...parts.map((part) => axis.periodicity(part))),
      echoInside: Math.max(0, ...parts.map(echoAt)),
      likenessGain: 2 * Math.max(0, colorsAt(2 * pitch) - colorsAt(pitch)),
      echoGain: Math.max(0, echoAt(2 * pitch) - echoAt(pitch)),
    },
  }
}

/** The shares of an image's details that are found again: in the same colour, and with the same edges in any colour. */
interface Match {
  colors: number
  edges: number
}

function selfMatch({ ink: { pixels, width }, axes, details }: MeasuredSheet, name: 'x' | 'y', shift: number): Match {
  const end = axes[name].end - shift
  const step = name === 'x' ? shift : shift * width
  let [colors, edges, compared] = [0, 0, 0]
  for (const detail of details) {
    if ((name === 'x' ? detail.x : detail.y) >= end) continue
    const here = detail.y * width + detail.x
    compared++
    if (pixels[here + step] === 0) continue
    colors += Number(pixels[here] === pixels[here + step])
    edges += Number(detail.edges === edgesAt(pixels, here + step, width))
  }
  // A few matches may be chance.
  return { colors: colors / (compared + 10), edges: edges / (compared + 10) }
}
