import type { Point, Size } from '#shared/base/geometry'

/** How finely cells are painted for one range of zooms. */
export interface Detail {
  /** 0 is the art's own resolution, and each level halves it. */
  level: number
  /** How many cells on a side make one block. It is 1 until a cell is smaller than a pixel. */
  stride: number
  /** A block's size in a piece, in whole pixels. */
  block: Size
  /** A piece's pixels for each pixel of the world. */
  scale: Point
  /** How many blocks on a side make one piece. */
  blocks: number
}

const PIECE_PIXELS = 256
const SMALLEST_PIECE_PIXELS = 32
// Going coarser a little early spares painting four pixels for each one on screen.
const LEVEL_BIAS = 0.25

export function detailFor(tile: Size, deviceZoom: number, finestLevel: number): Detail {
  const level = Math.max(finestLevel, Math.floor(LEVEL_BIAS - Math.log2(deviceZoom)))
  const shrunk = (pixels: number): number => Math.max(1, Math.round(pixels / 2 ** level))
  const block = { width: shrunk(tile.width), height: shrunk(tile.height) }
  const stride = 2 ** Math.max(0, Math.floor(level - Math.log2(Math.max(tile.width, tile.height))))
  // Coarse pieces are smaller, so that one edit never has too many cells read again.
  const pixels = Math.max(SMALLEST_PIECE_PIXELS, PIECE_PIXELS / stride)
  return {
    level,
    stride,
    block,
    scale: { x: block.width / (stride * tile.width), y: block.height / (stride * tile.height) },
    blocks: Math.max(1, Math.round(pixels / Math.max(block.width, block.height))),
  }
}
