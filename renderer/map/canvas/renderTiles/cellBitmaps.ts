import { clamp } from 'es-toolkit'
import type { Rect, Size } from '#shared/base/geometry'
import { drawImage, shadeOf, type Shade } from '#shared/formats/png/drawImage'
import { createImage, pixelsOf, type RgbaImage } from '#shared/imaging/image'
import { keyOf, type Cell } from '#shared/map/cell'
import { blitBounds, nextTileChangeMs, tileBlit, tileExtent, type Blit } from '#shared/map/drawing/blits'
import { compose } from '#shared/map/drawing/matrix'
import { channelsOf } from '#shared/map/drawing/placedLayers'
import { geometryOf, type GridGeometry } from '#shared/map/gridGeometry'
import type { Color, GameMap, SizedImage } from '#shared/map/model'
import { tilesetOf } from '#shared/map/tiles'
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

/** For cells that stand for something other than tiles, each drawn within its own block. */
export function patternStyle(geometry: GridGeometry, bounds: Rect, bitmapOf: CellStyle['bitmapOf']): CellStyle {
  return { geometry, bounds, extent: ONE_CELL, order: 'right-down', finestLevel: 0, bitmapOf }
}

/** A tile as it lies in cell 0, 0, drawn as the `png` export draws it. Shrinking averages its pixels. */
function tileBitmap(blit: Blit, source: RgbaImage, { scale }: Detail, shade: Shade): CellBitmap {
  const bounds = blitBounds(blit)
  const [x, y] = [Math.round(bounds.x * scale.x), Math.round(bounds.y * scale.y)]
  const width = Math.max(1, Math.round((bounds.x + bounds.width) * scale.x) - x)
  const height = Math.max(1, Math.round((bounds.y + bounds.height) * scale.y) - y)
  const samples = clamp(Math.round(1 / scale.x), 1, MOST_SAMPLES)
  const fine = createImage(width * samples, height * samples)
  const [across, down] = [fine.width / bounds.width, fine.height / bounds.height]
  const toFine = compose([across, 0, 0, down, -bounds.x * across, -bounds.y * down], blit.transform)
  drawImage(fine, source, blit.rect, toFine, shade)
  return { x, y, width, height, pixels: samples === 1 ? pixelsOf(fine) : shrunk(fine, samples), untilMs: Infinity }
}

function shrunk(image: RgbaImage, by: number): Uint32Array {
  const pixels = pixelsOf(image)
  return patternBitmap({ width: image.width / by, height: image.height / by }, (column, row) => {
    let [red, green, blue, alpha] = [0, 0, 0, 0]
    for (let y = row * by; y < (row + 1) * by; y++) {
      for (let x = column * by; x < (column + 1) * by; x++) {
        const pixel = pixels[y * image.width + x] ?? 0
        const weight = pixel >>> 24
        red += (pixel & 255) * weight
        green += ((pixel >> 8) & 255) * weight
        blue += ((pixel >> 16) & 255) * weight
        alpha += weight
      }
    }
    return alpha && pack(red / alpha, green / alpha, blue / alpha, alpha / by ** 2)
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
    if (blit && pixels) return { ...tileBitmap(blit, pixels, detail, shade), untilMs }
    const stripes = (x: number, y: number): number => MISSING[(x + y) & 4 ? 1 : 0]
    return { ...patternBitmap(detail.block, pixels === null ? stripes : () => 0), untilMs }
  }
}

export function tileStyle(map: GameMap, options: TileOptions): CellStyle {
  const bitmapOf = tileBitmaps(map, options, (cell, timeMs) => tileBlit(map, cell, 0, 0, timeMs))
  const { bounds, renderOrder: order } = map
  const geometry = geometryOf(map)
  return { geometry, bounds, extent: geometry.cellsIn(tileExtent(map)), order, finestLevel: 0, bitmapOf }
}
