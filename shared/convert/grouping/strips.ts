import { maxBy, median, range, sum, sumBy, uniq } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import { areaOf, isSameRect, isSameSize, type Rect, type Size } from '../../base/geometry'
import { stemOf } from '../../base/names'
import { lastStepOf, splitPath } from '../../base/paths'
import { cellRect, gridThrough, isCellOf, plainGrid, type Grid } from '../../imaging/grid'
import { crop, isVisible, pixelsOf, visibleBounds, withoutColor, type RgbaImage } from '../../imaging/image'
import { findColorKey, MAGENTA_KEY, standsOnMagenta } from '../../imaging/slicing/background'
import { findIslands, inkOf } from '../../imaging/slicing/ink'
import { separateSprites } from '../../imaging/slicing/separateSprites'
import { nameWithoutSize, sizeInName } from '../../imaging/slicing/sizeInName'
import { sliceSheet, sliceSheetWithOthers } from '../../imaging/slicing/sliceSheet'
import { sliceByGrid, type GuessedSlicing, type ImportOptions, type Slicing } from '../../imaging/slicing/slicing'
import { hashImage } from '../../imaging/trim'
import { namesASheet, namesAState } from '../../sprite/stateNames'
import type { KnownCuts } from './known'
import { isNumbered } from './runs'

/** GameMaker's way to say how many frames a strip has. */
const STRIP_SUFFIX = /_strip([1-9]\d*)$/i
/** Some packs' way. Here the number may also be a frame's own, or say which of several strips it is. */
const LOOSE_STRIP_SUFFIX = /(?:_anim)?_strip_([1-9]\d*)(?=\(\D*\)$|$)/i

/** In `cursor2x2_7`, the size counts the tiles that it covers, and 7 is the frame. */
const TILES_AND_FRAME = /(?<!\d)[1-4]x[1-4][\s_-]+\d+$/i

const LEAST_IN_A_ROW = 3
/** An opaque image this large is scenery, even with a plain sky. */
const SCREEN_PIXELS = 1920 * 1080
const MOST_AREA_RATIO = 4
/** In pixels. Less is a spark or a letter. */
const LEAST_FIGURE_AREA = 64
const LEAST_IN_A_BLOCK = 8
export const LEAST_CELL_SIDE = 12
const SMALL_ICON_SIDE = 64
const LARGE_ICON_SIDE = 512

/** How an image is cut. */
export interface Strip extends Slicing {
  /** Of an uneven strip, a cell that would hold any of its frames. */
  grid: Grid
  /** Its figures lie on no grid, and each is cut to its own bounds. */
  isUneven?: boolean
  /** Who says so: the user or its name, its pixels beyond doubt, or only its shape and its neighbours. */
  evidence: 'stated' | 'plain' | 'likely'
}

function framesInName(file: string, size: Size): number | undefined {
  const stated = STRIP_SUFFIX.exec(stemOf(file))
  if (stated) return Number(stated[1])
  const count = Number(LOOSE_STRIP_SUFFIX.exec(stemOf(file))?.[1])
  return isLong(size) && size.width % count === 0 && size.width / count <= 2 * size.height ? count : undefined
}

/** A strip's name, without its cell size or how many frames it has. */
export function nameOfStrip(file: string, { frames }: Strip): string {
  const name = nameWithoutSize(file).replace(STRIP_SUFFIX, '')
  return name.replace(LOOSE_STRIP_SUFFIX, (suffix, count) => (Number(count) === frames.length ? '' : suffix))
}

/** The frames of an image whose name lets it be a strip; null for a single pose. */
export function sliceNamedStrip(
  file: string,
  image: RgbaImage,
  isAmongStates: boolean,
  options: ImportOptions,
): Strip | null {
  if (!mayBeStrip(file, image, isAmongStates)) return null
  const width = image.width / (framesInName(file, image) ?? Number.NaN)
  const cell = options.cell ?? (Number.isInteger(width) ? { width, height: image.height } : undefined)
  const size = sizeInName(file)
  if (!cell && !size && isBackdrop(image, file, options)) return null
  const slicing = visibleBounds(image) && sliceSheet(image, file, { ...options, cell })
  const strip = onGrid(slicing)
  if (!strip) return slicing && namesAState(stemOf(file)) ? unevenStrip(image, slicing) : null
  const isOneCell = cell ?? (size && !isNumbered(nameWithoutSize(file)))
  if (strip.frames.length < 2 && !isOneCell) {
    // The slicer does not know that the name is a state's, so a row of figures may be only its second guess.
    const mayBeRow = !slicing?.sure && isLong(image) && namesAState(stemOf(file))
    const [, second] = mayBeRow ? sliceSheetWithOthers(image, file, options) : []
    return second && !second.grid ? unevenStrip(image, second) : null
  }
  if (cell ?? (size && isSameSize(size, strip.grid))) return { ...strip, evidence: 'stated' }
  if (size && strip.frames.length < 2) return strip

  const figures = countFigures(image, strip)
  const isRow = strip.grid.height > image.height / 2
  const isNamed = suggestsFrames(file)
  // A floor tile with marks on it also looks like tiny figures on a plain ground.
  const mayBeKeyed =
    strip.evidence === 'plain' && (isNamed || (strip.grid.width >= LEAST_CELL_SIDE && figures >= LEAST_IN_A_BLOCK))
  if (strip.colorKey && !options.colorKey && strip.colorKey !== MAGENTA_KEY && !mayBeKeyed) return null
  // A tall pose may be in pieces, but they would not be drawn at a frame's size.
  const isColumn = isNamed && isAmongStates && strip.grid.width === image.width && strip.grid.height >= LEAST_CELL_SIDE
  const isShaped =
    isColumn || (isRow && image.width >= (isNamed || isAmongStates ? 1.5 : LEAST_IN_A_ROW) * image.height)
  const least = isShaped || (isNamed && strip.evidence === 'plain') ? 2 : isRow ? LEAST_IN_A_ROW : LEAST_IN_A_BLOCK
  const isLikely = strip.evidence === 'plain' || isShaped || (isNamed && figures >= LEAST_IN_A_BLOCK)
  return isLikely && figures >= least ? strip : null
}

/** The frames of an image that is expected to be one picture, if its pixels leave no doubt that it is a sheet. */
export function slicePlainSheet(image: RgbaImage, file: string, options: ImportOptions): Strip | null {
  const { cell } = options
  if (cell && (cell.width > image.width || cell.height > image.height)) return null
  if (isBackdrop(image, file, options)) return null
  const strip = sliceOnGrid(file, image, options)
  if (!strip || Math.min(strip.grid.width, strip.grid.height) < LEAST_CELL_SIDE) return null
  const isRow = isLong(image) && strip.grid.height === image.height
  const isPlain = isRow || strip.evidence === 'plain'
  const least = isRow ? LEAST_IN_A_ROW : LEAST_IN_A_BLOCK
  return isPlain && countFigures(image, strip) >= least && areVaried(image, strip) ? strip : null
}

/** Cuts an image as it was cut before, unless it has been redrawn at another size or plainly on another grid. */
export function sliceAsKnown(image: RgbaImage, known: KnownCuts, guess: () => Strip | null): Strip | null {
  const { cuts, size, colorKey } = known
  const keyed = colorKey ? withoutColor(image, colorKey) : image
  const rects = cuts.flatMap(({ rect }) => rect ?? [])
  const [first] = rects
  if (!first) return (size ? isSameSize(size, image) : cuts[0]?.hash === hashImage(keyed)) ? null : guess()

  const grid = gridThrough(first, rects)
  const isThere = ({ rect, hash }: KnownCuts['cuts'][number]): boolean =>
    rect !== undefined && hash === hashImage(crop(keyed, rect))
  if (!rects.every((rect) => isCellOf(grid, rect))) {
    const guessed = guess()
    const agrees = rects.every((rect) => guessed?.frames.some((frame) => isSameRect(frame, rect)))
    return !agrees && cuts.every(isThere) ? unevenOn(rects, colorKey) : (guessed ?? figuresOf(image, colorKey))
  }
  const isRecognised = cuts.some(isThere)
  const guessed = isRecognised ? null : guess()
  const fits = (image.width - grid.margin.x) % (grid.width + grid.spacing.x) === 0 && image.height % grid.height === 0
  const isKept = isRecognised || (fits && (!guessed || guessed.evidence === 'likely'))
  const strip = isKept ? stripOn(image, grid, colorKey) : guessed
  if (!strip || !isSameSize(strip.grid, grid)) return strip ?? guess()
  // A strip that was read without its blank cells does not gain them, which would change its timing.
  const skipsBlanks = withInnerBlanks(rects, grid).length > rects.length
  const inked = colorKey === strip.colorKey ? keyed : image
  return skipsBlanks ? { ...strip, frames: strip.frames.filter((cell) => visibleBounds(inked, cell)) } : strip
}

export function sizeKeyOf({ width, height }: Size): string {
  return `${width}x${height}`
}

/** The cell that strips of several lengths, across or down, are all a whole number of. */
export function commonCell(sizes: Size[]): Size | undefined {
  const [widths, heights] = [uniq(sizes.map(({ width }) => width)), uniq(sizes.map(({ height }) => height))]
  const [sides, lengths] = widths.length === 1 ? [widths, heights] : [heights, widths]
  const step = lengths.reduce(gcd, 0)
  const isTelling = lengths.length >= LEAST_IN_A_ROW && Math.max(...lengths) > LEAST_IN_A_ROW * step
  if (sides.length > 1 || !isTelling || step < LEAST_CELL_SIDE) return undefined
  return { width: widths.reduce(gcd, 0), height: heights.reduce(gcd, 0) }
}

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b)
}

function figuresOf(image: RgbaImage, colorKey: string | undefined): Strip | null {
  const ink = inkOf(image, colorKey)
  const frames = separateSprites(ink, findIslands(ink))
  return frames.length > 0 ? unevenOn(frames, colorKey) : null
}

/** Cuts by this grid, whatever the pixels say. Null if that leaves no frame. */
export function stripOn(image: RgbaImage, grid: Grid, colorKey: string | undefined): Strip | null {
  const slicing = sliceByGrid(image, grid, colorKey)
  const frames = withInnerBlanks(slicing.frames, grid)
  return frames.length > 0 ? { ...slicing, grid, frames, evidence: 'stated' } : null
}

/** A blank cell before a drawn one is a frame in which nothing shows. Only those that end a row are padding. */
function withInnerBlanks(drawn: Rect[], grid: Grid): Rect[] {
  const { width, height, margin, spacing } = grid
  const rowOf = ({ y }: Rect): number => Math.round((y - margin.y) / (height + spacing.y))
  const columnOf = ({ x }: Rect): number => Math.round((x - margin.x) / (width + spacing.x))
  const upTo = (last: number): number[] => range(last + 1)
  const last = drawn.at(-1)
  if (last && drawn.every((cell) => columnOf(cell) === 0)) return upTo(rowOf(last)).map((row) => cellRect(grid, 0, row))
  return [...groupBy(drawn, rowOf)].flatMap(([row, cells]) =>
    upTo(Math.max(...cells.map(columnOf))).map((column) => cellRect(grid, column, row)),
  )
}

/** How many cells hold a figure. None if most are filled to their edges, as a backdrop's or a tileset's are. */
function countFigures(image: RgbaImage, { frames, colorKey }: Slicing): number {
  const keyed = colorKey ? withoutColor(image, colorKey) : image
  const drawn = frames.filter((cell) => visibleBounds(keyed, cell))
  const figures = drawn.filter((cell) => pixelsOf(crop(keyed, cell)).some((pixel) => !isVisible(pixel)))
  return figures.length > drawn.length / 2 ? figures.length : 0
}

/** How many figures of about one size stand apart in it, on any plain ground. */
export function countLooseFigures(image: RgbaImage): number {
  const islands = findIslands(inkOf(image, findColorKey(image)))
  const areas = islands.map(({ area }) => area).filter((area) => area >= LEAST_FIGURE_AREA)
  // A sheet may also hold a few large things, such as a box of credits.
  const usual = median(areas)
  const figures = areas.filter((area) => area * MOST_AREA_RATIO >= usual && area <= usual * MOST_AREA_RATIO)
  return sum(figures) * MOST_AREA_RATIO >= sum(areas) ? figures.length : 0
}

/** No cell of it could hold a figure, so no grid need be sought. Such images are a pack's largest. */
function isBackdrop(image: RgbaImage, file: string, { cell, colorKey }: ImportOptions): boolean {
  if (cell || colorKey || !pixelsOf(image).every(isVisible)) return false
  const isScreenSized =
    image.width * image.height >= SCREEN_PIXELS && !namesASheet(stemOf(file)) && !namesAState(stemOf(file))
  return colorKey === null || (isScreenSized ? !standsOnMagenta(image) : !findColorKey(image))
}

function suggestsFrames(file: string): boolean {
  const stem = stemOf(file)
  return sizeInName(file) !== null || namesASheet(stem) || [stem, lastStepOf(splitPath(file)[0])].some(namesAState)
}

/** Whether it is plainly one drawing with a name of its own, so that no grid need be sought. A folder may hold thousands. */
export function isIcon(file: string, image: RgbaImage, { cell, margin, spacing, colorKey }: ImportOptions): boolean {
  const { width, height } = image
  if ((cell ?? margin ?? spacing) || width >= 1.5 * height || Math.max(width, height) > LARGE_ICON_SIDE) return false
  if (isNumbered(stemOf(file)) || suggestsFrames(file)) return false
  const islands = findIslands(inkOf(image, colorKey === undefined ? findColorKey(image) : (colorKey ?? undefined)))
  const main = maxBy(islands, ({ area }) => area)
  if (!main) return false
  const share = main.area / sumBy(islands, ({ area }) => area)
  if (Math.max(width, height) <= SMALL_ICON_SIDE && islands.length < LEAST_IN_A_BLOCK && share > 0.4) return true
  // Tiles, and figures that touch, are one island too, but they reach a side or the top.
  return share > 2 / 3 && main.x > 0 && main.y > 0 && main.x + main.width < width
}

/** A repeating beam also fits a grid. */
function areVaried(image: RgbaImage, { frames }: Slicing): boolean {
  return new Set(frames.map((cell) => hashImage(crop(image, cell)))).size > 1
}

/** Whether it has room for a row of frames. */
export function isLong({ width, height }: Size): boolean {
  return width >= LEAST_IN_A_ROW * height
}

function mayBeStrip(file: string, { width, height }: Size, isAmongStates: boolean): boolean {
  const size = sizeInName(file)
  const stem = stemOf(file)
  if (size) return !isSameSize(size, { width, height }) && !TILES_AND_FRAME.test(stem)
  if (!isNumbered(stem) || framesInName(file, { width, height })) return true
  // `Attack1.png` beside `Idle.png` is the first attack, not the first frame.
  return isAmongStates && namesAState(stem) && width >= 2 * height
}

/** Only a grid counts: the loose parts of one drawing are no frames. */
export function sliceOnGrid(file: string, image: RgbaImage, options: ImportOptions): Strip | null {
  return onGrid(visibleBounds(image) && sliceSheet(image, file, options))
}

/** Figures of one build are frames. The pieces of one pose differ more. */
function unevenStrip(image: Size, { frames, colorKey, sure }: GuessedSlicing): Strip | null {
  const areas = frames.map(areaOf)
  const areAlike = Math.min(...areas) * MOST_AREA_RATIO >= Math.max(...areas)
  const mayBeKeyed = sure || !colorKey || colorKey === MAGENTA_KEY
  return areAlike && mayBeKeyed && frames.length >= (isLong(image) ? 2 : LEAST_IN_A_BLOCK)
    ? unevenOn(frames, colorKey)
    : null
}

function unevenOn(frames: Rect[], colorKey: string | undefined): Strip {
  const [width, height] = [
    Math.max(...frames.map((each) => each.width)),
    Math.max(...frames.map((each) => each.height)),
  ]
  return { grid: plainGrid({ width, height }), frames, colorKey, evidence: 'likely', isUneven: true }
}

/** Its cell, unless it has none. */
export function cellOf(strip: Strip | null): Grid | undefined {
  return strip && !strip.isUneven ? strip.grid : undefined
}

function onGrid(slicing: GuessedSlicing | null): Strip | null {
  if (!slicing?.grid) return null
  const { grid, frames } = slicing
  return { ...slicing, grid, frames: withInnerBlanks(frames, grid), evidence: slicing.sure ? 'plain' : 'likely' }
}
