// LDtk's tilesets, and how it numbers their tiles.

import type { Rect } from '../../base/geometry'
import { InputError } from '../../base/problems'
import { readImage, type Reading } from '../../convert/maps/reading'
import { cellRect } from '../../imaging/grid'
import { columnOf, MAX_TILE_COLUMNS, MAX_TILE_ROWS, rowOf, tileKey, type TileKey } from '../../map/cell'
import type { Property, SizedImage, Tile } from '../../map/model'
import { gridOf } from '../../map/tiles'
import type { LayerDefinition, LdtkLayer, TilesetDefinition } from './schema'

/** A tileset that has an image. */
export interface LdtkSheet extends TilesetDefinition {
  image: SizedImage
}

/** By uid. */
export type Sheets = Map<number | undefined, LdtkSheet>

export async function readSheets(definitions: TilesetDefinition[], reading: Reading): Promise<Sheets> {
  const sheets: Sheets = new Map()
  for (const definition of definitions) {
    const { uid, identifier, relPath, embedAtlas, pxWid: width, pxHei: height } = definition
    const image = embedAtlas ? undefined : await readImage({ image: relPath }, { width, height }, reading)
    if (!image) continue
    if (countAlong(definition, width) > MAX_TILE_COLUMNS || countAlong(definition, height) > MAX_TILE_ROWS)
      throw new InputError(reading.file, 'tiled.tooManyTiles', { name: identifier })
    sheets.set(uid, { ...definition, image })
  }
  return sheets
}

/** A level may give a layer another tileset than its definition does. */
export function tilesetUidOf(definition: LayerDefinition, layer?: LdtkLayer): number | undefined {
  if (definition.type === 'Entities') return undefined
  return layer?.overrideTilesetUid ?? definition.tilesetDefUid ?? definition.autoTilesetDefUid
}

/** Unlike ours, LDtk's ids also count the tiles that hang over the image's edge. */
export function keyOfId(sheet: TilesetDefinition, id: number): TileKey {
  const columns = countAlong(sheet, sheet.pxWid)
  return tileKey(id % columns, Math.min(Math.floor(id / columns), MAX_TILE_ROWS - 1))
}

export function rectOfId(sheet: TilesetDefinition, id: number): Rect {
  const [key, { tileGridSize: side, padding: margin, spacing }] = [keyOfId(sheet, id), sheet]
  return cellRect(gridOf({ tileWidth: side, tileHeight: side, margin, spacing }), columnOf(key), rowOf(key))
}

function countAlong({ tileGridSize, spacing, padding }: TilesetDefinition, pixels: number): number {
  return Math.max(1, Math.ceil((pixels - 2 * padding) / (tileGridSize + spacing)))
}

export function opaqueTilesOf(sheet: LdtkSheet): Set<TileKey> {
  const marks = sheet.cachedPixelData?.opaqueTiles ?? ''
  return new Set(Array.from(marks.matchAll(/1/g), ({ index }) => keyOfId(sheet, index)))
}

/** Each of a tile's tags is a property that is true, and its custom data is the property `data`. */
export function annotatedTiles(sheet: LdtkSheet): Map<TileKey, Tile> {
  const tiles = new Map<TileKey, Tile>()
  function add(id: number, property: Property): void {
    const key = keyOfId(sheet, id)
    tiles.set(key, { properties: [...(tiles.get(key)?.properties ?? []), property] })
  }
  for (const { enumValueId: name, tileIds } of sheet.enumTags)
    for (const id of tileIds) add(id, { name, type: 'bool', value: true })
  for (const { tileId, data } of sheet.customData) add(tileId, { name: 'data', type: 'string', value: data })
  return new Map([...tiles].sort(([a], [b]) => a - b))
}
