import { sumBy, uniqBy } from 'es-toolkit'
import { divides, type Size } from '../../base/geometry'
import { InputError, type Progress } from '../../base/problems'
import { frameShape, gridCells, type Grid } from '../grid'
import { boundsOf, pixelOfColor, type RgbaImage } from '../image'
import { axesOf } from './axis'
import { findColorKey, isScreenColor, isWallpaper, MAGENTA_KEY } from './background'
import { hasInk, inkOf, isOneColor, pixelAt, typicalArea, type InkImage } from './ink'
import { fillsExactly, layoutsOf, lostInk } from './layouts'
import { distinctGrids, rankGrids } from './rankGrids'
import { likeliestCuts, MAY_BE_WHOLE, offeredCuts, SURE, type Cut, type LikelyCut } from './cuts'
import { separateSprites } from './separateSprites'
import { sizeInName } from './sizeInName'
import { hasTilesInName } from './tilesInName'
import {
  filledCells,
  MAX_CELLS,
  type GuessedSlicing,
  type ImportOptions,
  type SliceOptions,
  type Slicing,
} from './slicing'
import { measureSheet, type MeasuredSheet } from './measureSheet'

/** Cutting costs time, and an import wants only the first guess. */
type Guess = () => GuessedSlicing
type Guesses = [Guess, ...Guess[]]
type Slicings = [GuessedSlicing, ...GuessedSlicing[]]

/** The best slicing that agrees with what the user said. It has at least one frame. */
export function sliceSheet(
  image: RgbaImage,
  fileName: string,
  options: SliceOptions = {},
  progress?: Progress,
): GuessedSlicing {
  const [best] = checkedGuesses(image, fileName, options, progress)
  return best()
}

/** `sliceSheet`'s slicing, then the next best. */
export function sliceSheetWithOthers(
  image: RgbaImage,
  fileName: string,
  options: SliceOptions,
  progress?: Progress,
): Slicings {
  return distinctSlicings(checkedGuesses(image, fileName, options, progress))
}

/** Refuses options that leave no cell, and a best guess that has no frame. */
function checkedGuesses(image: RgbaImage, fileName: string, options: SliceOptions, progress?: Progress): Guesses {
  refuseImpossibleGrid(image, fileName, options)
  const [first, ...others] = guesses(image, fileName, options, progress)
  const best = first()
  if (best.frames.length > 0) return [() => best, ...others]
  const isBlank = !hasInk(inkOf(image, best.colorKey), boundsOf(image))
  throw new InputError(fileName, isBlank ? 'slicing.blank' : 'slicing.emptyCells')
}

function refuseImpossibleGrid(image: Size, file: string, options: ImportOptions): void {
  const { cell = { width: 1, height: 1 }, margin = { x: 0, y: 0 }, spacing = { x: 0, y: 0 } } = options
  const atLeastZero = [cell.width - 1, cell.height - 1, margin.x, margin.y, spacing.x, spacing.y]
  if (!atLeastZero.every((value) => Number.isInteger(value) && value >= 0))
    throw new InputError(file, 'slicing.badGrid')

  const { columns, rows } = frameShape({ ...cell, margin, spacing }, image)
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
  const { x, y } = layoutsOf(grid, image)
  if (fillsExactly(image, x, y)) return false
  const axes = axesOf(inkOf(image, colorKey))
  return lostInk(axes.x, x) > 0 || lostInk(axes.y, y) > 0
}

/** Over the whole image. Together they take seconds on the largest. */
const PASSES = 5

/** Anything smaller on a plain colour is as likely a star in a sky as a sprite on a background. */
const MIN_KEYED_AREA = 64
/** Fewer flat cells are too few to draw anything with. */
const MIN_DRAWN_PIXELS = 25

/**
 * The best guess first, then a few that differ from it. Whatever is `known` is taken as given, and must leave room
 * for a cell. A blank image's guess has no frames.
 */
export function guessSlicings(
  image: RgbaImage,
  fileName: string,
  known: SliceOptions = {},
  progress?: Progress,
): Slicings {
  return distinctSlicings(guesses(image, fileName, known, progress))
}

function distinctSlicings([first, ...others]: Guesses): Slicings {
  const best = first()
  return [best, ...uniqBy([best, ...others.map((guess) => guess())], ({ grid }) => JSON.stringify(grid)).slice(1)]
}

function guesses(image: RgbaImage, fileName: string, known: SliceOptions, progress?: Progress): Guesses {
  let passes = 0
  const onPass = (): void => progress?.(Math.min(++passes, PASSES), PASSES)
  const hint = sizeInName(fileName)
  const isNamedTiles = known.tiles === undefined && hasTilesInName(fileName)
  const isBackdrop = !known.cell && !known.tiles && !hint && isWallpaper(image)
  const colorKey = known.colorKey === undefined && !isBackdrop ? findColorKey(image) : (known.colorKey ?? undefined)
  onPass()
  const sheet = measureSheet(image, colorKey, onPass)
  const cuts = known.cell ? cutsOfCell(sheet, known.cell, known, hint) : likeliestCuts(sheet, known, hint, isNamedTiles)
  onPass()
  const isKeyGuessed = known.colorKey === undefined && colorKey !== undefined && colorKey !== MAGENTA_KEY
  if (isKeyGuessed && (known.tiles || !(known.cell || isPlainlyFigures(sheet, cuts, colorKey))))
    return guesses(image, fileName, { ...known, colorKey: null }, progress && (() => onPass()))

  const { ink, islands } = sheet
  const byGrid = (grid: Grid, sure = false): GuessedSlicing => ({
    grid,
    colorKey,
    frames: filledCells(ink, grid),
    sure,
  })
  const asGiven = (sure = false): GuessedSlicing => byGrid(givenGrid(image, known), sure)
  const bySprites = (sure: boolean): GuessedSlicing => {
    const frames = separateSprites(ink, islands)
    // `Jump (32x32).png` is one frame at that size, even when it is drawn in a few pieces.
    const piecesOfOne = hint?.width === image.width && hint.height === image.height ? 3 : 1
    if (frames.length <= piecesOfOne) return asGiven(sure)
    // A line or two of pieces may as well be the letters of a title.
    return { grid: null, colorKey, frames, sure: sure && frames.every(({ height }) => 3 * height <= image.height) }
  }
  const isPicture = isBackdrop || (!hint && cutsOutPixels(ink, cuts[0]?.cut))
  const [first = asGiven, ...rest] = offeredCuts(cuts, isPicture).map(({ cut, chance }, rank): Guess => {
    const sure = rank === 0 && chance >= SURE
    return () => (cut === 'whole' ? asGiven(sure) : cut === 'separate' ? bySprites(sure) : byGrid(cut, sure))
  })
  return [first, ...rest]
}

/** Whether the cells are the pixels of an enlarged drawing: each is one colour, and unlike swatches they share a few. */
function cutsOutPixels(ink: InkImage, cut: Cut | undefined): boolean {
  const cells = typeof cut === 'object' ? gridCells(cut, ink) : []
  if (cells.length < MIN_DRAWN_PIXELS || !cells.every((cell) => isOneColor(ink, cell))) return false
  const colors = cells.map(({ x, y }) => pixelAt(ink, x, y)).filter((color) => color !== 0)
  return new Set(colors).size <= colors.length / 4
}

/** Whether taking out the background leaves several figures, rather than one picture with holes in it. */
function isPlainlyFigures({ islands }: MeasuredSheet, cuts: LikelyCut[], colorKey: string): boolean {
  // A colour that art uses too, such as a sky's blue or an outline's black, needs a sure cut as well.
  if (!isScreenColor(pixelOfColor(colorKey)) && (cuts[0]?.chance ?? 0) < SURE) return false
  return typicalArea(islands) >= MIN_KEYED_AREA && sumBy(cuts, ({ figureChance }) => figureChance) >= 1 - MAY_BE_WHOLE
}

/** With the cell given, only the margin and the spacing are left to find, and the user has no need to be asked. */
function cutsOfCell(
  { ink, axes, islands }: MeasuredSheet,
  cell: Size,
  known: ImportOptions,
  hint: Size | null,
): LikelyCut[] {
  const ranked = distinctGrids(rankGrids(axes, islands, known, hint), ink)
  const grids = ranked.map(({ grid }) => grid)
  const isAsGiven = !ranked[0] || (!ranked[0].isLikely && divides(cell, ink))
  return (isAsGiven ? [givenGrid(ink, known), ...grids] : grids).map((cut, rank) => ({
    cut,
    chance: Number(rank === 0),
    figureChance: Number(rank === 0),
  }))
}

/** The grid with nothing detected: when nothing is known either, the whole image as one cell. */
function givenGrid(image: Size, { cell, margin = { x: 0, y: 0 }, spacing = { x: 0, y: 0 } }: ImportOptions): Grid {
  const { width, height } = cell ?? { width: image.width - margin.x, height: image.height - margin.y }
  return { width, height, margin, spacing }
}
