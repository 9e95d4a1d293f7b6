import { fileNameFor } from '../../base/names'
import { isRecord } from '../../base/text/parseJson'
import { fromStoredPath } from '../../document/gate'
import { cellRect } from '../../imaging/grid'
import type { Cell, TileKey } from '../../map/cell'
import { createTileset } from '../../map/create'
import { objectBox } from '../../map/drawing/blits'
import { compose, placement } from '../../map/drawing/matrix'
import type { Annotated, GameMap, MapObject, Property, Shape, Tile, Tileset } from '../../map/model'
import { gridOf, keyOfTileId } from '../../map/tiles'
import { documentFileName } from '../../project/documents'
import type { Annotations } from '../../runtime/mapData'
import type { ExportedObject, ExportedTileset } from './exportedMapSchema'

export interface RecoveryContext {
  file: string
  map: GameMap
  cellOf(gid: number): Cell
}

/** Tiles with sizes of their own were a collection, and become one again, cut from the exported image. */
export function recoverTileset(data: ExportedTileset, file: string): Tileset {
  const { name, tileWidth, tileHeight, margin, spacing, columns, offsetX, offsetY, fitToGrid } = data
  const past = cellRect(gridOf(data), columns, Math.ceil(data.tileCount / columns))
  const size = { width: past.x - spacing + margin, height: Math.max(0, past.y - spacing + margin) }
  const image = { file: fromStoredPath(data.image, file), ...size }
  const isCollection = data.tiles.some(({ width }) => width !== undefined)
  const bare: Tileset = {
    ...createTileset(image, { tileWidth, tileHeight, margin, spacing }),
    ...(isCollection && { image: undefined }),
    ...((offsetX !== 0 || offsetY !== 0) && { tileOffset: { x: offsetX, y: offsetY } }),
    ...recoverAnnotations(data),
    name,
    fitToGrid,
  }
  const tiles = data.tiles.map((tile): [TileKey, Tile] => {
    const { id, width = tileWidth, height = tileHeight, collision } = tile
    const cell = cellRect(gridOf(data), id % columns, Math.floor(id / columns))
    const picture = isCollection && { image, rect: { x: cell.x, y: cell.y + tileHeight - height, width, height } }
    const animation = tile.animation?.map((frame) => ({
      tile: keyOfTileId(bare, frame.id),
      durationMs: frame.durationMs,
    }))
    return [keyOfTileId(bare, id), { ...picture, collision, animation, ...recoverAnnotations(tile) }]
  })
  return { ...bare, tiles: new Map(tiles) }
}

export function recoverObject(data: ExportedObject, fallbackId: string, context: RecoveryContext): MapObject {
  const { id = fallbackId, tiledId, name, x, y, width, height, rotation, visible, pivot } = data
  const annotations = recoverAnnotations({ class: data.type, properties: data.properties })
  const object = {
    id,
    tiledId,
    name,
    x,
    y,
    width,
    height,
    rotation,
    visible,
    shape: recoverShape(data, context),
    ...annotations,
  }
  if (!pivot) return object
  // A recovered tileset anchors its objects at the bottom left, wherever the original did.
  const box = objectBox(context.map, object)
  const anchor = compose(placement(object, rotation), placement({ x: -pivot[0] - box.x, y: -pivot[1] - box.y }))
  return { ...object, x: anchor[4], y: anchor[5] }
}

function recoverShape(data: ExportedObject, context: RecoveryContext): Shape {
  const kind = data.shape ?? (data.width > 0 || data.height > 0 ? 'rectangle' : 'point')
  switch (kind) {
    case 'polygon':
    case 'polyline':
      return { kind, points: data.points.map(([x, y]) => ({ x, y })) }
    case 'tile':
      return { kind, cell: context.cellOf(data.tile) }
    case 'sprite': {
      const file = fromStoredPath(documentFileName(fileNameFor(data.sprite), 'sprite'), context.file)
      return { kind, file, animation: data.animation, flipX: data.flipX }
    }
    case 'text':
      return { kind, text: data.text, ...data.style }
    default:
      return { kind }
  }
}

export function recoverAnnotations({ class: type, properties }: Annotations): Annotated {
  return { ...(type && { type }), ...(properties && { properties: toProperties(properties) }) }
}

function toProperties(values: Record<string, unknown>): Property[] {
  return Object.entries(values).map(([name, value]): Property => {
    if (typeof value === 'boolean') return { name, type: 'bool', value }
    if (typeof value === 'number') return { name, type: Number.isInteger(value) ? 'int' : 'float', value }
    if (isRecord(value)) return { name, type: 'class', value: toProperties(value) }
    return { name, type: 'string', value: typeof value === 'string' ? value : JSON.stringify(value) }
  })
}
