// Scores here are natural logarithms of odds: how much likelier the pixels are if the layout is real than by chance.

import { clamp } from 'es-toolkit'
import type { SheetAxis } from './axis'
import { cellStart, isCustomary, lostInk, nearlyFills, type AxisLayout } from './layouts'

/** What the cells hold. Sprites keep clear of each other; tiles run up to each other and meet in seams. */
export type CellContent = 'sprites' | 'tiles'

/** The score of a boundary that runs through a sprite. */
const CUTS_SPRITE = -4
/** A whole column or row of empty cells. */
const EMPTY_BAND = -1.5
/** For each repetition, when neighbouring cells are exactly alike. */
const PERIODICITY = 3
/** In the artist's pixels. Seams or gaps that are closer together are a texture, not a grid. */
const MIN_DRAWN_CELL = 8

export function evidenceFor(content: CellContent, axis: SheetAxis, layout: AxisLayout): number {
  // With gutters there are no seams to find, and tiles are judged as sprites are.
  if (content === 'tiles' && (layout.spacing > 0 || layout.cell < MIN_DRAWN_CELL * axis.scale)) return -Infinity
  const lost = lostInk(axis, layout)
  if (content === 'sprites') return spriteEvidence(axis, layout) + (lost > 0 ? CUTS_SPRITE - 200 * lost : 0)
  return tileEvidence(axis, layout) + (lost > 0 ? -1 - 50 * lost : 0)
}

/** From 0 to 1: how fully the art touches its cells' sides, as tiles do beside a gutter. The emptier side counts. */
export function flushnessOf(axis: SheetAxis, layout: AxisLayout): number {
  if (layout.spacing === 0 && layout.count > 1) return 0
  let before = 0
  let after = 0
  let ink = 0
  for (let index = 0; index < layout.count; index++) {
    const start = cellStart(layout, index)
    const end = start + layout.cell
    // An extruded side shows no change, and is flush if the copies stop there.
    const sideAt = (edge: number, inward: number): number =>
      axis.changeAt(edge) || (axis.changeAt(edge + inward) > 0 ? axis.inkIn(edge, edge + 1) : 0)
    before += sideAt(start, 1)
    after += sideAt(end, -1)
    ink += axis.inkIn(start, end) / layout.cell
  }
  return ink > 0 ? clamp((Math.min(before, after) / ink - 0.35) / 0.3, 0, 1) : 0
}

function spriteEvidence(axis: SheetAxis, layout: AxisLayout): number {
  let score = 0
  let filled = 0
  let empty = 0
  for (let index = 0; index < layout.count; index++) {
    const start = cellStart(layout, index)
    if (axis.inkIn(start, start + layout.cell) === 0) empty++
    else if (filled++ > 0) score += boundaryEvidence(axis, layout, start)
    // Spare room at the far end is common, however much of it there is.
    if (start >= axis.end) break
  }
  const periodicity = filled > 1 ? axis.periodicity(layout.cell + layout.spacing) : 0
  return score + empty * EMPTY_BAND + (filled - 1) * PERIODICITY * (periodicity - 0.1)
}

/** For the boundary before the cell that starts at `start`. */
function boundaryEvidence(axis: SheetAxis, { cell, spacing }: AxisLayout, start: number): number {
  let edge = start
  for (let at = start - spacing; at < start; at++) if (axis.cutAt(at) < axis.cutAt(edge)) edge = at
  const cut = axis.cutAt(edge)
  const surprise = Math.min(3, -Math.log(axis.cutChance(edge)))
  if (cut === 0) return surprise
  // An extruded gutter: each copied line is more evidence.
  if (spacing > 0) return Math.min(3.5, -2 * Math.log(axis.repeatChance)) + Math.log(spacing) / 2

  if (cell < MIN_DRAWN_CELL * axis.scale) return CUTS_SPRITE
  const depth = Math.min(1, cut / axis.usualCut)
  // Figures that repeat exactly are frames, however much they touch.
  if (isNeck(axis, edge, cell)) return surprise - 1 + CUTS_SPRITE * depth * Math.min(1, 1 - axis.periodicity(cell))
  // Among many rows, one stray pixel is no reason to give up the boundary.
  return Math.max(CUTS_SPRITE * (0.75 + depth), surprise - 1 - 60 * depth)
}

/** Whether the edge is a local minimum of thickness, which is where touching sprites meet. */
function isNeck(axis: SheetAxis, edge: number, cell: number): boolean {
  const isLeast = (valueAt: (edge: number) => number): boolean => {
    for (let step = 1; step <= clamp(cell / 6, 2, 8); step++) {
      if (valueAt(edge) > 1.25 * Math.min(valueAt(edge - step), valueAt(edge + step))) return false
    }
    return true
  }
  const thickness = (at: number): number => Math.min(axis.inkIn(at - 1, at), axis.inkIn(at, at + 1))
  const isThin = thickness(edge) < 0.9 * axis.usualInk
  // Frames with their own backdrop have no thin place, and can be found only by their repetition.
  if (!isThin) return isLeast((at) => axis.cutAt(at)) && axis.periodicity(cell) > 0.6
  return isLeast((at) => axis.cutAt(at)) || isLeast(thickness)
}

function tileEvidence(axis: SheetAxis, layout: AxisLayout): number {
  let score = 0
  for (let index = 1; index < layout.count; index++) {
    const edge = cellStart(layout, index)
    if (edge >= axis.end) break
    const chance = axis.seamChance(edge)
    const among = (share: number): number => Math.exp(-chance / share) / share
    // Some seams are the plainest edges of the sheet, some merely stand out, and some tiles join without one.
    score += Math.log(0.4 * among(Math.max(axis.scale / layout.cell, 0.02)) + 0.2 * among(0.25) + 0.4)
  }
  return score
}

// The priors: how usual a grid is before any pixel is seen, against a sheet with no grid.

const COMMON_SIZES = new Set([8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 512])

/** From 0 to 1: how common this cell size is. */
export function commonnessOf(cell: number): number {
  return COMMON_SIZES.has(cell) ? 1 : cell % 8 === 0 || cell % 10 === 0 ? 0.4 : 0
}

export function layoutPrior(content: CellContent, length: number, layout: AxisLayout): number {
  const isDivided = layout.count > 1
  return sizePrior(content, layout.cell) + fitPrior(length, layout) + gapPrior(layout) - Number(isDivided)
}

export function pairPrior(content: CellContent, x: AxisLayout, y: AxisLayout): number {
  const stretch = Math.abs(Math.log(x.cell / y.cell))
  const shape = content === 'tiles' ? (stretch === 0 ? 0 : -5 - 2 * stretch) : stretch === 0 ? 1.5 : -1.5 * stretch
  const margins = x.margin === y.margin ? 0 : -4
  if (x.count > 1 && y.count > 1) return shape + margins + (x.spacing === y.spacing ? 0 : -4)
  // A strip has spacing along one axis only. That must not halve the penalty for having spacing.
  return shape + margins - Math.abs(gapPrior(x) - gapPrior(y))
}

function sizePrior(content: CellContent, cell: number): number {
  const commonness = commonnessOf(cell)
  const smallness = cell < 8 ? 3 : cell < 12 ? 1 : 0
  return (content === 'tiles' ? 2 * commonness - (cell > 128 ? 3 : 2) : commonness) - smallness
}

/** Tools end a sheet with the margin that it began with, or with one more gutter, or pad it to a power of two. */
export function fitPrior(length: number, layout: AxisLayout): number {
  const spare = length - cellStart(layout, layout.count) + layout.spacing
  if (spare === layout.margin) return 0
  if (spare === layout.spacing) return -1
  if (nearlyFills(length, layout)) return -2
  return Number.isInteger(Math.log2(length)) ? -3 : -6
}

function gapPrior({ margin, spacing, count }: AxisLayout): number {
  if (margin + spacing === 0) return 0
  const width = Math.log(Math.max(margin, spacing))
  return count === 1 || isCustomary(margin, spacing) ? -1.25 - 0.75 * width : -2.5 - 1.25 * width
}
