import { memoize } from 'es-toolkit'
import { mean, SIGNALS, type SheetAxis } from './axis'
import { cellStart, type AxisLayout } from './layouts'
import type { MeasuredSheet } from './measureSheet'

/** Numbers about one way of reading an image, by name. weights.json says how much each counts. */
export type Clues = Record<string, number>

/** Gives the clues that one axis has for any layout on it, sharing the work between layouts. */
export function axisClues(sheet: MeasuredSheet, name: 'x' | 'y'): (layout: AxisLayout) => Clues {
  const axis = sheet.axes[name]
  const matchAt = memoize((shift: number) => selfMatch(sheet, name, shift))
  return memoize((layout: AxisLayout) => ({ ...boundaryClues(axis, layout), ...rhythmClues(axis, matchAt, layout) }), {
    getCacheKey: ({ cell, margin, spacing }) => `${cell} ${margin} ${spacing}`,
  })
}

/**
 * How much the boundaries look like the sides of cells. With cells of half the true size, every other boundary does
 * not (`Weakest`); with cells of twice the size, their middles do too (`Inside`).
 */
function boundaryClues(axis: SheetAxis, layout: AxisLayout): Clues {
  const { cell, spacing, count } = layout
  const boundaries: number[] = []
  const notSecond: number[] = []
  const notThird: number[] = []
  const halves: number[] = []
  const thirds: number[] = []
  for (let index = 0; index < count; index++) {
    const start = cellStart(layout, index)
    const isFilled = axis.inkIn(start, start + cell) > 0
    if (isFilled && cell % 2 === 0) halves.push(start + cell / 2)
    if (isFilled && cell % 3 === 0) thirds.push(start + cell / 3, start + (2 * cell) / 3)
    if (index === 0 || axis.inkIn(start - spacing - cell, start + cell) === 0) continue
    // Extruded tiles meet in the middle of their gutter.
    const edge = axis.changeAt(start) === 0 ? start - (spacing >> 1) : start
    boundaries.push(edge)
    if (index % 2 !== 0) notSecond.push(edge)
    if (index % 3 !== 0) notThird.push(edge)
  }
  const clues: Clues = {}
  for (const name of SIGNALS) {
    const at = (edges: number[]): number => mean(edges.map((edge) => axis.signals[name][edge] ?? 0))
    const [all, weakest, inside] = [
      at(boundaries),
      Math.min(at(notSecond), at(notThird)),
      Math.max(at(halves), at(thirds)),
    ]
    clues[name] = all
    clues[`${name}Weakest`] = weakest / (all + 0.2)
    clues[`${name}Inside`] = Math.min(1.5, inside / (all + 0.2))
  }
  const cuts = boundaries.map((edge) => axis.cutAt(edge))
  return {
    ...clues,
    uncut: mean(cuts.map((cut) => Number(cut === 0))),
    deepestCut: Math.min(1, Math.max(0, ...cuts) / (axis.usualCut || 1)),
  }
}

/** Whether the image repeats from cell to cell, and whether it does so within a cell too. */
function rhythmClues(axis: SheetAxis, matchAt: (shift: number) => Match, { cell, spacing, count }: AxisLayout): Clues {
  const pitch = cell + spacing
  const parts = [2, 3, 5].filter((part) => pitch % part === 0 && pitch / part >= 4).map((part) => pitch / part)
  // Flat art matches itself at any shift, so each match is set against one at a shift that is a little off.
  const offBy = (shift: number): number => Math.max(2 * axis.scale, Math.round(shift / 5))
  const colorsAt = (shift: number): number => Math.sqrt(matchAt(shift).colors)
  const likenessAt = (shift: number): number => 2 * (colorsAt(shift) - colorsAt(shift + offBy(shift)))
  const echoAt = (shift: number): number => 3 * (matchAt(shift).edges - matchAt(Math.abs(shift - offBy(shift))).edges)
  const periodicity = count > 1 ? axis.periodicity(pitch) : 0
  return {
    periodicity,
    periodicityInside: Math.max(0, ...parts.map((part) => axis.periodicity(part))),
    periodicityGain: count > 3 ? Math.max(0, axis.periodicity(2 * pitch) - periodicity) : 0,
    likeness: likenessAt(pitch),
    likenessInside: Math.max(0, ...parts.map(likenessAt)),
    likenessGain: 2 * Math.max(0, colorsAt(2 * pitch) - colorsAt(pitch)),
    echo: echoAt(pitch),
    echoOfFewCells: count <= 3 ? echoAt(pitch) : 0,
    echoInside: Math.max(0, ...parts.map(echoAt)),
  }
}

/** The shares of an image's details that are found again: in the same colour, and with the same edges in any colour. */
interface Match {
  colors: number
  edges: number
}

function selfMatch({ ink: { pixels, width }, axes, details }: MeasuredSheet, name: 'x' | 'y', shift: number): Match {
  const edgesAt = (index: number): number => {
    const pixel = pixels[index]
    const across = Number(pixel === pixels[index - 1]) + 2 * Number(pixel === pixels[index + 1])
    return across + 4 * Number(pixel === pixels[index - width]) + 8 * Number(pixel === pixels[index + width])
  }
  let [colors, edges, compared] = [0, 0, 0]
  for (const point of details) {
    if (point[name] + shift >= axes[name].end) continue
    const here = point.y * width + point.x
    const there = here + (name === 'x' ? shift : shift * width)
    compared++
    if (pixels[here] === pixels[there]) colors++
    if (edgesAt(here) === edgesAt(there)) edges++
  }
  // A few matches may be chance.
  return { colors: colors / (compared + 10), edges: edges / (compared + 10) }
}
