import { isSameRect, type Rect } from '../../../base/geometry'
import { InputError } from '../../../base/problems'
import { bulkConverter, toList } from '../../../map/bulkCells'
import { CHUNK_CELLS, chunkRect, readCells } from '../../../map/cellGrid'
import { chunkCount, chunkKeysOf, type CellGrid } from '../../../map/chunks'
import { gidEncoder, numberTilesets } from '../../../map/gids'
import { allLayers, allObjects } from '../../../map/layers'
import type { GameMap, Layer, LayerId, TileLayer } from '../../../map/model'
import { chunkedBounds, TILED_CHUNK_SIDE, wholeChunks } from '../chunks'
import { OWN, settingsAsClass, withProperty } from '../roundTrip/editorData'
import { toTiledColor, type TiledLayer, type TiledMap, type TiledTileLayer, type TiledTileset } from '../schema'
import { exportImage, exportProperties, numberForTiled, type ExportContext } from './context'
import { exportObject } from './objects'
import { exportTileset } from './tileset'

/** A map as it is written: every tileset is embedded. */
export interface WrittenMap extends Omit<TiledMap, 'tilesets'> {
  version: string
  orientation: 'orthogonal'
  nextlayerid: number
  nextobjectid: number
  tilesets: (TiledTileset & { firstgid: number })[]
}

/** In all layers together: five of 4096×4096. Much more would not fit in a JavaScript string. */
const MAX_WRITTEN_CELLS = 5 * 4096 ** 2

interface MapExportContext extends ExportContext {
  bounds: Rect
  inChunks: boolean
  layerIds: ReadonlyMap<LayerId, number>
}

export function exportMap(map: GameMap, file: string, given: Omit<ExportContext, 'gidFor' | 'objectIds'>): WrittenMap {
  const { bounds } = map
  const tilesets = numberTilesets(map.tilesets)
  const [layers, objects] = [numberForTiled(allLayers(map)), numberForTiled(allObjects(map))]
  const grids = allLayers(map).flatMap((layer) => (layer.kind === 'tiles' ? [layer.cells] : []))
  const inChunks = needsChunks(map, grids, file)
  if (inChunks && !map.infinite) given.notes.add('tiled.madeInfinite')
  const drawn = inChunks ? chunkedBounds(grids) : bounds
  const losesBounds = !drawn || !isSameRect(bounds, drawn)
  const context = {
    ...given,
    gidFor: gidEncoder(tilesets),
    objectIds: objects.ids,
    layerIds: layers.ids,
    bounds,
    inChunks,
  }
  return {
    // Phaser drops tile properties unless it is told that the format is 1.2 or later.
    version: '1.10',
    class: map.type,
    orientation: 'orthogonal',
    renderorder: map.renderOrder,
    width: bounds.width,
    height: bounds.height,
    tilewidth: map.tileWidth,
    tileheight: map.tileHeight,
    infinite: inChunks,
    parallaxoriginx: map.parallaxOrigin?.x,
    parallaxoriginy: map.parallaxOrigin?.y,
    backgroundcolor: toTiledColor(map.background),
    nextlayerid: layers.next,
    nextobjectid: objects.next,
    properties: exportProperties(
      losesBounds ? withProperty(map, settingsAsClass(OWN.bounds, { ...bounds })) : map,
      context,
    ),
    tilesets: tilesets.map(({ firstId, tileset }) => ({ firstgid: firstId, ...exportTileset(tileset, context) })),
    layers: map.layers.map((layer) => exportLayer(layer, context)),
  }
}

/** A finite map in Tiled starts at the origin, and spells out every empty cell. */
function needsChunks({ infinite, bounds }: GameMap, grids: CellGrid[], file: string): boolean {
  const isAtOrigin = bounds.x === 0 && bounds.y === 0
  if (!infinite && isAtOrigin && grids.length * bounds.width * bounds.height <= MAX_WRITTEN_CELLS) return false
  if (grids.reduce((cells, grid) => cells + chunkCount(grid) * CHUNK_CELLS, 0) <= MAX_WRITTEN_CELLS) return true
  throw new InputError(file, 'tiled.tooManyCellsOut', { millions: Math.floor(MAX_WRITTEN_CELLS / 1e6) })
}

function exportLayer(layer: Layer, context: MapExportContext): TiledLayer {
  const unless = (usual: number, value: number): number | undefined => (value === usual ? undefined : value)
  const common = {
    id: context.layerIds.get(layer.id),
    name: layer.name,
    class: layer.type,
    x: 0,
    y: 0,
    opacity: layer.opacity,
    visible: layer.visible,
    locked: layer.locked || undefined,
    tintcolor: toTiledColor(layer.tint),
    // Both or neither: Tiled ignores an image layer's `offsety` when it has no `offsetx`.
    ...((layer.offset.x !== 0 || layer.offset.y !== 0) && { offsetx: layer.offset.x, offsety: layer.offset.y }),
    parallaxx: unless(1, layer.parallax.x),
    parallaxy: unless(1, layer.parallax.y),
    properties: exportProperties(layer, context),
  }
  switch (layer.kind) {
    case 'tiles':
      return { type: 'tilelayer', ...common, ...exportCells(layer, context) }
    case 'objects': {
      const objects = layer.objects.map((object) => exportObject(object, context.objectIds.get(object.id), context))
      return { type: 'objectgroup', ...common, color: toTiledColor(layer.color), draworder: layer.drawOrder, objects }
    }
    case 'image': {
      const repeats = { repeatx: layer.repeatX || undefined, repeaty: layer.repeatY || undefined }
      return { type: 'imagelayer', ...common, image: '', ...exportImage(layer.image, context), ...repeats }
    }
    case 'group':
      return { type: 'group', ...common, layers: layer.layers.map((child) => exportLayer(child, context)) }
  }
}

function exportCells({ cells }: TileLayer, context: MapExportContext): Partial<Omit<TiledTileLayer, 'type'>> {
  const toGids = bulkConverter(context.gidFor)
  const gidsIn = (area: Rect): Uint32Array => toGids(readCells(cells, area))
  const { bounds } = context
  if (!context.inChunks) return { width: bounds.width, height: bounds.height, data: gidsIn(bounds) }

  const chunks = chunkKeysOf(cells)
    .flatMap((key) => tiledChunksIn(chunkRect(key)))
    .sort((a, b) => a.y - b.y || a.x - b.x)
    .map((area) => ({ ...area, data: toList(gidsIn(area)) }))
  const { x: startx, y: starty, width, height } = wholeChunks(bounds)
  return { startx, starty, width, height, chunks: chunks.filter(({ data }) => data.some(Boolean)) }
}

function tiledChunksIn({ x, y, width, height }: Rect): Rect[] {
  const side = TILED_CHUNK_SIDE
  const steps = (start: number, length: number): number[] =>
    Array.from({ length: length / side }, (_, step) => start + step * side)
  return steps(y, height).flatMap((top) =>
    steps(x, width).map((left) => ({ x: left, y: top, width: side, height: side })),
  )
}
