import type { Point } from '../../base/geometry'
import { compareCodes, stemOf } from '../../base/names'
import type { Annotations, ObjectData, TileData, TilesetData } from '../../runtime/mapData'
import { compileBehavior } from '../../types/behavior'
import { withPlainLinks, type FilePath } from '../../types/links'
import type { Cell, TileKey } from '../cell'
import { isNamedKind } from '../cellParts'
import { legendEntryOf } from '../collisionKinds'
import { objectBox } from '../drawing/blits'
import type { NumberedTileset } from '../gids'
import { toPayload } from '../instances'
import type { Annotated, GameMap, MapObject, Shape, Tile, Tileset } from '../model'
import { tileIdOf, tileKeys, tilesetShape, tileSource } from '../tiles'
import { isBaked } from './bakeObjects'

/** What compiling any part of one map needs. */
export interface CompileContext {
  map: GameMap
  filePath: FilePath
  gidOf(cell: Cell): number
}

/** A collection is exported as one image, laid out like any other tileset: each tile at the bottom left of a cell. */
export function exportedGrid(tileset: Tileset): Omit<TilesetData, 'name' | 'firstId' | 'image'> {
  const { tileWidth, tileHeight, margin, spacing } = tileset
  if (tileset.image) {
    const { columns, rows } = tilesetShape(tileset)
    return { tileWidth, tileHeight, columns, tileCount: columns * rows, margin, spacing }
  }
  const rects = tileKeys(tileset).flatMap((key) => tileSource(tileset, key)?.rect ?? [])
  return {
    tileWidth: Math.max(1, ...rects.map(({ width }) => width)),
    tileHeight: Math.max(1, ...rects.map(({ height }) => height)),
    columns: Math.max(1, Math.ceil(Math.sqrt(rects.length))),
    tileCount: rects.length,
    margin: 1,
    spacing: 2,
  }
}

/** A tile's place in `exportedGrid`, where a collection has no gaps. */
export function exportedTileId(tileset: Tileset, key: TileKey): number | undefined {
  if (tileset.image || !tileSource(tileset, key)) return tileIdOf(tileset, key)
  let id = 0
  for (const [other, { image }] of tileset.tiles) if (image && other < key) id++
  return id
}

export function compileTileset({ tileset, firstId }: NumberedTileset, image: string, filePath: FilePath): TilesetData {
  const tiles = [...tileset.tiles]
    .flatMap(([key, tile]) => compileTile(tileset, key, tile, filePath) ?? [])
    .sort((a, b) => a.id - b.id)
  const { name, tileOffset, fitToGrid, preserveAspect } = tileset
  return {
    name,
    firstId,
    image,
    ...exportedGrid(tileset),
    ...(tileOffset && { offsetX: tileOffset.x, offsetY: tileOffset.y }),
    ...(fitToGrid && { fitToGrid }),
    ...(preserveAspect && { preserveAspect }),
    ...compileAnnotations(tileset, filePath),
    ...(tiles.length > 0 && { tiles }),
  }
}

function compileTile(tileset: Tileset, key: TileKey, tile: Tile, filePath: FilePath): TileData | undefined {
  const id = exportedTileId(tileset, key)
  const size = tile.image && tileSource(tileset, key)?.rect
  const animation = tile.animation?.flatMap(({ tile, durationMs }) => {
    const shown = exportedTileId(tileset, tile)
    return shown === undefined ? [] : { id: shown, durationMs }
  })
  const mark = tile.collision ?? 'empty'
  const details = {
    ...(size && { width: size.width, height: size.height }),
    ...(mark !== 'empty' && (isNamedKind(mark) ? { collision: mark } : { collisionPart: legendEntryOf(mark) })),
    ...(animation?.length && { animation }),
    ...compileAnnotations(tile, filePath),
  }
  return id === undefined || Object.keys(details).length === 0 ? undefined : { id, ...details }
}

/** `offset` is its layer's, since exported positions are world pixels. */
export function compileObject(object: MapObject, offset: Point, context: CompileContext): ObjectData {
  const { id, tiledId, name, rotation, visible, opacity = 1, shape, tags } = object
  const box = objectBox(context.map, object)
  const behavior = compileBehavior(object.behavior)
  const { class: type, properties } = compileAnnotations(object, context.filePath)
  return {
    type: type ?? '',
    name,
    x: object.x + offset.x,
    y: object.y + offset.y,
    id,
    ...(tiledId !== undefined && { tiledId }),
    shape: shape.kind,
    ...((box.width !== 0 || box.height !== 0) && { width: box.width, height: box.height }),
    ...((shape.kind === 'tile' || box.x !== 0 || box.y !== 0) && { pivot: [0 - box.x, 0 - box.y] }),
    ...(rotation !== 0 && { rotation }),
    ...(!visible && { visible }),
    ...(opacity !== 1 && { opacity }),
    ...compileShape(shape, context),
    ...(isBaked(object) && { collision: object.collision }),
    ...(properties && { properties }),
    ...(tags && { tags }),
    ...(behavior && { behavior }),
  }
}

function compileShape(shape: Shape, context: CompileContext): Partial<ObjectData> {
  switch (shape.kind) {
    case 'polygon':
    case 'polyline':
      return { points: shape.points.map(({ x, y }) => [x, y]) }
    case 'tile': {
      const box = shape.ofType?.box
      return { tile: context.gidOf(shape.cell), ...(box && { tileBox: [box.x, box.y, box.width, box.height] }) }
    }
    case 'sprite':
      return { sprite: stemOf(shape.file), animation: shape.animation, flipX: shape.flipX }
    case 'text': {
      const { kind: _, text, ...style } = shape
      return { text, style: Object.fromEntries(Object.entries(style).sort(([a], [b]) => compareCodes(a, b))) }
    }
    default:
      return {}
  }
}

export function compileAnnotations({ type, properties }: Annotated, filePath: FilePath): Annotations {
  return {
    ...(type && { class: type }),
    ...(properties?.length && { properties: withPlainLinks(toPayload(properties), filePath) }),
  }
}
