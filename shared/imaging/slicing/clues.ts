import { sumBy } from 'es-toolkit'
import { areaOf, type Point } from '../../base/geometry'
import { coarseColorOf } from '../image'
import { mean } from './axis'
import { axisClues, type Clues } from './axisClues'
import type { Candidate } from './candidates'
import { pixelAt } from './ink'
import { fillsExactly, hasIdleGutters, layoutsOf, lostInk, nearlyFills, overhangs, type AxisLayout } from './layouts'
import { objectClues } from './objectClues'
import { commonnessOf, fitPrior, flushnessOf } from './scores'
import type { MeasuredSheet } from './measureSheet'

/** Smaller islands than the largest this many say little, and cost time for every grid. */
const MAX_ISLANDS = 200
const FEW_CELLS = 7
const MANY_COLORS = 12
/** Fainter pixels are soft edges, whose colours are blends. */
const SOLID_ALPHA = 200

/** What speaks for there being no grid: the image is one picture, or sprites that lie anywhere. */
export function gridlessClues(sheet: MeasuredSheet, candidates: Candidate[]): Clues {
  const { ink, islands, axes, samples } = sheet
  const area = sumBy(islands, (island) => island.area) || 1
  const largest = islands.reduce((most, island) => Math.max(most, island.area), 0)
  const bodies = islands.filter((island) => island.area >= largest / 10)
  const filled = axes.x.inkIn(0, ink.width) / areaOf(ink)
  const bodyHeight = mean(bodies.map(({ height }) => height))
  const solidColors = samples.map(({ x, y }) => pixelAt(ink, x, y)).filter((pixel) => pixel >>> 24 > SOLID_ALPHA)
  return {
    always: 1,
    noLikelyGrid: Number(!candidates.some(({ isLikely }) => isLikely)),
    oneIsland: Number(islands.length <= 1),
    largestIsland: largest / area,
    bodies: Math.log1p(bodies.length),
    bodySize: Math.log1p(area / (bodies.length || 1)) / 4,
    bodyVariety: spread(bodies.map((body) => Math.log(areaOf(body)))),
    bodiesFill: Math.min(1, sumBy(bodies, areaOf) / areaOf(ink)) * Number(bodies.length > 2),
    // A title's letters are of one height, stand in a line or two, and are thin strokes in few colours.
    heightVariety: 2 * spread(bodies.map(({ height }) => Math.log(height))),
    fewLines: Number(bodies.length > 2 && 3 * bodyHeight > ink.height),
    strokes: bodies.length > 1 ? 3 * shareInStrokes(sheet, Math.max(1, Math.round(bodyHeight / 6))) : 0,
    fewColors: Math.max(0, Math.log(MANY_COLORS) - Math.log1p(new Set(solidColors.map(coarseColorOf)).size)),
    manyBodies: Number(bodies.length > 3),
    filled,
    opaque: Number(filled > 0.99),
    stretch: Math.abs(Math.log(ink.width / ink.height)),
    square: Number(ink.width === ink.height),
    size: Math.log(areaOf(ink)) / 8,
    tileSized: Number(ink.width % 16 === 0 && ink.height % 16 === 0),
    commonSize: (commonnessOf(ink.width) + commonnessOf(ink.height)) / 2,
  }
}

/** The share of the ink that is clear at `reach` to both sides of it, or above and below. */
function shareInStrokes({ ink, samples }: MeasuredSheet, reach: number): number {
  const isBetweenGaps = ({ x, y }: Point, right: number, down: number): boolean =>
    pixelAt(ink, x - right, y - down) === 0 && pixelAt(ink, x + right, y + down) === 0
  return mean(samples.map((point) => Number(isBetweenGaps(point, reach, 0) || isBetweenGaps(point, 0, reach))))
}

/** Gives the clues for any grid on this image, sharing the work between grids. */
export function gridClues(sheet: MeasuredSheet): (candidate: Candidate) => Clues {
  const islands = sheet.islands.toSorted((a, b) => b.area - a.area).slice(0, MAX_ISLANDS)
  const alongAxes = axisClues(sheet)
  return ({ grid, behind, isLikely }) => {
    const { x, y } = layoutsOf(grid, sheet.ink)
    const ofAxes = alongAxes(x, y)
    return Object.assign(shapeClues(sheet, x, y), ofAxes, objectClues(islands, sheet.ink, x, y), {
      // A few boundaries that all run along outlines were found by tracing a sprite. Many that do are tiles.
      outlineLeast: x.count * y.count <= FEW_CELLS ? (ofAxes.outlineLeast ?? 0) : 0,
      centreSpread: centreSpread(sheet.samples, x, y),
      searchedBest: Number(behind === 0),
      searchedLikely: Number(isLikely),
      searchedNear: Math.exp(-behind / 5),
      searched: Math.exp(-behind / 40),
    })
  }
}

/** How usual such a grid is, whatever it holds. */
function shapeClues({ ink, axes }: MeasuredSheet, x: AxisLayout, y: AxisLayout): Clues {
  const side = Math.sqrt(x.cell * y.cell)
  const drawnSide = Math.log2(side / axes.x.scale / 24)
  const cells = Math.log(x.count * y.count)
  const isSquare = x.cell === y.cell
  const stretch = Math.abs(Math.log(x.cell / y.cell))
  const hasGaps = x.margin + x.spacing + y.margin + y.spacing > 0
  const hasIdle = x.spacing + y.spacing > 0 && hasIdleGutters(axes.x, x) && hasIdleGutters(axes.y, y)
  return {
    always: 1,
    square: Number(isSquare),
    stretch,
    slightStretch: Math.min(0.7, stretch),
    stripStretch: x.count === 1 || y.count === 1 ? stretch : 0,
    wide: Number(x.cell > y.cell),
    commonSize: (commonnessOf(x.cell) + commonnessOf(y.cell)) / 2,
    powerOfTwo: mean([x, y].map(({ cell }) => Number(Number.isInteger(Math.log2(cell))))),
    side: Math.log2(side / 24) / 2,
    side16: Number(isSquare && side === 16),
    side32: Number(isSquare && side === 32),
    side64: Number(isSquare && side === 64),
    tiny: Number(Math.min(x.cell, y.cell) < 8 * axes.x.scale),
    small: Math.max(0, -drawnSide - 0.6),
    large: Math.max(0, drawnSide),
    cells: cells / 2,
    manyCells: Math.max(0, cells - 5),
    twoCells: Number(x.count * y.count === 2),
    row: Number(y.count === 1),
    column: Number(x.count === 1),
    gaps: Number(hasGaps),
    gapWidth: Math.log1p(Math.max(x.margin, x.spacing, y.margin, y.spacing)),
    unevenGaps: Number(x.margin !== y.margin || (x.spacing !== y.spacing && x.count > 1 && y.count > 1)),
    flush: Math.min(flushnessOf(axes.x, x), flushnessOf(axes.y, y)) * cells,
    exact: Number(fillsExactly(ink, x, y)),
    nearlyExact: Number(nearlyFills(ink.width, x) && nearlyFills(ink.height, y)),
    endsShort: Number(overhangs(ink.width, x) || overhangs(ink.height, y)),
    endsShortTwice: 2 * Number(overhangs(ink.width, x) && overhangs(ink.height, y)),
    misfit: -(fitPrior(ink.width, x) + fitPrior(ink.height, y)) / 6,
    idleGutters: hasIdle ? cells : 0,
    lostInk: hasIdle ? 0 : Math.min(1, 10 * Math.sqrt(lostInk(axes.x, x) + lostInk(axes.y, y))),
  }
}

/** How much the ink's centre moves from cell to cell. A figure stays in about one place. */
function centreSpread(samples: Point[], x: AxisLayout, y: AxisLayout): number {
  const columnAt = (at: number): number => (at - x.margin) / (x.cell + x.spacing)
  const rowAt = (at: number): number => (at - y.margin) / (y.cell + y.spacing)
  const cells = new Map<number, Point & { mass: number }>()
  for (const point of samples) {
    const column = columnAt(point.x + 0.5)
    const row = rowAt(point.y + 0.5)
    const key = Math.floor(row) * (x.count + 1) + Math.floor(column)
    const sums = cells.get(key) ?? { x: 0, y: 0, mass: 0 }
    sums.x += column % 1
    sums.y += row % 1
    sums.mass++
    if (sums.mass === 1) cells.set(key, sums)
  }
  const filled = [...cells.values()]
  // A cell with few samples strays from the middle by chance, so it is drawn towards it.
  const centres = (name: 'x' | 'y'): number[] => filled.map((sums) => (sums[name] + 2) / (sums.mass + 4) - 0.5)
  return 5 * (spread(centres('x')) + spread(centres('y')))
}

/** The standard deviation. */
function spread(values: number[]): number {
  const middle = mean(values)
  return Math.sqrt(mean(values.map((value) => (value - middle) ** 2)))
}
