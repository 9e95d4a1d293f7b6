import { sumBy } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import type { Size } from '../../base/geometry'
import { gridShape, type Grid } from '../grid'
import type { Clues } from './axisClues'
import { candidateGrids } from './candidates'
import { gridClues, gridlessClues } from './clues'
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

/** Fitted to real sheets: docs/slicing.md says how to do it again. */
const WEIGHTS: Record<PossibleCut['kind'], Clues> = fittedWeights

/** In log odds, for a size in the file's name. */
const NAMED_CELL = 6
const NAMED_COUNTS = 3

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

/** Best first. A reading's log odds are the weighted sum of its clues. */
export function likeliestCuts(sheet: MeasuredSheet, known: SliceOptions, hint: Size | null): LikelyCut[] {
  const readings = possibleCuts(sheet, known, hint).map(({ kind, cut, clues }) => {
    const score = sumBy(Object.entries(WEIGHTS[kind]), ([name, weight]) => weight * (clues[name] ?? 0))
    return { kind, cut, odds: Math.exp(score + nameScore(cut, sheet.ink, hint)) }
  })
  const total = sumBy(readings, ({ odds }) => odds)
  const chanceOf = (some: typeof readings): number => sumBy(some, ({ odds }) => odds) / total
  const cuts = Array.from(
    groupBy(readings, ({ cut }) => cut),
    ([cut, alike]) => ({
      cut,
      chance: chanceOf(alike),
      figureChance: chanceOf(alike.filter(({ kind }) => kind === 'sprites' || kind === 'separate')),
    }),
  )
  return cuts.sort((a, b) => b.chance - a.chance)
}

function nameScore(cut: Cut, image: Size, hint: Size | null): number {
  if (!hint || typeof cut === 'string') return 0
  if (cut.width === hint.width && cut.height === hint.height) return NAMED_CELL
  const { columns, rows } = gridShape(cut, image)
  return columns === hint.width && rows === hint.height ? NAMED_COUNTS : 0
}
