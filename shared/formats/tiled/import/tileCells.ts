import { contains, type Rect } from '../../../base/geometry'
import { checkLimit } from '../../../base/limits'
import { InputError } from '../../../base/problems'
import type { TiledCells, TiledLayer, TiledMap, TiledTileLayer } from '../../../convert/tiled/schema'
import { bulkConverter } from '../../../map/bulkCells'
import { GridWriter, MAX_COORDINATE } from '../../../map/cellGrid'
import type { CellGrid } from '../../../map/chunks'
import { MAX_MAP_SIDE } from '../../../map/model'
import { decodeGids } from '../read/decodeGids'
import type { MapTilesets } from './mapTilesets'
import type { Reading } from './reading'

/** A finite layer's data, or one chunk of an infinite layer's. */
interface Block extends Rect {
  data: TiledCells
}

/** Call this before any layer is unpacked. */
export function refuseHugeMap(map: TiledMap, file: string): void {
  const blocks = tileLayersIn(map.layers).flatMap((layer) => blocksOf(layer, map))
  const cells = blocks.reduce((total, { width, height }) => total + width * height, 0)
  checkLimit('mapCells', cells, file)
  for (const block of blocks) refuseHugeArea(block, file)
  if (!map.infinite) refuseHugeArea({ x: 0, y: 0, width: map.width, height: map.height }, file)
}

export function refuseHugeArea({ x, y, width, height }: Rect, file: string): void {
  const reach = MAX_COORDINATE - MAX_MAP_SIDE
  if (Math.max(width, height) > MAX_MAP_SIDE || Math.max(Math.abs(x), Math.abs(y)) > reach) {
    throw new InputError(file, 'tiled.tooLarge', { x, y, width, height, side: MAX_MAP_SIDE, reach })
  }
}

export function importCells(layer: TiledTileLayer, map: TiledMap, tilesets: MapTilesets, reading: Reading): CellGrid {
  const writer = new GridWriter()
  const toCells = bulkConverter((gid) => tilesets.cellFor(gid, layer.name))
  const finite = { x: 0, y: 0, width: map.width, height: map.height }
  for (const { x, y, width, height, data } of blocksOf(layer, map)) {
    const gids = decodeGids(data, width * height, layer, reading.file, reading.host)
    const isInside = map.infinite || (contains(finite, { x, y }) && x + width <= map.width && y + height <= map.height)
    if (isInside) {
      writer.setArea({ x, y, width, height }, toCells(gids))
      continue
    }
    for (const [index, gid] of gids.entries()) {
      const at = { x: x + (index % width), y: y + Math.floor(index / width) }
      if (gid === 0) continue
      if (contains(finite, at)) writer.set(at.x, at.y, tilesets.cellFor(gid, layer.name))
      else reading.notes.add('tiled.outsideTheMap', layer.name)
    }
  }
  return writer.finish()
}

function blocksOf(layer: TiledTileLayer, map: TiledMap): Block[] {
  const { data = [], width = map.width, height = map.height } = layer
  const isBlank = typeof data === 'string' ? !/\S/.test(data) : data.length === 0
  const blocks = layer.chunks ?? (map.infinite && isBlank ? [] : [{ x: 0, y: 0, width, height, data }])
  // Long ago a tile layer could be moved, by whole cells.
  return blocks.map((block) => ({ ...block, x: block.x + Math.round(layer.x), y: block.y + Math.round(layer.y) }))
}

function tileLayersIn(layers: TiledLayer[]): TiledTileLayer[] {
  return layers.flatMap((layer) => {
    if (layer.type === 'group') return tileLayersIn(layer.layers)
    return layer.type === 'tilelayer' ? [layer] : []
  })
}
