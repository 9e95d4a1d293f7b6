import { union, type Rect } from '../../base/geometry'
import { chunkRect, GridWriter, paintedBounds } from '../../map/cellGrid'
import type { CellGrid } from '../../map/chunks'
import { allLayers } from '../../map/layers'
import type { GameMap } from '../../map/model'

/** Tiled keeps an infinite map in chunks of this side, whatever size they are saved in. */
export const TILED_CHUNK_SIDE = 16

/** The chunks that hold any tile, which is what Tiled draws of an infinite map. */
export function chunkedBounds(map: Pick<GameMap, 'layers'>): Rect | undefined {
  const painted = paintedAreas(map)
  return painted.length === 0 ? undefined : wholeChunks(painted.reduce(union))
}

/** The rectangle around the tiles of each layer that has some. */
export function paintedAreas(map: Pick<GameMap, 'layers'>): Rect[] {
  return allLayers(map).flatMap((layer) => (layer.kind === 'tiles' && paintedBounds(layer.cells)) || [])
}

export function wholeChunks({ x, y, width, height }: Rect): Rect {
  const down = (cells: number): number => Math.floor(cells / TILED_CHUNK_SIDE) * TILED_CHUNK_SIDE
  const up = (cells: number): number => down(cells + TILED_CHUNK_SIDE - 1)
  return { x: down(x), y: down(y), width: up(x + width) - down(x), height: up(y + height) - down(y) }
}

type CellPainter = (x: number, y: number) => number | undefined

/** `base` with the values that `valueAt` gives in these chunks of ours. Where it gives none, a cell stays as it is. */
export function paintChunks(keys: Iterable<number>, valueAt: CellPainter, base?: CellGrid): CellGrid {
  const writer = new GridWriter(base)
  for (const key of keys) {
    const area = chunkRect(key)
    for (let y = area.y; y < area.y + area.height; y++) {
      for (let x = area.x; x < area.x + area.width; x++) {
        const value = valueAt(x, y)
        if (value !== undefined) writer.set(x, y, value)
      }
    }
  }
  return writer.finish()
}
