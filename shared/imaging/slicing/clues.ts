import { sumBy } from 'es-toolkit'
import { areaOf, type Point } from '../../base/geometry'
import { mean } from './axis'
import { axisClues, type Clues } from './axisClues'
import type { Candidate } from './candidates'
import type { Island } from './ink'
import { hasIdleGutters, layoutsOf, lostInk, type AxisLayout } from './layouts'
import { crowding } from './rankGrids'
import { commonnessOf, fitPrior, flushnessOf } from './scores'
import type { MeasuredSheet } from './measureSheet'

/** Smaller islands than the largest this many say little, and cost time for every grid. */
const MAX_ISLANDS = 200

/** What speaks for there being no grid: the image is one picture, or sprites that lie anywhere. */
export function gridlessClues({ ink, islands, axes }: MeasuredSheet, candidates: Candidate[]): Clues {
  const area = sumBy(islands, (island) => island.area) || 1
  const largest = islands.reduce((most, island) => Math.max(most, island.area), 0)
  const bodies = islands.filter((island) => island.area >= largest / 10)
  const filled = axes.x.inkIn(0, ink.width) / areaOf(ink)
  return {
    always: 1,
    noLikelyGrid: Number(!candidates.some(({ isLikely }) => isLikely)),
    oneIsland: Number(islands.length <= 1),
    largestIsland: largest / area,
    bodies: Math.log1p(bodies.length),
    bodySize: Math.log1p(area / (bodies.length || 1)) / 4,
    bodyVariety: spread(bodies.map((body) => Math.log(areaOf(body)))),
    bodiesFill: Math.min(1, sumBy(bodies, areaOf) / areaOf(ink)) * Number(bodies.length > 2),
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

/** Gives the clues for any grid on this image, sharing the work between grids. */
export function gridClues(sheet: MeasuredSheet): (candidate: Candidate) => Clues {
  const islands = sheet.islands.toSorted((a, b) => b.area - a.area).slice(0, MAX_ISLANDS)
  const [alongX, alongY] = [axisClues(sheet, 'x'), axisClues(sheet, 'y')]
  return ({ grid, behind, isLikely }) => {
    const { x, y } = layoutsOf(grid, sheet.ink)
    const [across, down] = [alongX(x), alongY(y)]
    const shareOfX = Math.sqrt(x.count - 1) / (Math.sqrt(x.count - 1) + Math.sqrt(y.count - 1) || 1)
    const clues: Clues = {
      ...shapeClues(sheet, x, y),
      ...cellClues(sheet, islands, x, y),
      searchedBest: Number(behind === 0),
      searchedLikely: Number(isLikely),
      unlikelyGaps: Number(!isLikely && x.margin + x.spacing + y.margin + y.spacing > 0),
      searchedNear: Math.exp(-behind / 5),
      searched: Math.exp(-behind / 40),
    }
    for (const name in across) clues[name] = shareOfX * (across[name] ?? 0) + (1 - shareOfX) * (down[name] ?? 0)
    return clues
  }
}

/** How usual such a grid is, whatever it holds. */
function shapeClues({ ink, axes }: MeasuredSheet, x: AxisLayout, y: AxisLayout): Clues {
  const side = Math.sqrt(x.cell * y.cell)
  const drawnSide = Math.log2(side / axes.x.scale / 24)
  const cells = Math.log(x.count * y.count)
  const isSquare = x.cell === y.cell
  const hasGaps = x.margin + x.spacing + y.margin + y.spacing > 0
  const hasIdle = x.spacing + y.spacing > 0 && hasIdleGutters(axes.x, x) && hasIdleGutters(axes.y, y)
  return {
    always: 1,
    square: Number(isSquare),
    stretch: Math.abs(Math.log(x.cell / y.cell)),
    squareStrip: Number(isSquare && (x.count === 1 || y.count === 1)),
    wide: Number(x.cell > y.cell),
    commonSize: (commonnessOf(x.cell) + commonnessOf(y.cell)) / 2,
    side8: Number(isSquare && side === 8),
    side16: Number(isSquare && side === 16),
    side32: Number(isSquare && side === 32),
    side64: Number(isSquare && side === 64),
    small: Math.max(0, -drawnSide - 0.6),
    large: Math.max(0, drawnSide),
    splitsPixels: Number((x.cell + x.spacing) % axes.x.scale !== 0 || (y.cell + y.spacing) % axes.y.scale !== 0),
    cells: cells / 2,
    manyCells: Math.max(0, cells - 5),
    twoCells: Number(x.count * y.count === 2),
    row: Number(y.count === 1),
    column: Number(x.count === 1),
    gaps: Number(hasGaps),
    gapWidth: Math.log1p(Math.max(x.margin, x.spacing, y.margin, y.spacing)),
    unevenGaps: Number(x.margin !== y.margin || (x.spacing !== y.spacing && x.count > 1 && y.count > 1)),
    flush: Math.min(flushnessOf(axes.x, x), flushnessOf(axes.y, y)) * cells,
    misfit: -(fitPrior(ink.width, x) + fitPrior(ink.height, y)) / 6,
    idleGutters: hasIdle ? cells : 0,
    lostInk: hasIdle ? 0 : Math.min(1, 10 * Math.sqrt(lostInk(axes.x, x) + lostInk(axes.y, y))),
  }
}

/** What the cells hold. Frames have one figure each, of about one size and in about one place. */
function cellClues({ ink, samples }: MeasuredSheet, islands: Island[], x: AxisLayout, y: AxisLayout): Clues {
  const columnAt = (at: number): number => (at - x.margin) / (x.cell + x.spacing)
  const rowAt = (at: number): number => (at - y.margin) / (y.cell + y.spacing)
  const cells = new Map<number, Point & { mass: number }>()
  for (const point of samples) {
    const [column, row] = [columnAt(point.x + 0.5), rowAt(point.y + 0.5)]
    const key = Math.floor(row) * (x.count + 1) + Math.floor(column)
    const sums = cells.get(key) ?? { x: 0, y: 0, mass: 0 }
    sums.x += column % 1
    sums.y += row % 1
    sums.mass++
    cells.set(key, sums)
  }
  const filled = [...cells.values()]
  // A cell with few samples strays from the middle by chance, so it is drawn towards it.
  const centres = (name: 'x' | 'y'): number[] => filled.map((sums) => (sums[name] + 2) / (sums.mass + 4) - 0.5)
  const isCut = ({ x: left, y: top, width, height }: Island): boolean =>
    Math.floor(columnAt(left + 1)) < Math.floor(columnAt(left + width - 2)) ||
    Math.floor(rowAt(top + 1)) < Math.floor(rowAt(top + height - 2))
  const area = sumBy(islands, (island) => island.area) || 1
  const cutIslands = sumBy(islands.filter(isCut), (island) => island.area) / area
  const fillsExactly = x.count * x.cell === ink.width && y.count * y.cell === ink.height
  const crowded = crowding(islands, x, y)
  return {
    crowding: crowded,
    cutIslands,
    cleanStrip:
      cutIslands === 0 && fillsExactly && Math.min(x.count, y.count) === 1
        ? Math.log(Math.min(8, x.count * y.count))
        : 0,
    oneFigureEach: Number(crowded === 0 && cutIslands === 0),
    massSpread: spread(filled.map(({ mass }) => Math.log(mass + 4))),
    centreSpread: 5 * (spread(centres('x')) + spread(centres('y'))),
    offCentre: 5 * Math.abs(mean(centres('x'))),
    emptyCells: 1 - filled.length / Math.min(x.count * y.count, samples.length || 1),
  }
}

/** The standard deviation. */
function spread(values: number[]): number {
  const middle = mean(values)
  return Math.sqrt(mean(values.map((value) => (value - middle) ** 2)))
}
