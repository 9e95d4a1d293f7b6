import { range, sumBy, union, uniqBy } from 'es-toolkit'
import type { Size } from '../../base/geometry'
import { framesAlong, frameShape, type Grid } from '../grid'
import { mean, type SheetAxis } from './axis'
import { cellStart, hasIdleGutters, layoutsOf, nearlyFills, type AxisLayout } from './layouts'
import { distinctGrids, rankGrids } from './rankGrids'
import { commonnessOf, evidenceFor, flushnessOf, layoutPrior } from './scores'
import { MAX_CELLS, type ImportOptions } from './slicing'
import type { MeasuredSheet } from './measureSheet'

export interface Candidate {
  grid: Grid
  /** How far its score in the search was behind the best. Infinite for a grid that the search did not offer. */
  behind: number
  /** Whether the search found it likelier than no grid. */
  isLikely: boolean
}

const SEARCHED = 8
const PLAIN_PER_AXIS = 5
const MIN_SIDE = 4
const MAX_ROUNDED_CELLS = 12
const MIN_ROUNDED_SIDE = 20
/** As a share of the change beside it. */
const MAX_RIM_CHANGE = 0.25
/** In the gutters, as a share of the ink beside them. */
const MAX_STRAY_INK = 0.1
const USUAL_TILES = [8, 16, 24, 32, 48, 64, 128]
const USUAL_GAPS = [
  [0, 1],
  [0, 2],
  [0, 4],
  [1, 1],
  [1, 2],
  [2, 2],
  [2, 4],
  [4, 4],
] as const

/** The few dozen grids that are worth a close look: the search's best, and the ones that people usually make. */
export function candidateGrids(sheet: MeasuredSheet, known: ImportOptions, hint: Size | null): Candidate[] {
  const { ink, axes, islands } = sheet
  const ranked = distinctGrids(rankGrids(axes, islands, known, hint), ink).slice(0, SEARCHED)
  const searched = ranked.map(({ grid, score, isLikely }) => ({
    grid,
    isLikely,
    behind: (ranked[0]?.score ?? 0) - score,
  }))
  const hasGivenGaps = Boolean(known.margin ?? known.spacing)
  const usual = hasGivenGaps ? [] : usualGrids(sheet, hint).map((grid) => ({ grid, isLikely: false, behind: Infinity }))
  const all = [...searched, ...usual].flatMap((candidate) => {
    if (hasGivenGaps || candidate.grid.width === hint?.width) return candidate
    return withGutters(candidate.grid, sheet).map((grid) => ({ ...candidate, grid }))
  })
  return uniqBy(all, ({ grid }) => JSON.stringify(grid)).filter(({ grid }) => {
    const { columns, rows } = frameShape(grid, ink)
    return columns * rows > (hasGivenGaps ? 0 : 1) && columns * rows <= MAX_CELLS
  })
}

function usualGrids({ ink: { width, height }, axes }: MeasuredSheet, hint: Size | null): Grid[] {
  const squares = divisorsOf(width).filter((side) => height % side === 0)
  const heights = plainCells(axes.y)
  const fills = (side: number, margin: number, spacing: number): boolean =>
    [width, height].every((length) => [margin, spacing].includes((length - margin + spacing) % (side + spacing)))
  const spaced = USUAL_GAPS.flatMap(([margin, spacing]) => {
    const sideOfStrip = Math.min(width, height) - 2 * margin
    return [...USUAL_TILES, sideOfStrip]
      .filter((side) => side >= MIN_SIDE && fills(side, margin, spacing))
      .map((side) => evenGrid(side, side, margin, spacing))
  })
  return [
    ...[...squares, ...USUAL_TILES].map((side) => evenGrid(side, side)),
    ...plainCells(axes.x).flatMap((cell) => heights.map((other) => evenGrid(cell, other))),
    ...spaced.filter((grid) => {
      const { x, y } = layoutsOf(grid, { width, height })
      return hasIdleGutters(axes.x, x) || hasIdleGutters(axes.y, y)
    }),
    ...(hint ? [evenGrid(hint.width, hint.height)] : []),
  ]
}

/** The likeliest sizes of sprites that fill the axis with no gaps, and the whole of it. */
function plainCells(axis: SheetAxis): number[] {
  const layoutOf = (cell: number): AxisLayout => ({
    cell,
    margin: 0,
    spacing: 0,
    count: framesAlong(axis.length, cell, 0, 0),
  })
  // A sheet that was resized or cropped is a few pixels off, and games round its cells down.
  const rounded = range(2, MAX_ROUNDED_CELLS + 1)
    .map((count) => Math.floor(axis.length / count))
    .filter((cell) => cell >= MIN_ROUNDED_SIDE)
  const near = range(MIN_SIDE, Math.max(MIN_SIDE, axis.length + 1)).filter((cell) =>
    nearlyFills(axis.length, layoutOf(cell)),
  )
  const scored = union(near, rounded).map((cell) => {
    const layout = layoutOf(cell)
    return { cell, score: evidenceFor('sprites', axis, layout) + layoutPrior('sprites', axis.length, layout) }
  })
  const best = scored.sort((a, b) => b.score - a.score).slice(0, PLAIN_PER_AXIS)
  return [...best.map(({ cell }) => cell), axis.length]
}

function divisorsOf(length: number): number[] {
  return range(MIN_SIDE, Math.max(MIN_SIDE, length + 1)).filter((side) => length % side === 0)
}

function evenGrid(width: number, height: number, margin = 0, spacing = 0): Grid {
  return { width, height, margin: { x: margin, y: margin }, spacing: { x: spacing, y: spacing } }
}

/** What a gapless grid becomes where its cells' rims are gutters, or both readings where they may be. */
function withGutters(grid: Grid, { ink, axes }: MeasuredSheet): Grid[] {
  const { x, y } = layoutsOf(grid, ink)
  if (x.spacing + y.spacing > 0 || x.margin !== y.margin) return [grid]
  if (x.margin > 0) {
    // The search puts the boundary in the middle of a gutter that an object crosses.
    const isMidway = endsInGutters(axes.x, x, 1, 1) && endsInGutters(axes.y, y, 1, 1)
    return [isMidway ? evenGrid(grid.width - 2, grid.height - 2, x.margin + 1, 2) : grid]
  }
  const spacing = [1, 2].find((width) => endsInGutters(axes.x, x, width) && endsInGutters(axes.y, y, width))
  if (spacing) return [evenGrid(grid.width - spacing, grid.height - spacing, 0, spacing)]
  if (!isPadded(axes.x, x) || !isPadded(axes.y, y)) return [grid]
  const padded = evenGrid(grid.width - 2, grid.height - 2, 1, 2)
  const isPlain = isExtruded(axes.x, x) || flushnessOf(axes.x, layoutsOf(padded, ink).x) > 0.5
  return isPlain ? [padded] : [padded, grid]
}

/**
 * Whether cells of an unusual size end in gutters that the art runs up to, and that only a stray object crosses.
 * A gutter is so many lines `before` each boundary, and so many `after` it.
 */
function endsInGutters(axis: SheetAxis, layout: AxisLayout, before: number, after = 0): boolean {
  if (commonnessOf(layout.cell) === 1 || layout.cell - before - after < MIN_SIDE) return false
  const starts = range(1, Math.max(1, layout.count)).map((index) => cellStart(layout, index))
  const inkAt = (offset: number): number => mean(starts.map((start) => axis.inkIn(start + offset, start + offset + 1)))
  const beside = Math.min(inkAt(-before - 1), inkAt(after))
  return beside > axis.usualInk / 2 && Math.max(inkAt(-before), inkAt(after - 1)) < MAX_STRAY_INK * beside
}

/** 34 px cells look the same as the far more common 32 px ones, with a pixel all round that is empty or extruded. */
function isPadded(axis: SheetAxis, layout: AxisLayout): boolean {
  return (
    commonnessOf(layout.cell - 2) === 1 &&
    (isExtruded(axis, layout) || (commonnessOf(layout.cell) === 0 && hasEmptyRims(axis, layout)))
  )
}

function hasEmptyRims(axis: SheetAxis, layout: AxisLayout): boolean {
  return range(layout.count).every((index) => {
    const [start, end] = [cellStart(layout, index), cellStart(layout, index + 1)]
    return axis.inkIn(start, start + 1) + axis.inkIn(end - 1, end) === 0
  })
}

/** Some tools leave the corners out, and a tile may have been retouched since, so the copies need not be exact. */
function isExtruded(axis: SheetAxis, layout: AxisLayout): boolean {
  const changeAt = (depth: number): number =>
    sumBy(
      range(layout.count),
      (index) => axis.changeAt(cellStart(layout, index) + depth) + axis.changeAt(cellStart(layout, index + 1) - depth),
    )
  return (
    axis.scale === 1 &&
    changeAt(1) < MAX_RIM_CHANGE * changeAt(0) &&
    changeAt(1) <= MAX_RIM_CHANGE * (changeAt(2) + changeAt(3))
  )
}
