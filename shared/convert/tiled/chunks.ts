import { union, type Rect } from '../../base/geometry'
import { chunkRect, paintedBounds } from '../../map/cellGrid'
import type { CellGrid } from '../../map/chunks'

/** Tiled keeps an infinite map in chunks of this side, whatever size they are saved in. */
export const TILED_CHUNK_SIDE = 16

/** The chunks that hold any tile, which is what Tiled draws of an infinite map. */
export function chunkedBounds(grids: CellGrid[]): Rect | undefined {
  const painted = grids.flatMap((grid) => paintedBounds(grid) ?? [])
  return painted.length === 0 ? undefined : wholeChunks(painted.reduce(union))
}

export function wholeChunks({ x, y, width, height }: Rect): Rect {
  const down = (cells: number): number => Math.floor(cells / TILED_CHUNK_SIDE) * TILED_CHUNK_SIDE
  const up = (cells: number): number => down(cells + TILED_CHUNK_SIDE - 1)
  return { x: down(x), y: down(y), width: up(x + width) - down(x), height: up(y + height) - down(y) }
}

/** Visits every cell of these chunks of ours, empty or not. */
export function forEachCellIn(chunkKeys: Iterable<number>, visit: (x: number, y: number) => void): void {
  for (const key of chunkKeys) {
    const area = chunkRect(key)
    for (let y = area.y; y < area.y + area.height; y++) for (let x = area.x; x < area.x + area.width; x++) visit(x, y)
  }
}
