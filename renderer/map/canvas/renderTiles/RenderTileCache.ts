import { intersection, type Rect } from '#shared/base/geometry'
import type { RgbaImage } from '#shared/imaging/image'
import { chunkKeysIn } from '#shared/map/cellGrid'
import { chunkIn, type CellGrid } from '#shared/map/chunks'
import { cellsBehind, detailFor, paintPiece, type Cells, type Detail, type Glyph, type Look } from './rasterize'

interface Disposable {
  close(): void
}

interface Piece<Bitmap> {
  /** In cells. */
  area: Rect
  bitmap: Bitmap | null
  look: Look
  grids: CellGrid[]
  untilMs: number
}

/** A picture of `area`, of which only `clip` is to show. Both are in cells. */
export interface Placed<Bitmap> {
  bitmap: Bitmap
  area: Rect
  clip?: Rect
}

export interface PieceRequest {
  look: Look
  cells: Cells
  /** In the layer's pixels. */
  visible: Rect
  deviceZoom: number
  timeMs: number
  /** Asked before each piece is painted but the first. */
  hasTime(): boolean
}

const SPARE_PIECES = 16

/** One layer's cells as square pictures. It keeps about two screenfuls, and paints again only what has changed. */
export class PieceCache<Bitmap extends Disposable> {
  /** The least recently used first. */
  readonly #pieces = new Map<string, Piece<Bitmap>>()
  #glyphs?: { look: Look; level: number; byValue: Map<number, Glyph> }

  constructor(private readonly upload: (image: RgbaImage) => Bitmap) {}

  /** What to draw now, and when to ask again: at once if time ran out, and never if nothing moves. */
  update(request: PieceRequest): { placed: Placed<Bitmap>[]; nextMs: number } {
    const { look, cells, timeMs } = request
    const detail = detailFor(look.tile, request.deviceZoom, look.finestLevel)
    const areas = areasInView(look, request.visible, detail)
    const placed: Placed<Bitmap>[] = []
    const lacking: Rect[] = []
    let [nextMs, hasPainted] = [Infinity, false]
    for (const area of areas) {
      const key = `${detail.level} ${area.x} ${area.y}`
      let piece = this.#pieces.get(key)
      if (piece && isCurrent(piece, request)) piece.grids = cells.grids
      else if (hasPainted && !request.hasTime()) nextMs = timeMs
      else {
        piece?.bitmap?.close()
        piece = this.#paint(request, area, detail)
        hasPainted = true
      }
      if (!piece) {
        lacking.push(area)
        continue
      }
      this.#pieces.delete(key)
      this.#pieces.set(key, piece)
      nextMs = Math.min(nextMs, piece.untilMs)
      if (piece.bitmap) placed.push({ bitmap: piece.bitmap, area: piece.area })
    }
    this.trim(2 * areas.length + SPARE_PIECES)
    return { placed: [...placed, ...lacking.flatMap((area) => this.#standIns(area))], nextMs }
  }

  trim(count: number): void {
    for (const [key, { bitmap }] of this.#pieces) {
      if (this.#pieces.size <= count) return
      bitmap?.close()
      this.#pieces.delete(key)
    }
  }

  #paint({ look, cells, timeMs }: PieceRequest, area: Rect, detail: Detail): Piece<Bitmap> {
    if (this.#glyphs?.look !== look || this.#glyphs.level !== detail.level) {
      this.#glyphs = { look, level: detail.level, byValue: new Map() }
    }
    const { byValue } = this.#glyphs
    const { image, untilMs } = paintPiece(look, cells, area, detail, (value) => {
      // As a signed integer it is a much quicker key.
      let glyph = byValue.get(value | 0)
      if (!glyph || glyph.untilMs <= timeMs) byValue.set(value | 0, (glyph = look.glyph(value, detail, timeMs)))
      return glyph
    })
    return { area, look, grids: cells.grids, untilMs, bitmap: image && this.upload(image) }
  }

  /** What the last zoom showed there, until the right piece has been painted. */
  #standIns(clip: Rect): Placed<Bitmap>[] {
    const overlapping = [...this.#pieces.values()].filter(({ area }) => intersection(area, clip))
    const latest = overlapping.at(-1)?.area.width
    return overlapping.flatMap(({ bitmap, area }) => (bitmap && area.width === latest ? { bitmap, area, clip } : []))
  }
}

function isCurrent(piece: Piece<unknown>, { look, cells: { grids }, timeMs }: PieceRequest): boolean {
  if (piece.look !== look || piece.untilMs <= timeMs || piece.grids.length !== grids.length) return false
  return grids.every((grid, index) => {
    const old = piece.grids[index] ?? grid
    return (
      old === grid ||
      chunkKeysIn(cellsBehind(look, piece.area)).every((key) => chunkIn(old, key) === chunkIn(grid, key))
    )
  })
}

function areasInView({ tile, bounds, reach }: Look, visible: Rect, { stride, blocks }: Detail): Rect[] {
  const shown = intersection(
    {
      x: visible.x / tile.width,
      y: visible.y / tile.height,
      width: visible.width / tile.width,
      height: visible.height / tile.height,
    },
    {
      x: bounds.x + reach.x,
      y: bounds.y + reach.y,
      width: bounds.width + reach.width - 1,
      height: bounds.height + reach.height - 1,
    },
  )
  if (!shown) return []
  const side = stride * blocks
  const areas: Rect[] = []
  for (let y = Math.floor(shown.y / side) * side; y < shown.y + shown.height; y += side) {
    for (let x = Math.floor(shown.x / side) * side; x < shown.x + shown.width; x += side) {
      areas.push({ x, y, width: side, height: side })
    }
  }
  return areas
}
