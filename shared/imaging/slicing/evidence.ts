// Scores here are natural logarithms of odds: how much likelier the pixels are if the layout is real than by chance.
import { clamp } from '../../geometry'
import type { Axis } from './axis'
import { cellStart, isGutter, lostInk, type Layout } from './layouts'

/** What the cells hold. Sprites keep clear of each other; tiles run up to each other and meet in seams. */
export type Content = 'sprites' | 'tiles'

/** A boundary that runs through a sprite. */
const SEVERED = -4
/** A whole column or row of empty cells. */
const EMPTY_BAND = -1.5
/** For each repetition, when neighbouring cells are exactly alike. */
const RHYTHM = 3
/** Seams any closer together are a texture. */
const MIN_TILE = 8

export function evidenceFor(content: Content, axis: Axis, layout: Layout): number {
  const lost = lostInk(axis, layout)
  if (content === 'sprites') return spriteEvidence(axis, layout) + (lost > 0 ? SEVERED - 200 * lost : 0)
  return tileEvidence(axis, layout) + (lost > 0 ? -1 - 50 * lost : 0)
}

/** From 0 to 1: how squarely the art runs up to its cells' weaker side, as tiles do against a gutter. */
export function flushnessOf(axis: Axis, layout: Layout): number {
  if (layout.spacing === 0 && layout.count > 1) return 0
  let [before, after, ink] = [0, 0, 0]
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
  return ink > 0 ? clamp((Math.min(before, after) / ink - 0.25) / 0.35, 0, 1) : 0
}

function spriteEvidence(axis: Axis, layout: Layout): number {
  let [score, filled, empty] = [0, 0, 0]
  for (let index = 0; index < layout.count; index++) {
    const start = cellStart(layout, index)
    if (start >= axis.end) {
      // Spare room at the far end is common, however much of it there is.
      empty++
      break
    }
    if (axis.inkIn(start, start + layout.cell) === 0) empty++
    else if (filled++ > 0) score += boundaryEvidence(axis, layout, start)
  }
  const rhythm = filled > 1 ? axis.rhythm(layout.cell + layout.spacing) : 0
  return score + empty * EMPTY_BAND + (filled - 1) * RHYTHM * (rhythm - 0.1)
}

function boundaryEvidence(axis: Axis, layout: Layout, edge: number): number {
  const { cell, spacing } = layout
  const cut = axis.cutAt(edge)
  const surprise = Math.min(3, -Math.log(axis.cutChance(edge)))
  if (cut === 0) return surprise
  if (spacing > 0 && !isGutter(axis, edge - spacing, edge))
    return boundaryEvidence(axis, { ...layout, spacing: 0 }, edge - (spacing >> 1))
  if (spacing > 0) {
    // Extruded: each copied line is one more coincidence.
    return Math.min(3.5, -2 * Math.log(axis.repeatChance)) + Math.log(spacing) / 2
  }

  // Sprites that touch meet at a neck. A boundary that merely shaves one has a better edge close by.
  let narrowest = cut
  for (let step = 1; step <= Math.min(8, Math.max(2, cell / 6)); step++) {
    narrowest = Math.min(narrowest, axis.cutAt(edge - step), axis.cutAt(edge + step))
  }
  const depth = Math.min(1, cut / axis.usualCut)
  if (cut <= 1.25 * narrowest) return surprise - 1 + SEVERED * depth
  // Among many rows, one stray pixel is no reason to give up the boundary.
  return Math.max(SEVERED * (0.75 + depth), surprise - 1 - 60 * depth)
}

function tileEvidence(axis: Axis, layout: Layout): number {
  // With gutters there are no seams to find, and tiles are judged as sprites are.
  if (layout.spacing > 0 || layout.cell < MIN_TILE * axis.scale) return -Infinity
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
