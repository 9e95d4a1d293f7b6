import type { ImportOptions } from '../../formats/importer'
import { type RgbaImage } from '../image'
import { gridCells, gridShape, type Grid } from '../grid'
import { findColorKey } from './background'
import { hasInk, inkOf } from './ink'
import { findIslands } from './islands'
import { rankGrids, type RankedGrid } from './rankGrids'
import { separateSprites } from './separateSprites'
import { sizeInName } from './sizeInName'
import { MAX_CELLS, type Slicing } from './slicing'

const GRID_GUESSES = 4

/**
 * The best guess first, then a few that really differ from it. Whatever is `known` is taken as given, and must leave
 * room for a cell. A blank image's guess has no frames.
 */
export function guessSlicings(image: RgbaImage, fileName: string, known: ImportOptions = {}): [Slicing, ...Slicing[]] {
  const colorKey = known.colorKey === undefined ? findColorKey(image) : (known.colorKey ?? undefined)
  const ink = inkOf(image, colorKey)
  const islands = findIslands(ink)
  const byGrid = (grid: Grid): Slicing => {
    return { grid, colorKey, frames: gridCells(grid, image).filter((cell) => hasInk(ink, cell)) }
  }

  const wantsGrid = Boolean(known.cell ?? known.margin ?? known.spacing)
  const ranked = distinctGrids(rankGrids(ink, islands, known, sizeInName(fileName)), image, wantsGrid)
  const guesses = ranked.map(({ grid }) => byGrid(grid))
  if (wantsGrid) return [guesses[0] ?? byGrid(plainGrid(image, known)), ...guesses.slice(1)]

  const sprites = separateSprites(islands)
  const whole = byGrid(plainGrid(image, {}))
  const gridless = sprites.length > 1 ? [{ grid: null, colorKey, frames: sprites }, whole] : [whole]
  const likely = ranked.filter(({ score }) => score > 0).length
  const [best = whole, ...others] = [...guesses.slice(0, likely), ...gridless, ...guesses.slice(likely)]
  return [best, ...others]
}

/** Only the best grid of each shape, since the rest differ from it by a pixel or two. */
function distinctGrids(ranked: RankedGrid[], image: RgbaImage, allowsOneCell: boolean): RankedGrid[] {
  const byShape = new Map<string, RankedGrid>()
  for (const entry of ranked) {
    const { columns, rows } = gridShape(entry.grid, image)
    const [shape, cells] = [`${columns}x${rows}`, columns * rows]
    if ((cells > 1 || allowsOneCell) && cells <= MAX_CELLS && !byShape.has(shape)) byShape.set(shape, entry)
  }
  return [...byShape.values()].slice(0, GRID_GUESSES)
}

function plainGrid(image: RgbaImage, { cell, margin = { x: 0, y: 0 }, spacing = { x: 0, y: 0 } }: ImportOptions): Grid {
  const { width, height } = cell ?? { width: image.width - margin.x, height: image.height - margin.y }
  return { width, height, margin, spacing }
}
