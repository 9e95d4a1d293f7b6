import { intersection, type Point, type Rect, type Size } from '#shared/base/geometry'
import { createImage, pixelsOf, type RgbaImage } from '#shared/imaging/image'
import { chunkKeysIn, chunkRect, indexInChunk } from '#shared/map/cellGrid'
import { chunkIn, type CellGrid, type Chunk } from '#shared/map/chunks'
import { mixColors } from '#shared/map/drawing/drawImage'
import { geometryOf, type GridGeometry } from '#shared/map/gridGeometry'
import type { RenderOrder } from '#shared/map/drawingModel'
import type { RuleTiles } from '#shared/map/rules/RuleTiles'
import { cellBox, forEachInDrawOrder } from '#shared/runtime/projection'

/** The upright boxes that the picture is cut into: the cells themselves, if those are such. A render tile is an area of them. */
export function latticeOf(geometry: GridGeometry): GridGeometry {
  const { width, height } = geometry.cellSize
  return geometry.grid.orientation ? geometryOf({ tileWidth: width, tileHeight: height }) : geometry
}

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

/** The pixels that stand for one cell's value, placed from the corner of the box round it. */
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
  bitmapOf(value: number, detail: Detail, timeMs: number, opacity?: number): CellBitmap
}

type BitmapOf = (value: number, opacity?: number) => CellBitmap
type ChunkAt = (key: number) => Chunk | undefined

/** What there is to show. */
export interface RasterSource {
  /** Nothing has changed while these are the very same objects. */
  revision: unknown[]
  /** The same for some cells only, which takes longer to find out. */
  inputsOf(cells: Rect, detail: Detail): unknown[]
  /** Paints an area of the lattice, with whatever overhangs it. A canvas would take a call for each tile, many times slower. */
  rasterize(style: CellStyle, area: Rect, detail: Detail, bitmapOf: BitmapOf): Rasterizing
}

/** One value in each cell. They change only where a chunk of one of `grids` is replaced. */
export function cellsOfGrids(grids: CellGrid[], chunkAt: ChunkAt): RasterSource {
  return {
    revision: grids,
    inputsOf: (cells) => grids.flatMap((grid) => chunksIn(grid, cells)),
    rasterize: (style, area, detail, bitmapOf) => rasterizeChunks(style, [{ chunkAt }], area, detail, bitmapOf),
  }
}

/** Grids that lie on each other, bottom first. */
export function cellsOfStack(stack: { grid: CellGrid; opacity?: number }[]): RasterSource {
  const layers = stack.map(({ grid, opacity }) => ({ chunkAt: (key: number) => chunkIn(grid, key), opacity }))
  return {
    revision: stack.flatMap(({ grid, opacity }) => [grid, opacity]),
    inputsOf: (cells) => stack.flatMap(({ grid, opacity }) => [opacity, ...chunksIn(grid, cells)]),
    rasterize: (style, area, detail, bitmapOf) => rasterizeChunks(style, layers, area, detail, bitmapOf),
  }
}

function chunksIn(grid: CellGrid, cells: Rect): (Chunk | undefined)[] {
  return chunkKeysIn(cells).map((key) => chunkIn(grid, key))
}

export function cellsOfGrid(grid: CellGrid): RasterSource {
  return cellsOfStack([{ grid }])
}

/** Tiles that may stack and sit off the grid. */
export function cellsOfTiles(tiles: RuleTiles): RasterSource {
  return {
    revision: [tiles],
    inputsOf(cells) {
      const area = intersection(cells, tiles.area)
      return area ? chunkKeysIn(area).map((key) => tiles.inChunk(key)) : []
    },
    *rasterize(style, area, detail, bitmapOf) {
      const placed = tiles.within(cellsShownIn(style, area))
      if (placed.length === 0) return NOTHING
      yield
      const [{ image, target }, { scale }] = [createTarget(detail), detail]
      const corner = latticeOf(style.geometry).toPixels(area)
      let untilMs = Infinity
      for (const { cell, x, y, opacity } of placed) {
        const bitmap = bitmapOf(cell, opacity)
        untilMs = Math.min(untilMs, bitmap.untilMs)
        const [left, top] = [Math.round((x - corner.x) * scale.x), Math.round((y - corner.y) * scale.y)]
        layOver(target, bitmap, left + bitmap.x, top + bitmap.y)
      }
      return { image, untilMs }
    },
  }
}

interface Raster {
  /** Null when there is nothing to show. */
  image: RgbaImage | null
  untilMs: number
}

/** It yields where the rest can be left for another frame. */
type Rasterizing = Generator<void, Raster>

const NOTHING: Raster = { image: null, untilMs: Infinity }

/** The cells that can affect how an area looks. */
export function cellsAffecting({ extent }: Pick<CellStyle, 'extent'>, { x, y, width, height }: Rect): Rect {
  const [across, down] = [extent.width - 1, extent.height - 1]
  return { x: x - extent.x - across, y: y - extent.y - down, width: width + across, height: height + down }
}

/** The cells that can affect how an area of the lattice looks. */
export function cellsShownIn(style: CellStyle, area: Rect): Rect {
  const { geometry } = style
  return cellsAffecting(style, geometry.cellsIn(latticeOf(geometry).boundsOf(area)))
}

function createTarget({ block, blocks }: Detail): { image: RgbaImage; target: Size & { pixels: Uint32Array } } {
  const image = createImage(blocks * block.width, blocks * block.height)
  return { image, target: { width: image.width, height: image.height, pixels: pixelsOf(image) } }
}

function* rasterizeChunks(
  style: CellStyle,
  layers: { chunkAt: ChunkAt; opacity?: number }[],
  area: Rect,
  detail: Detail,
  bitmapOf: BitmapOf,
): Rasterizing {
  const { stride, scale } = detail
  const behind = intersection(cellsShownIn(style, area), style.bounds)
  if (!behind) return NOTHING
  let canvas: ReturnType<typeof createTarget> | undefined
  const [{ grid }, corner] = [style.geometry, latticeOf(style.geometry).toPixels(area)]
  let untilMs = Infinity
  for (const { chunkAt, opacity } of layers) {
    const read = readBlocks(chunkAt, behind, stride)
    if (!read) continue
    if (canvas) yield
    forEachInDrawOrder({ ...grid, renderOrder: style.order }, read, (column, row) => {
      const value = read.values[(row - read.y) * read.width + column - read.x]
      if (!value) return
      const cellBitmap = bitmapOf(value, opacity)
      untilMs = Math.min(untilMs, cellBitmap.untilMs)
      if (cellBitmap.width === 0) return
      canvas ??= createTarget(detail)
      const { x, y } = cellBox(grid, column * stride, row * stride)
      const left = Math.round((x - corner.x) * scale.x)
      const top = Math.round((y - corner.y) * scale.y)
      layOver(canvas.target, cellBitmap, left + cellBitmap.x, top + cellBitmap.y)
    })
  }
  return { image: canvas?.image ?? null, untilMs }
}

/** One value for each block: any that is not empty, so that a thin line still shows from far away. */
function readBlocks(chunkAt: ChunkAt, area: Rect, stride: number): (Rect & { values: Uint32Array }) | null {
  const shift = Math.log2(stride)
  const [x, y] = [area.x >> shift, area.y >> shift]
  const width = ((area.x + area.width - 1) >> shift) - x + 1
  const height = ((area.y + area.height - 1) >> shift) - y + 1
  let values: Uint32Array | undefined
  for (const key of chunkKeysIn(area)) {
    const chunk = chunkAt(key)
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
  const { pixels: source, width } = cellBitmap
  const { pixels } = target
  const left = Math.max(0, -x)
  const right = Math.min(width, target.width - x)
  const bottom = Math.min(cellBitmap.height, target.height - y)
  for (let row = Math.max(0, -y); row < bottom; row++) {
    const from = row * width
    const to = (y + row) * target.width + x
    for (let column = left; column < right; column++) {
      const above = (source[from + column] ?? 0) | 0
      if (above >>> 24 === 255) pixels[to + column] = above
      else if (above !== 0) pixels[to + column] = blend(above, (pixels[to + column] ?? 0) | 0)
    }
  }
}

/** Over what is itself translucent, it may be one level off an export's, as the canvas is anyway. */
function blend(above: number, below: number): number {
  const alpha = above >>> 24
  if (alpha === 0) return below
  const total = alpha + ((below >>> 24) * (255 - alpha)) / 255
  return mixColors(below, above, ((255 * alpha) / total + 0.5) | 0) | ((total + 0.5) << 24)
}
