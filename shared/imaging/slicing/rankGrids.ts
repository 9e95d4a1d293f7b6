// The quick search among thousands of grids. Its scores are set by hand, and only pick the few that get a close look.

import { uniqBy } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import type { Size } from '../../base/geometry'
import { frameShape, type Grid } from '../grid'
import { mean, type Axes, type SheetAxis } from './axis'
import type { Island } from './ink'
import { cellHolding, possibleLayouts, type AxisLayout, type KnownLayout } from './layouts'
import { evidenceFor, flushnessOf, layoutPrior, pairPrior, type CellContent } from './scores'
import type { ImportOptions } from './slicing'

export interface RankedGrid {
  grid: Grid
  /** The natural logarithm of its odds. */
  score: number
  /** Whether it is likelier than there being no grid. */
  isLikely: boolean
}

interface ScoredLayout extends AxisLayout {
  evidence: number
  prior: number
  flushness: number
  /** Whether its cells alone fill the image. */
  isPlain: boolean
  /** How many cell boundaries have ink on both sides. */
  boundaries: number
  /** The score from this axis alone. */
  score: number
}

interface Pair {
  content: CellContent
  x: ScoredLayout
  y: ScoredLayout
  score: number
}

type Scored = { score: number }

const LAYOUTS_PER_AXIS = 30
const FINALISTS = 40

/** Times the logarithm of the number of cells, when the art fills them up to all four gutters. */
const FLUSH = 4.5
/** For each boundary, when every cell holds a second sprite. */
const CROWDED = -2.5
const NAMED_CELL = 10
const NAMED_COUNTS = 5
/** For each boundary. With margins, gutters and spare room to choose from, some grid fits any tidy row of sprites. */
const FITS_BY_CHANCE = 1.5
/** The penalty for cutting up a sheet's only island. */
const LONE_SPRITE = 2

/** The likeliest grids that agree with what is known, best first. `hint` is the size in the file's name. */
export function rankGrids(axes: Axes, islands: Island[], known: ImportOptions, hint: Size | null): RankedGrid[] {
  const knownX = { cell: known.cell?.width, margin: known.margin?.x, spacing: known.spacing?.x }
  const knownY = { cell: known.cell?.height, margin: known.margin?.y, spacing: known.spacing?.y }
  const columns = scoreAxis(axes.x, knownX, hint?.width)
  const rows = scoreAxis(axes.y, knownY, hint?.height)
  const pairs = (['sprites', 'tiles'] as const).flatMap((content) =>
    columns[content].flatMap((x) =>
      rows[content].map((y) => ({ content, x, y, score: pairScore(content, x, y, hint) })),
    ),
  )
  return best(pairs, FINALISTS)
    .map((pair) => {
      const score = pair.score + crowdingScore(pair, islands)
      return { grid: gridOf(pair, known), score, isLikely: score > gridlessScore(pair, islands) }
    })
    .sort(byScore)
}

/** Only the best grid of each shape, since the rest differ from it by a pixel or two. */
export function distinctGrids(ranked: RankedGrid[], image: Size): RankedGrid[] {
  return uniqBy(ranked, ({ grid }) => JSON.stringify(frameShape(grid, image)))
}

/** The layouts worth pairing: the best, and those that the other axis or the file's name may yet support. */
function scoreAxis(axis: SheetAxis, known: KnownLayout, hint: number | undefined): Record<CellContent, ScoredLayout[]> {
  const layouts = possibleLayouts(axis, known)
  const bestFor = (content: CellContent): ScoredLayout[] => {
    const scored = layouts.map((layout) => scoreLayout(content, axis, layout)).filter((each) => each !== null)
    return best(scored, LAYOUTS_PER_AXIS, ({ isPlain, cell }) => isPlain || cell === hint)
  }
  return { sprites: bestFor('sprites'), tiles: bestFor('tiles') }
}

function scoreLayout(content: CellContent, axis: SheetAxis, layout: AxisLayout): ScoredLayout | null {
  const { cell, margin, spacing, count } = layout
  const evidence = evidenceFor(content, axis, layout)
  if (!Number.isFinite(evidence)) return null
  const prior = layoutPrior(content, axis.length, layout)
  const flushness = flushnessOf(axis, layout)
  const isPlain = cell * count === axis.length
  const boundaries = Math.max(0, Math.ceil((axis.end - margin) / (cell + spacing)) - 1)
  const score = evidence + prior + FLUSH * flushness * Math.log(count)
  return { cell, margin, spacing, count, evidence, prior, flushness, isPlain, boundaries, score }
}

function pairScore(content: CellContent, x: ScoredLayout, y: ScoredLayout, hint: Size | null): number {
  const prior = x.prior + y.prior + pairPrior(content, x, y)
  const evidence = x.evidence + y.evidence + FLUSH * Math.min(x.flushness, y.flushness) * Math.log(x.count * y.count)
  if (!hint || x.count * y.count === 1) return prior + evidence
  // Seamless tiles give no evidence, so its absence must not outweigh the size in the file's name.
  if (x.cell === hint.width && y.cell === hint.height) return prior + Math.max(evidence, -2) + NAMED_CELL
  return prior + evidence + (x.count === hint.width && y.count === hint.height ? NAMED_COUNTS : 0)
}

function gridlessScore({ content, x, y }: Pair, islands: Island[]): number {
  if (content === 'tiles') return 0
  const hasGaps = x.margin + x.spacing + y.margin + y.spacing > 0
  const freedom = hasGaps ? 1 : x.isPlain && y.isPlain ? 0 : 0.5
  return FITS_BY_CHANCE * freedom * (x.boundaries + y.boundaries) + (islands.length === 1 ? LONE_SPRITE : 0)
}

function crowdingScore({ content, x, y }: Pair, islands: Island[]): number {
  return content === 'sprites' ? CROWDED * crowding(islands, x, y) * (x.boundaries + y.boundaries + 1) : 0
}

function gridOf({ x, y }: Pair, known: ImportOptions): Grid {
  // A strip's spacing shows along one axis only.
  const spacing = known.spacing ?? { x: (x.count > 1 ? x : y).spacing, y: (y.count > 1 ? y : x).spacing }
  return { width: x.cell, height: y.cell, margin: { x: x.margin, y: y.margin }, spacing }
}

/**
 * The `count` best and any that are `spared`, best first. It avoids sorting all the thousands of them, which is slow.
 */
function best<Item extends Scored>(items: Item[], count: number, spared?: (item: Item) => boolean): Item[] {
  const least = new Float64Array(items.map(({ score }) => score)).sort().at(-count) ?? -Infinity
  return items
    .filter((item) => item.score >= least || spared?.(item))
    .sort(byScore)
    .filter((item, rank) => rank < count || spared?.(item))
}

function byScore(a: Scored, b: Scored): number {
  return b.score - a.score
}

/** From 0 to 2: how many more sprites than one a cell holds. Sparks and other small bits are not sprites. */
export function crowding(islands: Island[], x: AxisLayout, y: AxisLayout): number {
  // With four cells or fewer, small islands count too: an effect made only of sparks would have more frames.
  const leastSide = x.count * y.count > 4 ? Math.min(x.cell, y.cell) / 4 : 0
  const cellOf = (island: Island): number => cellHolding(island, x, y)
  const extras = Array.from(groupBy(islands, cellOf).values(), (inCell) => {
    const areas = inCell.filter(({ width, height }) => Math.min(width, height) >= leastSide).map(({ area }) => area)
    const largest = Math.max(...areas)
    return Math.min(2, Math.max(0, areas.filter((area) => area >= largest / 3).length - 1))
  })
  return mean(extras)
}
