import { intersection, type Point, type Rect, type Size } from '#shared/base/geometry'
import { createImage, pixelsOf, type RgbaImage } from '#shared/imaging/image'
import { chunkKeysIn, chunkRect, indexInChunk } from '#shared/map/cellGrid'
import { chunkIn, type CellGrid, type Chunk } from '#shared/map/chunks'
import type { GridGeometry } from '#shared/map/gridGeometry'
import type { RenderOrder } from '#shared/map/model'

/** How finely cells are painted for one range of zooms. */
export interface Detail {
  /** 0 is the art's own resolution, and each level halves it. */
  level: number
  /** How many cells on a side make one block. It is 1 until a cell is smaller than a pixel. */
  stride: number
  /** A block's size in a render tile, in whole pixels. */
  block: Size
  /** A render tile's pixels for each pixel of the world. */
  scale: Point
  /** How many blocks on a side make one render tile. */
  blocks: number
}

const RENDER_TILE_PIXELS = 256
const SMALLEST_RENDER_TILE_PIXELS = 32
// Going coarser a little early spares painting four pixels for each one on screen.
const LEVEL_BIAS = 0.25

export function detailFor(tile: Size, deviceZoom: number, finestLevel: number): Detail {
  const level = Math.max(finestLevel, Math.floor(LEVEL_BIAS - Math.log2(deviceZoom)))
  const shrunk = (pixels: number): number => Math.max(1, Math.round(pixels / 2 ** level))
  const block = { width: shrunk(tile.width), height: shrunk(tile.height) }
  const stride = 2 ** Math.max(0, Math.floor(level - Math.log2(Math.max(tile.width, tile.height))))
  // Coarse render tiles are smaller, so that one edit never has too many cells read again.
  const pixels = Math.max(SMALLEST_RENDER_TILE_PIXELS, RENDER_TILE_PIXELS / stride)
  return {
    level,
    stride,
    block,
    scale: { x: block.width / (stride * tile.width), y: block.height / (stride * tile.height) },
    blocks: Math.max(1, Math.round(pixels / Math.max(block.width, block.height))),
  }
}

/** The pixels that stand for one cell's value, placed from the corner of its block. */
export interface CellBitmap extends Rect {
  pixels: Uint32Array
  /** When an animation shows its next frame. */
  untilMs: number
}

/** How cells are shown. A new one has every render tile painted again, so make it only when something in it changes. */
export interface CellStyle {
  geometry: GridGeometry
  /** In cells. */
  bounds: Rect
  /** The cells that a tile in cell 0, 0 may overlap. */
  extent: Rect
  order: RenderOrder
  finestLevel: number
  bitmapOf(value: number, detail: Detail, timeMs: number): CellBitmap
}

/** The values to show. They change only where a chunk of one of `grids` is replaced. */
export interface CellSource {
  grids: CellGrid[]
  chunkAt(key: number): Chunk | undefined
}

export function cellsOfGrid(grid: CellGrid): CellSource {
  return { grids: [grid], chunkAt: (key) => chunkIn(grid, key) }
}

interface Raster {
  /** Null when there is nothing to show. */
  image: RgbaImage | null
  untilMs: number
}

/** The cells that can affect how an area looks. */
export function cellsAffecting({ extent }: Pick<CellStyle, 'extent'>, { x, y, width, height }: Rect): Rect {
  const [across, down] = [extent.width - 1, extent.height - 1]
  return { x: x - extent.x - across, y: y - extent.y - down, width: width + across, height: height + down }
}

/** Paints an area of cells, with whatever overhangs it. A canvas would take a call for each tile, many times slower. */
export function rasterize(
  style: CellStyle,
  cells: CellSource,
  area: Rect,
  { stride, block, blocks }: Detail,
  bitmapOf: (value: number) => CellBitmap,
): Raster {
  const behind = intersection(cellsAffecting(style, area), style.bounds)
  const read = behind && readBlocks(cells, behind, stride)
  if (!read) return { image: null, untilMs: Infinity }
  const image = createImage(blocks * block.width, blocks * block.height)
  const target = { width: image.width, height: image.height, pixels: pixelsOf(image) }
  const [leftward, upward] = [style.order.startsWith('left'), style.order.endsWith('up')]
  const [left, top] = [read.x - area.x / stride, read.y - area.y / stride]
  let untilMs = Infinity
  for (let down = 0; down < read.height; down++) {
    const row = upward ? read.height - 1 - down : down
    for (let across = 0; across < read.width; across++) {
      const column = leftward ? read.width - 1 - across : across
      const value = read.values[row * read.width + column]
      if (!value) continue
      const cellBitmap = bitmapOf(value)
      untilMs = Math.min(untilMs, cellBitmap.untilMs)
      const x = (left + column) * block.width + cellBitmap.x
      layOver(target, cellBitmap, x, (top + row) * block.height + cellBitmap.y)
    }
  }
  return { image, untilMs }
}

/** One value for each block: any that is not empty, so that a thin line still shows from far away. */
function readBlocks(cells: CellSource, area: Rect, stride: number): (Rect & { values: Uint32Array }) | null {
  const shift = Math.log2(stride)
  const [x, y] = [area.x >> shift, area.y >> shift]
  const width = ((area.x + area.width - 1) >> shift) - x + 1
  const height = ((area.y + area.height - 1) >> shift) - y + 1
  let values: Uint32Array | undefined
  for (const key of chunkKeysIn(area)) {
    const chunk = cells.chunkAt(key)
    const part = chunk && intersection(chunkRect(key), area)
    if (!part) continue
    values ??= new Uint32Array(width * height)
    for (let row = part.y; row < part.y + part.height; row++) {
      const start = ((row >> shift) - y) * width - x
      for (let column = part.x; column < part.x + part.width; column++) {
        const value = chunk[indexInChunk(column, row)]
        if (value) values[start + (column >> shift)] = value
      }
    }
  }
  return values ? { x, y, width, height, values } : null
}

function layOver(target: Size & { pixels: Uint32Array }, cellBitmap: CellBitmap, x: number, y: number): void {
  const [left, right] = [Math.max(0, -x), Math.min(cellBitmap.width, target.width - x)]
  const bottom = Math.min(cellBitmap.height, target.height - y)
  for (let row = Math.max(0, -y); row < bottom; row++) {
    const [from, to] = [row * cellBitmap.width, (y + row) * target.width + x]
    for (let column = left; column < right; column++) {
      const above = cellBitmap.pixels[from + column] ?? 0
      const below = target.pixels[to + column] ?? 0
      target.pixels[to + column] = below === 0 ? above : blend(above, below)
    }
  }
}

function blend(above: number, below: number): number {
  const alpha = above >>> 24
  if (alpha === 255) return above
  if (alpha === 0) return below
  const through = ((below >>> 24) * (255 - alpha)) / 255
  let result = Math.round(alpha + through) << 24
  for (let shift = 0; shift < 24; shift += 8) {
    const sum = ((above >> shift) & 255) * alpha + ((below >> shift) & 255) * through
    result |= Math.round(sum / (alpha + through)) << shift
  }
  return result
}
