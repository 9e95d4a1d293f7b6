import type { Size } from '../../base/geometry'
import type { MapGrid } from '../../runtime/mapData'
import { createMap } from '../create'
import type { Tileset } from '../model'

export const MAX_TILE_SIDE = 4096

/** The likeliest cells for a new map of this tileset's tiles. */
export function gridFor(tileset: Tileset | undefined, orientation: MapGrid['orientation']): MapGrid {
  // A collection's size is that of its largest picture, which says nothing about the map's cells.
  const { tileWidth, tileHeight } = createMap(tileset?.image && tileset)
  if (!orientation) return { tileWidth, tileHeight }
  if (orientation === 'hexagonal') {
    const staggerAxis = tileWidth > tileHeight ? 'x' : 'y'
    const hexSideLength = 2 * Math.round(Math.max(tileWidth, tileHeight) / 4)
    return { tileWidth, tileHeight, orientation, staggerAxis, staggerIndex: 'odd', hexSideLength }
  }
  // A tile is often taller than its diamond, which is most often twice as wide as it is high.
  const { width, height } = tileset?.isometricCell ?? {
    width: tileWidth,
    height: Math.min(tileHeight, Math.ceil(tileWidth / 2)),
  }
  const stagger = orientation === 'staggered' && ({ staggerAxis: 'y', staggerIndex: 'odd' } as const)
  return { tileWidth: width, tileHeight: height, orientation, ...stagger }
}

export function withCellSize(grid: MapGrid, { width, height }: Size): MapGrid {
  return withSideFitted({ ...grid, tileWidth: width, tileHeight: height })
}

export function withStagger(grid: MapGrid, staggerAxis: 'x' | 'y', staggerIndex: 'odd' | 'even'): MapGrid {
  return withSideFitted({ ...grid, staggerAxis, staggerIndex })
}

/** A hexagon's side is no longer than its cell. */
function withSideFitted(grid: MapGrid): MapGrid {
  const longest = grid.staggerAxis === 'x' ? grid.tileWidth : grid.tileHeight
  return (grid.hexSideLength ?? 0) > longest ? { ...grid, hexSideLength: longest } : grid
}
