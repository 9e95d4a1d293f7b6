import { range } from 'es-toolkit'
import type { Rect, Size } from '../../base/geometry'
import { framesAlong, frameShape, slackOf, type Grid } from '../grid'
import type { SheetAxis } from './axis'

/** A grid along one axis. */
export interface AxisLayout {
  cell: number
  margin: number
  spacing: number
  count: number
}

export type KnownLayout = Partial<Omit<AxisLayout, 'count'>>

const MAX_USUAL_GAP = 16
/** Smaller and larger cells are tried only where they fill the image exactly. */
const MIN_LOOSE_CELL = 8
const MAX_LOOSE_CELL = 320
const MIN_CELL = 2
/** In pixels. Further off than this, some cell size fits any sheet. */
const MAX_NEAR_MISS = 4

/** Every layout that agrees with what is known, and whose margins and gutters hold nothing of their own. */
export function possibleLayouts(axis: SheetAxis, known: KnownLayout): AxisLayout[] {
  const usual = range(MAX_USUAL_GAP + 1)
  const margins = known.margin === undefined ? new Set([...usual, axis.start]) : [known.margin]
  const spacings = known.spacing === undefined ? new Set([...usual, narrowestGap(axis)]) : [known.spacing]
  const layouts: AxisLayout[] = []
  for (const margin of margins) {
    if (known.margin === undefined && !isGutter(axis, 0, margin)) continue
    for (const spacing of spacings) {
      for (const cell of known.cell === undefined ? cellSizes(axis.length, margin, spacing) : [known.cell]) {
        const layout = { cell, margin, spacing, count: framesAlong(axis.length, cell, margin, spacing) }
        if (layout.count === 0) continue
        if (known.spacing !== undefined || spacing === 0 || hasGutters(axis, layout)) layouts.push(layout)
      }
    }
  }
  return layouts
}

export function layoutsOf(grid: Grid, image: Size): Record<'x' | 'y', AxisLayout> {
  const { width, height, margin, spacing } = grid
  const { columns, rows } = frameShape(grid, image)
  return {
    x: { cell: width, margin: margin.x, spacing: spacing.x, count: columns },
    y: { cell: height, margin: margin.y, spacing: spacing.y, count: rows },
  }
}

export function cellStart({ cell, margin, spacing }: AxisLayout, index: number): number {
  return margin + index * (cell + spacing)
}

/** Whether the cells alone cover the image, with no gaps and nothing to spare. */
export function fillsExactly(image: Size, x: AxisLayout, y: AxisLayout): boolean {
  return x.count * x.cell === image.width && y.count * y.cell === image.height
}

/** Whether the cells alone cover the axis, to within the few pixels that resizing or cropping leaves. */
export function nearlyFills(length: number, { cell, margin, spacing, count }: AxisLayout): boolean {
  // With a pixel for every cell, another size fits better.
  const slack = Math.min(MAX_NEAR_MISS, slackOf(cell), count - 1)
  return margin + spacing === 0 && Math.abs(length - count * cell) <= slack
}

/** Whether the last cell reaches past the image's edge. */
export function overhangs(length: number, layout: AxisLayout): boolean {
  return cellStart(layout, layout.count) - layout.spacing > length
}

/** The column or row that a line is in. A gutter belongs to the cell before it. */
export function cellAt({ cell, margin, spacing }: AxisLayout, line: number): number {
  return Math.floor((line - margin) / (cell + spacing))
}

/** A number for the cell that holds the rectangle's middle. */
export function cellHolding(rect: Rect, x: AxisLayout, y: AxisLayout): number {
  return cellAt(y, rect.y + rect.height / 2) * (x.count + 1) + cellAt(x, rect.x + rect.width / 2)
}

export function isCustomary(margin: number, spacing: number): boolean {
  return margin === 0 || margin === spacing || 2 * margin === spacing
}

/** Whether each of these lines is empty, or an extruded copy of the cell beside it. */
function isGutter(axis: SheetAxis, from: number, to: number): boolean {
  if (axis.inkIn(from, to) === 0) return true
  // In enlarged or flat art, most lines are copies anyway.
  if (axis.repeatChance > 0.45) return false
  // Between two cells, both have a copy.
  if (from > 0 && to < axis.length && to - from < 2) return false
  let first = from
  let last = to
  while (from > 0 && first < last && axis.changeAt(first) === 0) first++
  while (to < axis.length && first < last && axis.changeAt(last) === 0) last--
  return axis.inkIn(first, last) === 0
}

/** Whether every gutter is empty, or begins and ends with a copy of the cell beside it. */
export function hasIdleGutters(axis: SheetAxis, layout: AxisLayout): boolean {
  return range(1, Math.max(1, layout.count)).every((index) => {
    const to = cellStart(layout, index)
    const from = to - layout.spacing
    return axis.inkIn(from, to) === 0 || (layout.spacing > 1 && axis.changeAt(from) + axis.changeAt(to) === 0)
  })
}

/** The share of the ink that lies in no cell. */
export function lostInk(axis: SheetAxis, layout: AxisLayout): number {
  let lost = 0
  for (let index = 0; index <= layout.count; index++) {
    const from = index > 0 ? cellStart(layout, index) - layout.spacing : 0
    const to = index < layout.count ? cellStart(layout, index) : axis.length
    if (!isGutter(axis, from, to)) lost += axis.inkIn(from, to)
  }
  return lost && lost / axis.inkIn(0, axis.length)
}

/** The share of the ink that lies past the last cell. */
export function inkBeyond(axis: SheetAxis, layout: AxisLayout): number {
  const beyond = axis.inkIn(cellStart(layout, layout.count) - layout.spacing, axis.length)
  return beyond && beyond / axis.inkIn(0, axis.length)
}

/** A wide gutter may hold the edge of a tile that was drawn a pixel too large. */
function hasGutters(axis: SheetAxis, layout: AxisLayout): boolean {
  for (let index = 1; index < layout.count; index++) {
    const to = cellStart(layout, index)
    const from = to - layout.spacing
    if (!isGutter(axis, from, to) && !(layout.spacing > 3 && axis.inkIn(from + 1, to - 1) === 0)) return false
  }
  return layout.count > 1
}

function cellSizes(length: number, margin: number, spacing: number): number[] {
  const largestLoose = isCustomary(margin, spacing) ? Math.min(MAX_LOOSE_CELL, length - margin) : 0
  const sizes: number[] = []
  const addExact = (cell: number): void => {
    const isLoose = cell >= MIN_LOOSE_CELL && cell <= largestLoose
    if (!isLoose && cell >= Math.min(MIN_CELL, length) && !sizes.includes(cell)) sizes.push(cell)
  }
  for (const span of [length - 2 * margin + spacing, length - margin]) {
    for (let divisor = 1; divisor * divisor <= span; divisor++) {
      if (span % divisor !== 0) continue
      addExact(divisor - spacing)
      addExact(span / divisor - spacing)
    }
  }
  for (let cell = MIN_LOOSE_CELL; cell <= largestLoose; cell++) sizes.push(cell)
  return sizes
}

function narrowestGap(axis: SheetAxis): number {
  let narrowest = Infinity
  for (let line = axis.start, gap = 0; line < axis.end; line++) {
    const isEmpty = axis.inkIn(line, line + 1) === 0
    if (!isEmpty && gap > 0) narrowest = Math.min(narrowest, gap)
    gap = isEmpty ? gap + 1 : 0
  }
  return Number.isFinite(narrowest) ? narrowest : 0
}
