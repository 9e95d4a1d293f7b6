// The tiles that LDtk stored in a layer, where it draws them.

import { clamp } from 'es-toolkit'
import { intersection, type Point, type Rect, type Size } from '../../base/geometry'
import { boundsOf } from '../../imaging/image'
import { FLIP_X, FLIP_Y, makeCell, MAX_TILE_COLUMNS, MAX_TILE_ROWS, tileKey, type Cell } from '../../map/cell'
import type { MapTileset, SizedImage } from '../../map/model'
import { tileSource } from '../../map/tiles'
import { pivotShift, ruleId } from './ruleSets'
import type { LayerDefinition, LdtkTile } from './schema'
import type { LdtkSheet } from './sheets'
import { CUT_TILES_SLOT } from './tilesets'

/** With its top left in the layer's pixels. */
export interface StoredTile extends Rect {
  cell: Cell
  opacity: number
  /** The cell that it belongs to. */
  column: number
  row: number
  rule?: string
}

export interface TileOrigin {
  definition: LayerDefinition
  sheet: LdtkSheet
  use: MapTileset
  /** How many LDtk gave the layer. */
  columns: number
  /** The cells that our layer has. */
  area: Size
  cutTiles: CutTiles
}

/** LDtk also paints with the tiles that hang over an image's edge. Our grids lack those, so a map collects them. */
export type CutTiles = Map<string, { key: number; image: SizedImage; rect: Rect }>

/** Bottom first. */
export function storedTiles(tiles: LdtkTile[], origin: TileOrigin, byRules: boolean): StoredTile[] {
  const { definition, sheet, columns, area } = origin
  const [{ gridSize }, shift] = [definition, pivotShift(definition, sheet)]
  const ruleIds = new Map<number, string>()
  const idOf = (uid: number): string => ruleIds.get(uid) ?? ruleIds.set(uid, ruleId(uid)).get(uid) ?? ''
  return tiles.map(({ px: [left, top], src: [x, y], f = 0, a: opacity = 1, d = [] }) => {
    const { cell, width, height } = cellOf({ x, y }, (f & 1 ? FLIP_X : 0) + (f & 2 ? FLIP_Y : 0), origin)
    const [uid, index] = byRules ? d : []
    const [column, row] =
      index === undefined || columns === 0
        ? [Math.floor(left / gridSize), Math.floor(top / gridSize)]
        : [index % columns, Math.floor(index / columns)]
    return {
      cell,
      // It is mirrored about the middle of its cell, whatever its size.
      x: left + (f & 1 ? gridSize - width - shift.x : shift.x),
      y: top + (f & 2 ? gridSize - height - shift.y : shift.y),
      width,
      height,
      opacity,
      column: clamp(column, 0, area.width - 1),
      row: clamp(row, 0, area.height - 1),
      rule: uid === undefined ? undefined : idOf(uid),
    }
  })
}

function cellOf(at: Point, flips: number, { sheet, use, cutTiles }: TileOrigin): Size & { cell: Cell } {
  const { tileGridSize: side, spacing, padding, image } = sheet
  const placeOf = (pixel: number, most: number): number =>
    clamp(Math.round((pixel - padding) / (side + spacing)), 0, most - 1)
  const key = tileKey(placeOf(at.x, MAX_TILE_COLUMNS), placeOf(at.y, MAX_TILE_ROWS))
  const rect = tileSource(use.tileset, key) ? null : intersection({ ...at, width: side, height: side }, boundsOf(image))
  if (!rect) return { cell: makeCell(use.slot, key, flips), width: side, height: side }
  const name = `${use.slot} ${key}`
  const cut = cutTiles.get(name) ?? { key: cutTiles.size, image, rect }
  cutTiles.set(name, cut)
  return { cell: makeCell(CUT_TILES_SLOT, cut.key, flips), width: rect.width, height: rect.height }
}
