import { range, sumBy } from 'es-toolkit'
import { isSameRect, type Rect } from '../../../base/geometry'
import { InputError } from '../../../base/problems'
import { bulkConverter, toList } from '../../../map/bulkCells'
import type { TileKey } from '../../../map/cell'
import { CHUNK_CELLS, chunkRect, readCells } from '../../../map/cellGrid'
import { chunkCount, chunkKeysOf } from '../../../map/chunks'
import { gidEncoder, numberTilesets } from '../../../map/gids'
import { allLayers, allObjects } from '../../../map/layers'
import type {
  GameMap,
  Layer,
  LayerId,
  MapObject,
  SizedImage,
  TerrainSet,
  Tile,
  TileLayer,
  Tileset,
} from '../../../map/model'
import { listedKeys, tileIdOf, tileKeys, tilesetShape } from '../../../map/tiles'
import type { NamedDocument } from '../../../project/documents'
import type { MapNames } from '../../maps/MapAssets'
import type { Notes } from '../../notes'
import { chunkedBounds, TILED_CHUNK_SIDE, wholeChunks } from '../chunks'
import { toTiledGrid, toTiledOrigin } from '../orientation'
import { embedBehaviors } from '../roundTrip/behaviors'
import { withCollisionLayer } from '../roundTrip/collisionLayer'
import { embedEditorData } from '../roundTrip/editorData'
import { OWN, withSettings } from '../roundTrip/ownProperties'
import {
  toTiledColor,
  type TiledImage,
  type TiledLayer,
  type TiledMap,
  type TiledObjectLayer,
  type TiledTile,
  type TiledTileLayer,
  type TiledTileset,
  type TiledWangSet,
} from '../schema'
import { exportObject, exportProperties, type Syntax, type Writing } from './objects'
import { withoutRules } from './withoutRules'

/** A map as it is written: every tileset is embedded. */
export interface WrittenMap extends Omit<TiledMap, 'tilesets'> {
  version: string
  nextlayerid: number
  nextobjectid: number
  tilesets: (TiledTileset & { firstgid: number })[]
}

/** In all layers together: five of 4096×4096. Much more would not fit in a JavaScript string. */
const MAX_WRITTEN_CELLS = 5 * 4096 ** 2

/** The most tile layers that one rule layer becomes. Scattered tiles would take hundreds, each as large as the map. */
const LAYERS_FOR_RULES = 8

interface MapWriting extends Writing {
  bounds: Rect
  inChunks: boolean
  layerIds: ReadonlyMap<LayerId, number>
  /** The name that an image has in the output folder. */
  imageName(image: SizedImage): string
}

/** The map in Tiled's terms, with its collision as a layer. */
export function toTiledMap(
  document: NamedDocument<GameMap>,
  names: MapNames,
  syntax: Syntax,
  notes: Notes,
  layersForRules = LAYERS_FOR_RULES,
): WrittenMap {
  const { content, file, name } = document
  const { map, imageFile: marks } = withCollisionLayer(
    embedEditorData(embedBehaviors(withoutRules(toTiledOrigin(content), layersForRules))),
    names,
    file ?? name,
  )
  const { bounds } = map
  const tilesets = numberTilesets(map.tilesets)
  const [layers, objects] = [numberForTiled(allLayers(map)), numberForTiled(allObjects(map))]
  const inChunks = needsChunks(map, file ?? name)
  if (inChunks && !map.infinite) notes.add('tiled.madeInfinite')
  const drawn = inChunks ? chunkedBounds(map) : bounds
  const annotated = drawn && isSameRect(bounds, drawn) ? map : withSettings(map, OWN.bounds, { ...bounds })
  const imageName = (image: SizedImage): string => (image.file === marks ? marks : names.imageName(image))
  const numbers = { gidFor: gidEncoder(map, tilesets), layerIds: layers.ids, objectIds: objects.ids }
  const writing = { syntax, notes, bounds, inChunks, ...numbers, imageName, filePath: names.filePath }
  return {
    // Phaser drops tile properties unless it is told that the format is 1.2 or later.
    version: '1.10',
    class: map.type,
    ...toTiledGrid(map),
    renderorder: map.renderOrder,
    width: bounds.width,
    height: map.tiledHeight ?? bounds.height,
    infinite: inChunks,
    parallaxoriginx: map.parallaxOrigin?.x,
    parallaxoriginy: map.parallaxOrigin?.y,
    backgroundcolor: toTiledColor(map.background),
    nextlayerid: layers.next,
    nextobjectid: objects.next,
    properties: exportProperties(annotated, writing),
    tilesets: tilesets.map(({ firstId, tileset }) => ({ firstgid: firstId, ...exportTileset(tileset, writing) })),
    layers: exportLayers(map, writing),
  }
}

/** A finite map in Tiled starts at the origin, and spells out every empty cell. */
function needsChunks({ infinite, bounds, layers }: GameMap, file: string): boolean {
  const grids = allLayers({ layers }).flatMap((layer) => (layer.kind === 'tiles' ? [layer.cells] : []))
  const isAtOrigin = bounds.x === 0 && bounds.y === 0
  if (!infinite && isAtOrigin && grids.length * bounds.width * bounds.height <= MAX_WRITTEN_CELLS) return false
  if (sumBy(grids, chunkCount) * CHUNK_CELLS <= MAX_WRITTEN_CELLS) return true
  throw new InputError(file, 'tiled.tooManyCellsOut', { millions: Math.floor(MAX_WRITTEN_CELLS / 1e6) })
}

/** Rule layers have been flattened by now. */
function exportLayers({ layers }: { layers: Layer[] }, writing: MapWriting): TiledLayer[] {
  return layers.filter((layer) => layer.kind !== 'rules').map((layer) => exportLayer(layer, writing))
}

function exportLayer(layer: Exclude<Layer, { kind: 'rules' }>, writing: MapWriting): TiledLayer {
  const unless = (usual: number, value: number): number | undefined => (value === usual ? undefined : value)
  const common = {
    id: writing.layerIds.get(layer.id),
    name: layer.name,
    class: layer.type,
    x: 0,
    y: 0,
    opacity: layer.opacity,
    visible: layer.visible,
    locked: layer.locked || undefined,
    tintcolor: toTiledColor(layer.tint),
    mode: layer.blendMode,
    // Both or neither: Tiled ignores an image layer's `offsety` when it has no `offsetx`.
    ...((layer.offset.x !== 0 || layer.offset.y !== 0) && { offsetx: layer.offset.x, offsety: layer.offset.y }),
    parallaxx: unless(1, layer.parallax.x),
    parallaxy: unless(1, layer.parallax.y),
    properties: exportProperties(layer, writing),
  }
  switch (layer.kind) {
    case 'tiles':
      return { type: 'tilelayer', ...common, ...exportCells(layer, writing) }
    case 'objects': {
      const objects = layer.objects.map((object) => exportObject(object, writing.objectIds.get(object.id), writing))
      return { type: 'objectgroup', ...common, color: toTiledColor(layer.color), draworder: layer.drawOrder, objects }
    }
    case 'image': {
      const repeats = { repeatx: layer.repeatX || undefined, repeaty: layer.repeatY || undefined }
      return { type: 'imagelayer', ...common, image: '', ...exportImage(layer.image, writing), ...repeats }
    }
    case 'group':
      return { type: 'group', ...common, layers: exportLayers(layer, writing) }
  }
}

function exportCells({ cells }: TileLayer, writing: MapWriting): Partial<Omit<TiledTileLayer, 'type'>> {
  const toGids = bulkConverter(writing.gidFor)
  const gidsIn = (area: Rect): Uint32Array => toGids(readCells(cells, area))
  const { bounds } = writing
  if (!writing.inChunks) return { width: bounds.width, height: bounds.height, data: gidsIn(bounds) }

  const chunks = chunkKeysOf(cells)
    .flatMap((key) => tiledChunksIn(chunkRect(key)))
    .sort((a, b) => a.y - b.y || a.x - b.x)
    .map((area) => ({ ...area, data: toList(gidsIn(area)) }))
  const { x: startx, y: starty, width, height } = wholeChunks(bounds)
  return { startx, starty, width, height, chunks: chunks.filter(({ data }) => data.some(Boolean)) }
}

function tiledChunksIn({ x, y, width, height }: Rect): Rect[] {
  const side = TILED_CHUNK_SIDE
  const columns = range(x, x + width, side)
  return range(y, y + height, side).flatMap((top) =>
    columns.map((left) => ({ x: left, y: top, width: side, height: side })),
  )
}

function exportTileset(tileset: Tileset, writing: MapWriting): TiledTileset {
  const { transformations: turns } = tileset
  // The order of the list is all that says how they were rearranged, so then every tile is in it.
  const { tileOrder } = tileset
  const listed = tileOrder ? listedKeys(tileset) : [...tileset.tiles.keys()].sort((a, b) => a - b)
  const tiles = listed
    .flatMap((key) => {
      const id = tileIdOf(tileset, key)
      return id === undefined ? [] : exportTile(id, tileset.tiles.get(key) ?? {}, tileset, writing)
    })
    .filter((tile) => tileOrder ?? Object.entries(tile).some(([field, value]) => field !== 'id' && value !== undefined))
  const wangsets = tileset.terrainSets.map((set) => exportTerrainSet(set, tileset, writing))
  return {
    name: tileset.name,
    class: tileset.type,
    tilewidth: tileset.tileWidth,
    tileheight: tileset.tileHeight,
    margin: tileset.margin,
    spacing: tileset.spacing,
    tilecount: tileKeys(tileset).length,
    columns: tilesetShape(tileset).columns || (tileset.columns ?? 0),
    ...exportImage(tileset.image, writing),
    grid: tileset.isometricCell && { orientation: 'isometric', ...tileset.isometricCell },
    objectalignment: tileset.objectAlignment,
    tilerendersize: tileset.fitToGrid ? 'grid' : undefined,
    fillmode: tileset.preserveAspect ? 'preserve-aspect-fit' : undefined,
    tileoffset: tileset.tileOffset,
    transformations: turns && {
      hflip: turns.flipX,
      vflip: turns.flipY,
      rotate: turns.rotate,
      preferuntransformed: turns.preferUntransformed,
    },
    properties: exportProperties(tileset, writing),
    tiles: tiles.length > 0 ? tiles : undefined,
    wangsets: wangsets.length > 0 ? wangsets : undefined,
  }
}

function exportTile(id: number, tile: Tile, tileset: Tileset, writing: MapWriting): TiledTile {
  return {
    id,
    type: tile.type,
    probability: tile.probability,
    ...tile.rect,
    ...exportImage(tile.image, writing),
    properties: exportProperties(tile, writing),
    objectgroup: tile.shapes && exportShapes(tile.shapes, writing),
    animation: tile.animation?.flatMap(({ tile: key, durationMs }) => {
      const tileid = tileIdOf(tileset, key)
      return tileid === undefined ? [] : [{ tileid, duration: Math.round(durationMs) }]
    }),
  }
}

function exportShapes(shapes: MapObject[], writing: MapWriting): TiledObjectLayer {
  const { ids } = numberForTiled(shapes)
  const objects = shapes.map((shape) => exportObject(shape, ids.get(shape.id), writing))
  return { type: 'objectgroup', name: '', x: 0, y: 0, opacity: 1, visible: true, draworder: 'index', objects }
}

function exportTerrainSet(set: TerrainSet, tileset: Tileset, writing: MapWriting): TiledWangSet {
  const iconOf = ({ icon }: { icon?: TileKey }): number =>
    (icon === undefined ? undefined : tileIdOf(tileset, icon)) ?? -1
  return {
    name: set.name,
    class: set.type,
    type: set.kind,
    tile: iconOf(set),
    properties: exportProperties(set, writing),
    colors: set.terrains.map((terrain) => ({
      name: terrain.name,
      class: terrain.type,
      color: toTiledColor(terrain.color),
      tile: iconOf(terrain),
      probability: terrain.probability,
      properties: exportProperties(terrain, writing),
    })),
    wangtiles: byId(set.tiles, tileset).map(([tileid, marks]) => ({ tileid, wangid: [...marks] })),
  }
}

/** In order, without the tiles that the image no longer has. */
function byId<Value>(byKey: ReadonlyMap<TileKey, Value>, tileset: Tileset): [number, Value][] {
  return [...byKey]
    .flatMap(([key, value]): [number, Value][] => {
      const id = tileIdOf(tileset, key)
      return id === undefined ? [] : [[id, value]]
    })
    .sort(([a], [b]) => a - b)
}

/** Tiled's numbers for layers or objects: the ones that they came with, and the next free ones for the rest. */
function numberForTiled(items: { id: string; tiledId?: number }[]): { ids: Map<string, number>; next: number } {
  let next = items.reduce((highest, { tiledId = 0 }) => Math.max(highest, tiledId), 0) + 1
  const taken = new Set<number>()
  const ids = new Map<string, number>()
  for (const { id, tiledId = 0 } of items) {
    ids.set(id, tiledId > 0 && !taken.has(tiledId) ? tiledId : next++)
    taken.add(tiledId)
  }
  return { ids, next }
}

function exportImage(image: SizedImage | undefined, writing: MapWriting): TiledImage {
  return image ? { image: writing.imageName(image), imagewidth: image.width, imageheight: image.height } : {}
}
