import type { Rect, Size } from '../base/geometry'
import { cellRect, gridShape, type Grid } from '../imaging/grid'
import { boundsOf } from '../imaging/image'
import {
  columnOf,
  keyOf,
  MAX_TILE_COLUMNS,
  MAX_TILE_ROWS,
  rowOf,
  slotOn,
  tileKey,
  type Cell,
  type TileKey,
} from './cell'
import type { GameMap, MapTileset, SizedImage, Tile, TileGrid, Tileset } from './model'

/** Where a tile's pixels are. */
export interface TileSource {
  image: SizedImage
  rect: Rect
}

export function gridOf({ tileWidth, tileHeight, margin, spacing }: TileGrid): Grid {
  return {
    width: tileWidth,
    height: tileHeight,
    margin: { x: margin, y: margin },
    spacing: { x: spacing, y: spacing },
  }
}

/** How many tiles its image holds; none in a collection. */
export function tilesetShape(tileset: Tileset): { columns: number; rows: number } {
  if (!tileset.image) return { columns: 0, rows: 0 }
  const { columns, rows } = gridShape(gridOf(tileset), tileset.image)
  return { columns: Math.min(columns, MAX_TILE_COLUMNS), rows: Math.min(rows, MAX_TILE_ROWS) }
}

/** Every tile, in the order of its id. */
export function tileKeys(tileset: Tileset): TileKey[] {
  if (!tileset.image) return [...tileset.tiles.keys()].sort((a, b) => a - b)
  const { columns, rows } = tilesetShape(tileset)
  return Array.from({ length: columns * rows }, (_, id) => tileKey(id % columns, Math.floor(id / columns)))
}

/** Every tile, in the order in which it is listed for the user. */
export function listedKeys(tileset: Tileset): TileKey[] {
  return [...new Set([...(tileset.tileOrder ?? []).filter((key) => tileSource(tileset, key)), ...tileKeys(tileset)])]
}

/** Undefined for a tile that the tileset does not have now, as after its image has shrunk. */
export function tileSource(tileset: Tileset, key: TileKey): TileSource | undefined {
  if (!tileset.image) {
    const { image, rect } = tileset.tiles.get(key) ?? {}
    return image && { image, rect: rect ?? boundsOf(image) }
  }
  const { columns, rows } = tilesetShape(tileset)
  if (columnOf(key) >= columns || rowOf(key) >= rows) return undefined
  return { image: tileset.image, rect: cellRect(gridOf(tileset), columnOf(key), rowOf(key)) }
}

/** The number that exports give a tile, from 0 within its tileset. Undefined for one that it does not have. */
export function tileIdOf(tileset: Tileset, key: TileKey): number | undefined {
  if (!tileSource(tileset, key)) return undefined
  return tileset.image ? rowOf(key) * tilesetShape(tileset).columns + columnOf(key) : key
}

/** The inverse of `tileIdOf`. */
export function keyOfTileId(tileset: Tileset, id: number): TileKey {
  const { columns } = tilesetShape(tileset)
  return columns === 0 ? id : tileKey(id % columns, Math.floor(id / columns))
}

/** How many ids an export sets aside for it, a collection's gaps included. */
export function tileIdCount(tileset: Tileset): number {
  const { columns, rows } = tilesetShape(tileset)
  return tileset.image ? columns * rows : (tileKeys(tileset).at(-1) ?? -1) + 1
}

export function tilesetOf(map: Pick<GameMap, 'tilesets' | 'orientation'>, cell: Cell): MapTileset | undefined {
  const slot = slotOn(map, cell)
  return map.tilesets.find((entry) => entry.slot === slot)
}

export function tileOf(map: Pick<GameMap, 'tilesets' | 'orientation'>, cell: Cell): Tile | undefined {
  return tilesetOf(map, cell)?.tileset.tiles.get(keyOf(cell))
}

export function imagesOf({ image, tiles }: Tileset): SizedImage[] {
  return image ? [image] : [...tiles.values()].flatMap((tile) => tile.image ?? [])
}

export function sizeOfTile(tile: Tile, tileset: Tileset): Size {
  return tile.rect ?? tile.image ?? { width: tileset.tileWidth, height: tileset.tileHeight }
}
