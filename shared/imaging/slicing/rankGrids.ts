import type { ImportOptions } from '../../formats/importer'
import { clamp, type Size } from '../../geometry'
import type { Grid } from '../grid'
import { Axis } from './axis'
import { crowding } from './crowding'
import { evidenceFor, flushness, type Content } from './evidence'
import type { Ink } from './ink'
import type { Island } from './islands'
import { possibleLayouts, type KnownLayout, type Layout } from './layouts'
import { layoutPrior, pairPrior } from './priors'
import { profilesOf, type Profile } from './profile'

export interface RankedGrid {
  grid: Grid
  /** The natural logarithm of its odds against there being no grid. */
  score: number
}

interface Reading extends Layout {
  evidence: number
  prior: number
  flushness: number
}

interface Pair {
  content: Content
  x: Reading
  y: Reading
  score: number
}

const READINGS_PER_AXIS = 60
const FINALISTS = 60

/** For a grid whose cells the art fills to all four gutters. */
const FLUSH = 12
/** For each boundary, when every cell holds a second sprite. */
const CROWDED = -2.5
const NAMED_CELL = 10
const NAMED_COUNTS = 5

/** The likeliest grids that agree with what is known, best first. `hint` is the size in the file's name. */
export function rankGrids(ink: Ink, islands: Island[], known: ImportOptions, hint: Size | null): RankedGrid[] {
  const profiles = profilesOf(ink)
  const rulesIn = ({ ruled }: Profile): number => ruled.reduce((sum, flag) => sum + flag, 0)
  const knownX = { cell: known.cell?.width, margin: known.margin?.x, spacing: known.spacing?.x }
  const knownY = { cell: known.cell?.height, margin: known.margin?.y, spacing: known.spacing?.y }
  const columns = readAxis(new Axis(profiles.x, rulesIn(profiles.y)), knownX, hint?.width)
  const rows = readAxis(new Axis(profiles.y, rulesIn(profiles.x)), knownY, hint?.height)
  const pairs = (['sprites', 'tiles'] as const).flatMap((content) =>
    columns[content].flatMap((x) =>
      rows[content].map((y) => ({ content, x, y, score: pairScore(content, x, y, hint) })),
    ),
  )
  return pairs
    .sort(byScore)
    .slice(0, FINALISTS)
    .map((pair) => ({ grid: gridOf(pair, known), score: pair.score + crowdingScore(pair, islands) }))
    .sort(byScore)
}

function readAxis(axis: Axis, known: KnownLayout, hint: number | undefined): Record<Content, Reading[]> {
  const layouts = possibleLayouts(axis, known)
  const bestFor = (content: Content): Reading[] =>
    layouts
      .map((layout) => {
        const [evidence, prior] = [evidenceFor(content, axis, layout), layoutPrior(content, axis.length, layout)]
        const reading = { ...layout, evidence, prior, flushness: flushness(axis, layout) }
        const isPlain = layout.margin + layout.spacing === 0 && axis.length % layout.cell === 0
        return { reading, score: evidence + prior + flushScore(reading) / 2, isSeeded: isPlain || layout.cell === hint }
      })
      .filter(({ score }) => Number.isFinite(score))
      .sort(byScore)
      .filter(({ isSeeded }, rank) => isSeeded || rank < READINGS_PER_AXIS)
      .map(({ reading }) => reading)
  return { sprites: bestFor('sprites'), tiles: bestFor('tiles') }
}

function pairScore(content: Content, x: Reading, y: Reading, hint: Size | null): number {
  const prior = x.prior + y.prior + pairPrior(content, x, y)
  const evidence = x.evidence + y.evidence + (x.spacing + y.spacing > 0 ? Math.min(flushScore(x), flushScore(y)) : 0)
  if (!hint || x.count * y.count === 1) return prior + evidence
  // Seamless tiles show no evidence, so the lack of it must not outweigh the artist's word.
  if (x.cell === hint.width && y.cell === hint.height) return prior + Math.max(evidence, -2) + NAMED_CELL
  return prior + evidence + (x.count === hint.width && y.count === hint.height ? NAMED_COUNTS : 0)
}

function flushScore({ margin, spacing, count, flushness }: Reading): number {
  const hasGaps = margin + spacing > 0 || count === 1
  return hasGaps ? FLUSH * clamp((flushness - 0.25) / 0.35, 0, 1) : 0
}

function crowdingScore({ content, x, y }: Pair, islands: Island[]): number {
  return content === 'sprites' ? CROWDED * crowding(islands, x, y) * (x.count + y.count - 1) : 0
}

function gridOf({ x, y }: Pair, known: ImportOptions): Grid {
  // A strip's spacing shows along one axis only.
  const spacing = known.spacing ?? { x: (x.count > 1 ? x : y).spacing, y: (y.count > 1 ? y : x).spacing }
  return { width: x.cell, height: y.cell, margin: { x: x.margin, y: y.margin }, spacing }
}

function byScore(a: { score: number }, b: { score: number }): number {
  return b.score - a.score
}
