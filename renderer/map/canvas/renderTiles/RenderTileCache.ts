import weakMemoize from '@emotion/weak-memoize'
import { memoize, sortBy, sumBy } from 'es-toolkit'
import { shallow } from 'zustand/shallow'
import { groupBy } from '#shared/base/collections'
import { areaOf, intersection, union, type Rect } from '#shared/base/geometry'
import type { RgbaImage } from '#shared/imaging/image'
import {
  cellsShownIn,
  detailFor,
  latticeOf,
  type CellBitmap,
  type RasterSource,
  type CellStyle,
  type Detail,
} from './rasterize'

/** A collision object that is dragged makes new kinds of cell at every step. */
const MOST_CELL_BITMAPS = 8192

/** A slider makes a new one at every step. */
const MOST_OPACITIES = 64

/** By style, level, opacity and value. */
const cellBitmapsOf = weakMemoize((_style: CellStyle) =>
  memoize((_level: number) => new Map<number, Map<number, CellBitmap>>()),
)

interface RenderTile<Bitmap> {
  /** Of the lattice. */
  area: Rect
  level: number
  bitmap: Bitmap | null
  style: CellStyle
  revision: unknown[]
  inputs: unknown[]
  untilMs: number
}

/** A render tile on its way. One of many layers may take longer than a frame. */
interface Painting<Bitmap> {
  /** All that it was begun for. */
  basis: unknown[]
  steps: Generator<void, RenderTile<Bitmap>>
}

/** A picture of `area`, of which only `clip` is to show. Both are of the lattice. */
interface PlacedBitmap<Bitmap> {
  bitmap: Bitmap
  area: Rect
  clip?: Rect
}

export interface RenderRequest {
  style: CellStyle
  cells: RasterSource
  /** In the layer's pixels. */
  visible: Rect
  deviceZoom: number
  timeMs: number
  /** Asked before each render tile is painted, but for the first that is out of date: no layer's edit is kept waiting. */
  hasTime: () => boolean
}

const SPARE_RENDER_TILES = 16

/** One layer's cells as square pictures. It keeps about two screenfuls, and paints again only what has changed. */
export class RenderTileCache<Bitmap extends { close(): void }> {
  /** The least recently used first. */
  readonly #tiles = new Map<string, RenderTile<Bitmap>>()
  #unfinished: Painting<Bitmap> | undefined

  constructor(private readonly upload: (image: RgbaImage) => Bitmap) {}

  /** What to draw now, and when to ask again: at once if time ran out, and never if nothing moves. */
  update(request: RenderRequest): { placed: PlacedBitmap<Bitmap>[]; nextMs: number } {
    const { style, cells, timeMs } = request
    const detail = detailFor(style.geometry.cellSize, request.deviceZoom, style.finestLevel)
    const areas = areasInView(style, request.visible, detail)
    this.#keepCoarser(areas, detail.level)
    const placed: PlacedBitmap<Bitmap>[] = []
    const lacking: Rect[] = []
    let [nextMs, hasPainted] = [Infinity, false]
    for (const area of areas) {
      const key = `${detail.level} ${area.x} ${area.y}`
      let tile = this.#tiles.get(key)
      if (tile && isCurrent(tile, request, detail)) tile.revision = cells.revision
      else if ((hasPainted || !tile) && !request.hasTime()) nextMs = timeMs
      else {
        tile?.bitmap?.close()
        const basis = [key, style, ...cells.revision]
        // One that is out of date is finished at once, so that an edit shows.
        tile = this.#work({ basis, steps: this.#paint(request, area, detail) }, tile ? () => true : request.hasTime)
        if (!tile) nextMs = timeMs
        hasPainted = true
      }
      if (!tile) {
        lacking.push(area)
        continue
      }
      this.#use(key, tile)
      nextMs = Math.min(nextMs, tile.untilMs)
      if (tile.bitmap) placed.push({ bitmap: tile.bitmap, area: tile.area })
    }
    this.trim(2 * areas.length + SPARE_RENDER_TILES)
    return { placed: [...placed, ...lacking.flatMap((area) => this.#fallbacks(area, detail.level))], nextMs }
  }

  trim(count: number): void {
    for (const [key, { bitmap }] of this.#tiles) {
      if (this.#tiles.size <= count) return
      bitmap?.close()
      this.#tiles.delete(key)
    }
  }

  /** Those over the view are few, and are all that there is to show round it when the zoom goes back out. */
  #keepCoarser(areas: Rect[], level: number): void {
    const view = areas.length > 0 && areas.reduce(union)
    const kept = [...this.#tiles].filter(([, tile]) => view && tile.level > level && intersection(tile.area, view))
    for (const [key, tile] of kept) this.#use(key, tile)
  }

  #use(key: string, tile: RenderTile<Bitmap>): void {
    this.#tiles.delete(key)
    this.#tiles.set(key, tile)
  }

  /** Goes on from where the same painting was left. Undefined if time runs out again. */
  #work(wanted: Painting<Bitmap>, hasTime: () => boolean): RenderTile<Bitmap> | undefined {
    const painting = this.#unfinished && shallow(this.#unfinished.basis, wanted.basis) ? this.#unfinished : wanted
    let step = painting.steps.next()
    while (!step.done && hasTime()) step = painting.steps.next()
    if (!step.done) this.#unfinished = painting
    else if (painting === this.#unfinished) this.#unfinished = undefined
    return step.done ? step.value : undefined
  }

  *#paint({ style, cells, timeMs }: RenderRequest, area: Rect, detail: Detail): Painting<Bitmap>['steps'] {
    const byOpacity = cellBitmapsOf(style)(detail.level)
    if (byOpacity.size > MOST_OPACITIES) byOpacity.clear()
    const { image, untilMs } = yield* cells.rasterize(style, area, detail, (value, opacity = 1) => {
      let byValue = byOpacity.get(opacity)
      if (!byValue) byOpacity.set(opacity, (byValue = new Map()))
      // As a signed integer it is a much quicker key.
      let cellBitmap = byValue.get(value | 0)
      if (!cellBitmap || cellBitmap.untilMs <= timeMs) {
        if (byValue.size > MOST_CELL_BITMAPS) byValue.clear()
        byValue.set(value | 0, (cellBitmap = style.bitmapOf(value, detail, timeMs, opacity)))
      }
      return cellBitmap
    })
    const inputs = cells.inputsOf(cellsShownIn(style, area), detail)
    const bitmap = image && this.upload(image)
    return { area, level: detail.level, style, revision: cells.revision, inputs, untilMs, bitmap }
  }

  /** Until the right render tile has been painted: those of the nearest level that has all of it, or else that has some. */
  #fallbacks(clip: Rect, level: number): PlacedBitmap<Bitmap>[] {
    const overlapping = [...this.#tiles.values()].filter(({ area }) => intersection(area, clip))
    const nearestFirst = sortBy(overlapping, [(tile) => Math.abs(tile.level - level)])
    const levels = [...groupBy(nearestFirst, (tile) => tile.level).values()]
    const shown = levels.find((tiles) => sumBy(tiles, ({ area }) => areaOf(area)) >= areaOf(clip)) ?? levels[0] ?? []
    return shown.flatMap(({ bitmap, area }) => (bitmap ? { bitmap, area, clip } : []))
  }
}

function isCurrent(tile: RenderTile<unknown>, { style, cells, timeMs }: RenderRequest, detail: Detail): boolean {
  if (tile.style !== style || tile.untilMs <= timeMs) return false
  return (
    shallow(tile.revision, cells.revision) ||
    shallow(tile.inputs, cells.inputsOf(cellsShownIn(style, tile.area), detail))
  )
}

function areasInView({ geometry, bounds, extent }: CellStyle, visible: Rect, { stride, blocks }: Detail): Rect[] {
  const covered = geometry.boundsOf({
    x: bounds.x + extent.x,
    y: bounds.y + extent.y,
    width: bounds.width + extent.width - 1,
    height: bounds.height + extent.height - 1,
  })
  const seen = intersection(covered, visible)
  if (!seen) return []
  const shown = latticeOf(geometry).cellsIn(seen)
  const side = stride * blocks
  const areas: Rect[] = []
  for (let y = Math.floor(shown.y / side) * side; y < shown.y + shown.height; y += side) {
    for (let x = Math.floor(shown.x / side) * side; x < shown.x + shown.width; x += side) {
      areas.push({ x, y, width: side, height: side })
    }
  }
  return areas
}
