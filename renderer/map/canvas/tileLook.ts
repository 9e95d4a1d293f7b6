import type { Rect } from '#shared/base/geometry'
import { shadeOf } from '#shared/formats/png/drawImage'
import type { RgbaImage } from '#shared/imaging/image'
import { keyOf, type Cell } from '#shared/map/cell'
import { nextTileChangeMs, tileBlit, tileReach } from '#shared/map/drawing/blits'
import type { Color, GameMap, SizedImage } from '#shared/map/model'
import { tilesetOf } from '#shared/map/tiles'
import { cellSizeOf } from './onDevice'
import type { Detail } from './pieces/detail'
import { patternGlyph, pixelOf, tileGlyph } from './pieces/glyphs'
import type { Glyph, Look } from './pieces/paintPiece'

export type Tiling = Pick<GameMap, 'tileWidth' | 'tileHeight' | 'tilesets' | 'bounds' | 'renderOrder'>

export interface TileStyle {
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
export function tileLook(map: Tiling, { opacity, tint, animated, pixelsOf }: TileStyle): Look {
  const shade = shadeOf({ tint, opacity })

  function glyph(cell: Cell, detail: Detail, timeMs: number): Glyph {
    const moves = animated && (detail.level === 0 || detail.block.width >= SMALLEST_ANIMATED_PIXELS)
    const tileset = tilesetOf(map, cell)?.tileset
    const untilMs = moves && tileset ? nextTileChangeMs(tileset, keyOf(cell), timeMs) : Infinity
    const blit = tileBlit(map, cell, 0, 0, moves ? timeMs : 0)
    const pixels = blit ? pixelsOf(blit.image) : null
    if (blit && pixels) return { ...tileGlyph(blit, pixels, detail, shade), untilMs }
    const stripes = (x: number, y: number): number => MISSING[(x + y) & 4 ? 1 : 0]
    return { ...patternGlyph(detail.block, pixels === null ? stripes : () => 0), untilMs }
  }

  const { bounds, renderOrder: order } = map
  return { tile: cellSizeOf(map), bounds, reach: reachInCells(map), order, finestLevel: 0, glyph }
}

function reachInCells(map: Tiling): Rect {
  const reach = tileReach(map)
  const [x, y] = [Math.floor(reach.x / map.tileWidth), Math.floor(reach.y / map.tileHeight)]
  const width = Math.ceil((reach.x + reach.width) / map.tileWidth) - x
  return { x, y, width, height: Math.ceil((reach.y + reach.height) / map.tileHeight) - y }
}
