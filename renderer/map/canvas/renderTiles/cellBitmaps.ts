import { clamp } from 'es-toolkit'
import { inflated, minus, type Rect, type Size } from '#shared/base/geometry'
import { drawImage, shadeOf, type Shade } from '#shared/map/drawing/drawImage'
import { createImage, pixelsOf, type RgbaImage } from '#shared/imaging/image'
import { keyOf, type Cell } from '#shared/map/cell'
import { blitBounds, nextTileChangeMs, tileBlit, tileExtent, type Blit } from '#shared/map/drawing/blits'
import { compose, placement } from '#shared/map/drawing/matrix'
import { channelsOf } from '#shared/map/drawing/placedLayers'
import { geometryOf, shareOfCell, type GridGeometry } from '#shared/map/gridGeometry'
import type { Color, GameMap, SizedImage } from '#shared/map/model'
import { tilesetOf } from '#shared/map/tiles'
import { cellBox, isStaggered } from '#shared/runtime/projection'
import type { CellBitmap, CellStyle, Detail } from './rasterize'

export const ONE_CELL = { x: 0, y: 0, width: 1, height: 1 }

export const NO_BITMAP = patternBitmap({ width: 0, height: 0 }, () => 0)

const MOST_SAMPLES = 8

export function pixelOf(color: Color): number {
  return pack(...channelsOf(color))
}

/** A bitmap that fills its block with a pattern. */
export function patternBitmap({ width, height }: Size, pixelAt: (x: number, y: number) => number): CellBitmap {
  const pixels = new Uint32Array(width * height).map((_, at) => pixelAt(at % width, Math.floor(at / width)))
  return { x: 0, y: 0, width, height, pixels, untilMs: Infinity }
}

/** For cells that stand for something other than tiles, each drawn within its own outline. */
export function patternStyle(geometry: GridGeometry, bounds: Rect, bitmapOf: CellStyle['bitmapOf']): CellStyle {
  const shaped: CellStyle['bitmapOf'] = (value, detail, timeMs) =>
    inCell(geometry, detail, (block) => bitmapOf(value, { ...detail, block }, timeMs))
  return { geometry, bounds, extent: ONE_CELL, order: 'right-down', finestLevel: 0, bitmapOf: shaped }
}

const SMALLEST_SHAPED_PIXELS = 4

/** A pattern for an upright block, laid on an isometric cell's ground, or cut to a staggered cell's outline. */
function inCell(geometry: GridGeometry, { block }: Detail, patternFor: (block: Size) => CellBitmap): CellBitmap {
  const { orientation } = geometry.grid
  if (!orientation || Math.max(block.width, block.height) < SMALLEST_SHAPED_PIXELS) return patternFor(block)
  const { width, height, pixels } = patternFor(orientation === 'isometric' ? { ...block, width: block.height } : block)
  if (width === 0) return NO_BITMAP
  return patternBitmap(block, (x, y) => {
    const at = shareOfCell(geometry, { x: (x + 0.5) / block.width, y: (y + 0.5) / block.height })
    return (at && pixels[Math.floor(at.y * height) * width + Math.floor(at.x * width)]) ?? 0
  })
}

/** A tile as it lies in its cell's box, drawn as the `png` export draws it. Shrinking averages its pixels. */
function tileBitmap(blit: Blit, source: RgbaImage, { scale }: Detail, shade: Shade, interlocks: boolean): CellBitmap {
  const bounds = blitBounds(blit)
  const [x, y] = [Math.round(bounds.x * scale.x), Math.round(bounds.y * scale.y)]
  const width = Math.max(1, Math.round((bounds.x + bounds.width) * scale.x) - x)
  const height = Math.max(1, Math.round((bounds.y + bounds.height) * scale.y) - y)
  const samples = clamp(Math.round(1 / scale.x), 1, MOST_SAMPLES)
  const fine = createImage(width * samples, height * samples)
  const [across, down] = [fine.width / bounds.width, fine.height / bounds.height]
  const toFine = compose([across, 0, 0, down, -bounds.x * across, -bounds.y * down], blit.transform)
  drawImage(fine, source, blit.rect, toFine, shade)
  return {
    x,
    y,
    width,
    height,
    pixels: samples === 1 ? pixelsOf(fine) : shrunk(fine, samples, interlocks),
    untilMs: Infinity,
  }
}

/** Slanted edges that meet would each be half clear, and show as a seam, so for tiles that `interlock` they are made firmer. */
function shrunk(image: RgbaImage, by: number, interlocks: boolean): Uint32Array {
  const pixels = pixelsOf(image)
  return patternBitmap({ width: image.width / by, height: image.height / by }, (column, row) => {
    let [red, green, blue, alpha, firmest] = [0, 0, 0, 0, 0]
    for (let y = row * by; y < (row + 1) * by; y++) {
      for (let x = column * by; x < (column + 1) * by; x++) {
        const pixel = pixels[y * image.width + x] ?? 0
        const weight = pixel >>> 24
        red += (pixel & 255) * weight
        green += ((pixel >> 8) & 255) * weight
        blue += ((pixel >> 16) & 255) * weight
        alpha += weight
        firmest = Math.max(firmest, weight)
      }
    }
    const mean = alpha / by ** 2
    return alpha && pack(red / alpha, green / alpha, blue / alpha, interlocks ? Math.min(firmest, 3 * mean) : mean)
  }).pixels
}

function pack(red: number, green: number, blue: number, alpha: number): number {
  return Math.round(red) | (Math.round(green) << 8) | (Math.round(blue) << 16) | (Math.round(alpha) << 24)
}

export interface TileOptions {
  opacity: number
  tint?: Color
  animated: boolean
  /** Undefined while it loads, and null when it is missing. */
  pixelsOf: (image: SizedImage) => RgbaImage | null | undefined
}

/** Smaller tiles than this stand still: there would be many to paint again, and little to see. */
const SMALLEST_ANIMATED_PIXELS = 8
const MISSING = [pixelOf('#ff5c8ab0'), pixelOf('#ff5c8a40')] as const

/** Opacity goes into each tile rather than the layer, so that tiles which overlap show through as they do in Tiled. */
export function tileBitmaps(
  map: GameMap,
  { opacity, tint, animated, pixelsOf }: TileOptions,
  blitOf: (cell: Cell, timeMs: number) => Blit | undefined,
): CellStyle['bitmapOf'] {
  return (cell, detail, timeMs, ownOpacity = 1) => {
    const shade = shadeOf({ tint, opacity: opacity * ownOpacity })
    const moves = animated && (detail.level === 0 || detail.block.width >= SMALLEST_ANIMATED_PIXELS)
    const tileset = tilesetOf(map, cell)?.tileset
    const untilMs = moves && tileset ? nextTileChangeMs(tileset, keyOf(cell), timeMs) : Infinity
    const blit = blitOf(cell, moves ? timeMs : 0)
    const pixels = blit ? pixelsOf(blit.image) : null
    if (blit && pixels) return { ...tileBitmap(blit, pixels, detail, shade, map.orientation !== undefined), untilMs }
    const stripes = (x: number, y: number): number => MISSING[(x + y) & 4 ? 1 : 0]
    const missing = inCell(geometryOf(map), detail, (block) =>
      patternBitmap(block, pixels === null ? stripes : () => 0),
    )
    return { ...missing, untilMs }
  }
}

export function tileStyle(map: GameMap, options: TileOptions): CellStyle {
  const toBox = placement(minus({ x: 0, y: 0 }, cellBox(map, 0, 0)))
  const bitmapOf = tileBitmaps(map, options, (cell, timeMs) => {
    const blit = tileBlit(map, cell, 0, 0, timeMs)
    return blit && { ...blit, transform: compose(toBox, blit.transform) }
  })
  const { bounds, renderOrder: order } = map
  const geometry = geometryOf(map)
  // Which cells a tile overlaps differs by one between shifted lines and the others.
  const extent = inflated(geometry.cellsIn(tileExtent(map)), isStaggered(map) ? 1 : 0)
  return { geometry, bounds, extent, order, finestLevel: 0, bitmapOf }
}
