// Scores here are natural logarithms of odds: how much likelier the pixels are if the layout is real than by chance.

import { clamp } from 'es-toolkit'
import type { Axis } from './axis'
import { cellStart, lostInk, type Layout } from './layouts'

/** What the cells hold. Sprites keep clear of each other; tiles run up to each other and meet in seams. */
export type Content = 'sprites' | 'tiles'

/** A boundary that runs through a sprite. */
const SEVERED = -4
/** A whole column or row of empty cells. */
const EMPTY_BAND = -1.5
/** For each repetition, when neighbouring cells are exactly alike. */
const RHYTHM = 3
/** In the artist's pixels. Seams or necks any closer together are a texture. */
const MIN_DRAWN_CELL = 8

export function evidenceFor(content: Content, axis: Axis, layout: Layout): number {
  // With gutters there are no seams to find, and tiles are judged as sprites are.
  if (content === 'tiles' && (layout.spacing > 0 || layout.cell < MIN_DRAWN_CELL * axis.scale)) return -Infinity
  const lost = lostInk(axis, layout)
  if (content === 'sprites') return spriteEvidence(axis, layout) + (lost > 0 ? SEVERED - 200 * lost : 0)
  return tileEvidence(axis, layout) + (lost > 0 ? -1 - 50 * lost : 0)
}

/** From 0 to 1: how squarely the art runs up to its cells' weaker side, as tiles do against a gutter. */
export function flushnessOf(axis: Axis, layout: Layout): number {
  if (layout.spacing === 0 && layout.count > 1) return 0
  let before = 0
  let after = 0
  let ink = 0
  for (let index = 0; index < layout.count; index++) {
    const start = cellStart(layout, index)
    const end = start + layout.cell
    const inkPerLine = axis.inkIn(start, end) / layout.cell
    // An extruded side shows no change, and is flush if the copies stop there.
    const sideAt = (edge: number, inward: number): number =>
      axis.changeAt(edge) || (axis.changeAt(edge + inward) > 0 ? axis.inkIn(edge, edge + 1) : 0)
    before += sideAt(start, 1)
    after += sideAt(end, -1)
    ink += inkPerLine
  }
  return ink > 0 ? clamp((Math.min(before, after) / ink - 0.35) / 0.3, 0, 1) : 0
}

function spriteEvidence(axis: Axis, layout: Layout): number {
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
  const rhythm = filled > 1 ? axis.rhythm(layout.cell + layout.spacing) : 0
  return score + empty * EMPTY_BAND + (filled - 1) * RHYTHM * (rhythm - 0.1)
}

/** For the boundary before the cell that starts at `start`. */
function boundaryEvidence(axis: Axis, { cell, spacing }: Layout, start: number): number {
  let edge = start
  for (let at = start - spacing; at < start; at++) if (axis.cutAt(at) < axis.cutAt(edge)) edge = at
  const cut = axis.cutAt(edge)
  const surprise = Math.min(3, -Math.log(axis.cutChance(edge)))
  if (cut === 0) return surprise
  // Extruded: each copied line is one more coincidence.
  if (spacing > 0) return Math.min(3.5, -2 * Math.log(axis.repeatChance)) + Math.log(spacing) / 2

  if (cell < MIN_DRAWN_CELL * axis.scale) return SEVERED
  const depth = Math.min(1, cut / axis.usualCut)
  // However broadly they touch, figures that repeat exactly are frames.
  if (isNeck(axis, edge, cell)) return surprise - 1 + SEVERED * depth * Math.min(1, 1 - axis.rhythm(cell))
  // Among many rows, one stray pixel is no reason to give up the boundary.
  return Math.max(SEVERED * (0.75 + depth), surprise - 1 - 60 * depth)
}

/** Sprites that touch meet where they are thinnest. A boundary that merely shaves one has a better edge close by. */
function isNeck(axis: Axis, edge: number, cell: number): boolean {
  const isLeast = (valueAt: (edge: number) => number): boolean => {
    for (let step = 1; step <= clamp(cell / 6, 2, 8); step++) {
      if (valueAt(edge) > 1.25 * Math.min(valueAt(edge - step), valueAt(edge + step))) return false
    }
    return true
  }
  const thickness = (at: number): number => Math.min(axis.inkIn(at - 1, at), axis.inkIn(at, at + 1))
  const isThin = thickness(edge) < 0.9 * axis.usualInk
  // Frames with a backdrop of their own never thin, and show only by repeating.
  if (!isThin) return axis.rhythm(cell) > 0.6 && isLeast((at) => axis.cutAt(at))
  return isLeast((at) => axis.cutAt(at)) || isLeast(thickness)
}

function tileEvidence(axis: Axis, layout: Layout): number {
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
