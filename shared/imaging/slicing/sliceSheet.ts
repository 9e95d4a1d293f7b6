import { divides, type Size } from '../../base/geometry'
import { InputError, type Progress } from '../../base/problems'
import { gridCells, gridShape, type Grid } from '../grid'
import { boundsOf, type RgbaImage } from '../image'
import { axesOf } from './axis'
import { findColorKey } from './background'
import { findIslands, hasInk, inkOf, type InkImage } from './ink'
import { lostInk } from './layouts'
import { rankGrids, type RankedGrid } from './rankGrids'
import { commonnessOf } from './scores'
import { separateSprites } from './separateSprites'
import { sizeInName } from './sizeInName'
import { filledCells, MAX_CELLS, type GuessedSlicing, type ImportOptions, type Slicing } from './slicing'

/** The best slicing that agrees with what the user said. It has at least one frame. */
export function sliceSheet(
  image: RgbaImage,
  fileName: string,
  options: ImportOptions = {},
  progress?: Progress,
): GuessedSlicing {
  refuseImpossibleGrid(image, fileName, options)
  const [best] = guesses(image, fileName, options, progress)
  const slicing = best()
  if (slicing.frames.length > 0) return slicing
  const isBlank = !hasInk(inkOf(image, slicing.colorKey), boundsOf(image))
  throw new InputError(fileName, isBlank ? 'slicing.blank' : 'slicing.emptyCells')
}

function refuseImpossibleGrid(image: Size, file: string, options: ImportOptions): void {
  const { cell = { width: 1, height: 1 }, margin = { x: 0, y: 0 }, spacing = { x: 0, y: 0 } } = options
  const atLeastZero = [cell.width - 1, cell.height - 1, margin.x, margin.y, spacing.x, spacing.y]
  if (!atLeastZero.every((value) => Number.isInteger(value) && value >= 0))
    throw new InputError(file, 'slicing.badGrid')

  const { columns, rows } = gridShape({ ...cell, margin, spacing }, image)
  const cells = columns * rows
  if (cells === 0) {
    const sizes = { cellWidth: cell.width, cellHeight: cell.height, width: image.width, height: image.height }
    throw new InputError(file, 'slicing.gridTooLarge', { ...sizes, marginX: margin.x, marginY: margin.y })
  }
  if (options.cell && cells > MAX_CELLS) throw new InputError(file, 'slicing.tooManyCells', { cells, limit: MAX_CELLS })
}

/** Whether some of the art is in no frame. Rules between cells and extruded edges are not art. */
export function leavesInkOut(image: RgbaImage, { grid, colorKey }: Slicing): boolean {
  if (!grid) return false
  const { width, height, margin, spacing } = grid
  const { columns, rows } = gridShape(grid, image)
  if (columns * width === image.width && rows * height === image.height) return false
  const { x, y } = axesOf(inkOf(image, colorKey))
  return (
    lostInk(x, { cell: width, margin: margin.x, spacing: spacing.x, count: columns }) > 0 ||
    lostInk(y, { cell: height, margin: margin.y, spacing: spacing.y, count: rows }) > 0
  )
}

const GRID_GUESSES = 4
/** In log odds, over the next reading. */
const SURE_LEAD = 3
/** Over the whole image. Together they take seconds on the largest. */
const PASSES = 5

/** Cutting costs time, and the command line wants only the first guess. */
type Guess = () => GuessedSlicing

/**
 * The best guess first, then a few that really differ from it. Whatever is `known` is taken as given, and must leave
 * room for a cell. A blank image's guess has no frames.
 */
export function guessSlicings(
  image: RgbaImage,
  fileName: string,
  known: ImportOptions = {},
  progress?: Progress,
): [GuessedSlicing, ...GuessedSlicing[]] {
  const [best, ...others] = guesses(image, fileName, known, progress)
  const slicings: [GuessedSlicing, ...GuessedSlicing[]] = [best()]
  for (const slicing of others.map((guess) => guess())) {
    // Another grid with as many frames shows the same sprites, a little shifted.
    const isAlike = ({ grid, frames }: Slicing): boolean =>
      !grid === !slicing.grid && frames.length === slicing.frames.length
    if (!slicings.some(isAlike)) slicings.push(slicing)
  }
  return slicings
}

export function guesses(
  image: RgbaImage,
  fileName: string,
  known: ImportOptions,
  progress?: Progress,
): [Guess, ...Guess[]] {
  let passes = 0
  function reported<Result>(result: Result): Result {
    progress?.(++passes, PASSES)
    return result
  }
  const colorKey = reported(known.colorKey === undefined ? findColorKey(image) : (known.colorKey ?? undefined))
  const ink = reported(inkOf(image, colorKey))
  const islands = reported(findIslands(ink))
  const axes = reported(axesOf(ink))
  const byGrid = (grid: Grid, sure: boolean): GuessedSlicing => ({
    grid,
    colorKey,
    frames: filledCells(ink, grid),
    sure,
  })
  const asGiven = (): GuessedSlicing => byGrid(givenGrid(image, known), known.cell !== undefined)
  const hint = sizeInName(fileName)
  // `Jump (32x32).png` is one frame at that size, even when it is drawn in a few pieces.
  const piecesOfOne = hint?.width === image.width && hint.height === image.height ? 3 : 1
  const bySprites = (): GuessedSlicing => {
    const frames = separateSprites(ink, islands)
    return frames.length > piecesOfOne ? { grid: null, colorKey, frames, sure: false } : asGiven()
  }

  const wantsGrid = Boolean(known.cell ?? known.margin ?? known.spacing)
  const ranked = distinctGrids(reported(rankGrids(axes, islands, known, hint)), image, wantsGrid)
  const [first = asGiven, ...rest] = ranked.map(({ grid, score, isLikely }, rank): Guess => {
    const lead = score - Math.max(0, ranked[1]?.score ?? 0)
    const sure = rank === 0 && (known.cell !== undefined || (isLikely && lead > SURE_LEAD))
    return () => byGrid(wantsGrid || grid.width === hint?.width ? grid : withoutPadding(grid, ink), sure)
  })
  const isLikely = ranked[0]?.isLikely ?? false
  const cellFills = known.cell !== undefined && divides(known.cell, image)
  if (wantsGrid) return isLikely || !cellFills ? [first, ...rest] : [asGiven, first, ...rest]
  return isLikely ? [first, ...rest, bySprites, asGiven] : [bySprites, first, ...rest, asGiven]
}

/** Only the best grid of each shape, since the rest differ from it by a pixel or two. */
function distinctGrids(ranked: RankedGrid[], image: Size, allowsOneCell: boolean): RankedGrid[] {
  const byShape = new Map<string, RankedGrid>()
  for (const entry of ranked) {
    const { columns, rows } = gridShape(entry.grid, image)
    const [shape, cells] = [`${columns}x${rows}`, columns * rows]
    if ((cells > 1 || allowsOneCell) && cells <= MAX_CELLS && !byShape.has(shape)) byShape.set(shape, entry)
  }
  return [...byShape.values()].slice(0, GRID_GUESSES)
}

/** The grid with nothing detected: when nothing is known either, the whole image as one cell. */
function givenGrid(image: Size, { cell, margin = { x: 0, y: 0 }, spacing = { x: 0, y: 0 } }: ImportOptions): Grid {
  const { width, height } = cell ?? { width: image.width - margin.x, height: image.height - margin.y }
  return { width, height, margin, spacing }
}

/**
 * 34 px cells look the same as 32 px cells with a transparent pixel all round. 32 is far more common, so it wins
 * wherever that border is empty.
 */
function withoutPadding(grid: Grid, ink: InkImage): Grid {
  const { margin, spacing } = grid
  const [width, height] = [grid.width - 2, grid.height - 2]
  const hasGaps = margin.x + margin.y + spacing.x + spacing.y > 0
  const looksPadded = (inner: number): boolean => commonnessOf(inner) === 1 && commonnessOf(inner + 2) === 0
  if (hasGaps || !looksPadded(width) || !looksPadded(height)) return grid
  const hasInkInPadding = gridCells(grid, ink).some((cell) =>
    [
      { ...cell, height: 1 },
      { ...cell, width: 1 },
      { ...cell, y: cell.y + cell.height - 1, height: 1 },
      { ...cell, x: cell.x + cell.width - 1, width: 1 },
    ].some((side) => hasInk(ink, side)),
  )
  return hasInkInPadding ? grid : { width, height, margin: { x: 1, y: 1 }, spacing: { x: 2, y: 2 } }
}
