import type { Size } from '../../base/geometry'
import type { Grid } from '../grid'
import type { Axes, Axis } from './axis'
import { crowding } from './crowding'
import { evidenceFor, flushnessOf, type Content } from './evidence'
import type { Island } from './islands'
import { possibleLayouts, type KnownLayout, type Layout } from './layouts'
import { layoutPrior, pairPrior } from './priors'
import type { ImportOptions } from './slicing'

export interface RankedGrid {
  grid: Grid
  /** The natural logarithm of its odds. */
  score: number
  /** Whether it is likelier than there being no grid. */
  isLikely: boolean
}

interface Reading extends Layout {
  evidence: number
  prior: number
  flushness: number
  /** Whether its cells alone fill the image. */
  isPlain: boolean
  /** Those that have ink on both sides. */
  boundaries: number
  /** As far as one axis can tell. */
  score: number
}

interface Pair {
  content: Content
  x: Reading
  y: Reading
  score: number
}

interface Scored {
  score: number
}

const READINGS_PER_AXIS = 60
const FINALISTS = 60

/** Times the logarithm of the number of cells, when the art fills them up to all four gutters. */
const FLUSH = 4.5
/** For each boundary, when every cell holds a second sprite. */
const CROWDED = -2.5
const NAMED_CELL = 10
const NAMED_COUNTS = 5
/** For each boundary. With margins, gutters and spare room to choose from, some grid fits any tidy row of sprites. */
const FITS_BY_CHANCE = 1.5
/** Against cutting up the only sprite that there is. */
const LONE_SPRITE = 2

/** The likeliest grids that agree with what is known, best first. `hint` is the size in the file's name. */
export function rankGrids(axes: Axes, islands: Island[], known: ImportOptions, hint: Size | null): RankedGrid[] {
  const knownX = { cell: known.cell?.width, margin: known.margin?.x, spacing: known.spacing?.x }
  const knownY = { cell: known.cell?.height, margin: known.margin?.y, spacing: known.spacing?.y }
  const columns = readAxis(axes.x, knownX, hint?.width)
  const rows = readAxis(axes.y, knownY, hint?.height)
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

/** The layouts worth pairing: the best, and those that only the other axis or the name could speak for. */
function readAxis(axis: Axis, known: KnownLayout, hint: number | undefined): Record<Content, Reading[]> {
  const layouts = possibleLayouts(axis, known)
  const bestFor = (content: Content): Reading[] => {
    const readings = layouts.map((layout) => read(content, axis, layout)).filter((reading) => reading !== null)
    return best(readings, READINGS_PER_AXIS, ({ isPlain, cell }) => isPlain || cell === hint)
  }
  return { sprites: bestFor('sprites'), tiles: bestFor('tiles') }
}

function read(content: Content, axis: Axis, layout: Layout): Reading | null {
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

function pairScore(content: Content, x: Reading, y: Reading, hint: Size | null): number {
  const prior = x.prior + y.prior + pairPrior(content, x, y)
  const evidence = x.evidence + y.evidence + flushScore(x, y)
  if (!hint || x.count * y.count === 1) return prior + evidence
  // Seamless tiles show no evidence, so the lack of it must not outweigh the artist's word.
  if (x.cell === hint.width && y.cell === hint.height) return prior + Math.max(evidence, -2) + NAMED_CELL
  return prior + evidence + (x.count === hint.width && y.count === hint.height ? NAMED_COUNTS : 0)
}

function flushScore(x: Reading, y: Reading): number {
  return FLUSH * Math.min(x.flushness, y.flushness) * Math.log(x.count * y.count)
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

/** The `count` best and any that are `spared`, best first. Sorting all the thousands of them would be felt at launch. */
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
