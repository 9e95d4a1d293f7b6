import { mapValues, sortBy, sumBy } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import type { Size } from '../../base/geometry'
import { frameShape, isCellOf, type Grid } from '../grid'
import type { Clues } from './axisClues'
import { candidateGrids } from './candidates'
import { gridClues, gridlessClues } from './clues'
import { inkBeyond, layoutsOf } from './layouts'
import type { SliceOptions } from './slicing'
import type { MeasuredSheet } from './measureSheet'
import fittedWeights from './weights.json' with { type: 'json' }

export type Cut = Grid | 'separate' | 'whole'

/** One account of what an image is. Each grid is read twice: as holding sprites, and as holding tiles. */
export interface PossibleCut {
  kind: 'sprites' | 'tiles' | 'separate' | 'whole'
  cut: Cut
  clues: Clues
}

export interface LikelyCut {
  cut: Cut
  /** From 0 to 1. */
  chance: number
  /** The part of that chance in which the frames are figures, rather than tiles or one picture. */
  figureChance: number
}

export type Weights = Record<PossibleCut['kind'], Clues>

/** In log odds, for a size or for tiles in the file's name. */
const NAMED_CELL = 6
const NAMED_COUNTS = 3
const NAMED_TILES = 8
/** The same for a grid whose cells are exactly the patches of ink, of which there are at least `LEAST_PATCHES`. */
const EXACT_PATCHES = 3
const LEAST_PATCHES = 6
/** And for one that stops short of more than `MOST_LEFT_OUT` of the art. Maps do that to a picture, but sheets do not. */
const STOPS_SHORT = -3
const MOST_LEFT_OUT = 0.2

const MAP_CELLS = new Set([16, 32])
const LARGE_TILE = 64
/** The chance that a map does not use the grid that its tiles were drawn to. */
const TILE_DOUBT = 0.02
const COARSE_GRID_DOUBT = 0.15

const GRID_GUESSES = 4
/** An image stays whole, and keeps its colours, while it has this chance of being one picture. */
export const MAY_BE_WHOLE = 0.3
/** The chance of being right from which a guess is sure. */
export const SURE = 0.95

export function possibleCuts(sheet: MeasuredSheet, known: SliceOptions, hint: Size | null): PossibleCut[] {
  const cluesOf = gridClues(sheet)
  const kinds = known.tiles ? (['tiles'] as const) : (['sprites', 'tiles'] as const)
  const candidates = candidateGrids(sheet, known, hint)
  const grids = candidates.flatMap((candidate): PossibleCut[] => {
    const clues = cluesOf(candidate)
    return kinds.map((kind) => ({ kind, cut: candidate.grid, clues }))
  })
  if (known.tiles || known.margin || known.spacing) return grids
  const clues = gridlessClues(sheet, candidates)
  const gridless = sheet.islands.length > 1 ? (['separate', 'whole'] as const) : (['whole'] as const)
  return [...grids, ...gridless.map((kind) => ({ kind, cut: kind, clues }))]
}

/** Best first. */
export function likeliestCuts(
  sheet: MeasuredSheet,
  known: SliceOptions,
  hint: Size | null,
  isNamedTiles: boolean,
): LikelyCut[] {
  const bonusOf = ({ kind, cut }: PossibleCut): number =>
    nameScore(cut, sheet.ink, hint) +
    (isNamedTiles && kind === 'tiles' ? NAMED_TILES : 0) +
    (fitsPatches(cut, sheet) ? EXACT_PATCHES : 0) +
    (!known.tiles && stopsShort(cut, sheet) ? STOPS_SHORT : 0)
  const cuts = weighCuts(possibleCuts(sheet, known, hint), fittedWeights, bonusOf)
  return (known.tiles || isNamedTiles) && !hint ? withMapGrids(cuts) : cuts
}

/** Best first. A cut's log odds are the weighted sum of its clues. bench/slicing/fit.mjs fits the weights. */
export function weighCuts(
  possible: PossibleCut[],
  weights: Weights,
  bonusOf?: (cut: PossibleCut) => number,
): LikelyCut[] {
  const terms = mapValues(weights, (ofKind) => Object.entries(ofKind))
  const weighed = possible.map((each) => {
    const { kind, cut, clues } = each
    const score = sumBy(terms[kind], ([name, weight]) => weight * (clues[name] ?? 0))
    return { kind, cut, odds: Math.exp(score + (bonusOf?.(each) ?? 0)) }
  })
  const total = sumBy(weighed, ({ odds }) => odds)
  const chanceOf = (some: typeof weighed): number => sumBy(some, ({ odds }) => odds) / total
  const cuts = Array.from(
    groupBy(weighed, ({ cut }) => cut),
    ([cut, alike]) => ({
      cut,
      chance: chanceOf(alike),
      figureChance: chanceOf(alike.filter(({ kind }) => kind === 'sprites' || kind === 'separate')),
    }),
  )
  return cuts.sort(byChance)
}

/**
 * Maps often lay a 16 or 32 px grid over art that was drawn to another, above all to a much larger one, or to one whose
 * gaps could be empty tiles. No pixel shows that, so those two grids get a share of every other's chance.
 */
export function withMapGrids(cuts: LikelyCut[]): LikelyCut[] {
  const mapGrids = cuts.filter(({ cut }) => isGapless(cut) && cut.width === cut.height && MAP_CELLS.has(cut.width))
  if (mapGrids.length === 0) return cuts
  const shareOf = ({ cut, chance }: LikelyCut): number => chance * (isCoarse(cut) ? COARSE_GRID_DOUBT : TILE_DOUBT)
  const gain = sumBy(cuts, shareOf) / mapGrids.length
  return cuts
    .map((each) => ({ ...each, chance: each.chance - shareOf(each) + (mapGrids.includes(each) ? gain : 0) }))
    .sort(byChance)
}

/** The likeliest few, but the whole image first unless the evidence for cutting it is plain. */
export function offeredCuts(cuts: LikelyCut[], isPicture: boolean): LikelyCut[] {
  const staysWhole = ({ cut, chance }: LikelyCut): boolean => cut === 'whole' && (isPicture || chance >= MAY_BE_WHOLE)
  const grids = cuts.filter(({ cut }) => typeof cut === 'object').slice(0, GRID_GUESSES)
  const offered = cuts.filter((each) => typeof each.cut === 'string' || grids.includes(each))
  return sortBy(offered, [(each) => !staysWhole(each)])
}

function isCoarse(cut: Cut): boolean {
  if (typeof cut === 'string') return false
  const gaps = [cut.margin.x, cut.margin.y, cut.spacing.x, cut.spacing.y]
  return isGapless(cut) ? cut.width >= LARGE_TILE : gaps.some((gap) => MAP_CELLS.has(gap))
}

function isGapless(cut: Cut): cut is Grid {
  return typeof cut === 'object' && cut.margin.x + cut.margin.y + cut.spacing.x + cut.spacing.y === 0
}

function byChance(a: LikelyCut, b: LikelyCut): number {
  return b.chance - a.chance
}

function fitsPatches(cut: Cut, { islands }: MeasuredSheet): boolean {
  return typeof cut === 'object' && islands.length >= LEAST_PATCHES && islands.every((island) => isCellOf(cut, island))
}

function stopsShort(cut: Cut, { ink, axes }: MeasuredSheet): boolean {
  if (typeof cut === 'string') return false
  const { x, y } = layoutsOf(cut, ink)
  return inkBeyond(axes.x, x) + inkBeyond(axes.y, y) > MOST_LEFT_OUT
}

function nameScore(cut: Cut, image: Size, hint: Size | null): number {
  if (!hint || typeof cut === 'string') return 0
  if (cut.width === hint.width && cut.height === hint.height) return NAMED_CELL
  const { columns, rows } = frameShape(cut, image)
  return columns === hint.width && rows === hint.height ? NAMED_COUNTS : 0
}
