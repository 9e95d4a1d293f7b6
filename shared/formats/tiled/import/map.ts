import { clamp } from 'es-toolkit'
import type { Rect } from '../../../base/geometry'
import { derivedId } from '../../../base/ids'
import { checkLimit } from '../../../base/limits'
import { InputError } from '../../../base/problems'
import { checkShape } from '../../../base/text/parseJson'
import { chunkedBounds } from '../../../convert/tiled/chunks'
import { fromTiledColor, mapSchema, type TiledLayer, type TiledMap } from '../../../convert/tiled/schema'
import { EMPTY_GRID } from '../../../map/chunks'
import { allLayers } from '../../../map/layers'
import { MAX_MAP_SIDE, type GameMap, type Layer, type LayerBase, type MapObject } from '../../../map/model'
import { MapObjects } from './mapObjects'
import { MapTilesets } from './mapTilesets'
import { importAnnotations } from './properties'
import { readImage, type Reading } from './reading'
import { importCells, refuseHugeArea, refuseHugeMap } from './tileCells'

interface MapReading extends Reading {
  map: TiledMap
  tilesets: MapTilesets
  objects: MapObjects
}

/** Everything that the file says outright. Nothing collides yet. */
export async function importMap(json: Record<string, unknown>, reading: Reading): Promise<GameMap> {
  const { orientation } = json
  if (typeof orientation === 'string' && orientation !== 'orthogonal') {
    throw new InputError(reading.file, 'tiled.orientation', { orientation })
  }
  const map = checkShape(mapSchema, json, reading.file)
  checkLimit('layers', countLayers(map.layers), reading.file)
  refuseHugeMap(map, reading.file)
  const tilesets = await MapTilesets.read(map.tilesets, reading)
  const layers = await importLayers(map.layers, [], {
    ...reading,
    map,
    tilesets,
    objects: new MapObjects(tilesets, reading),
  })
  const bounds = boundsOf(map, layers)
  refuseHugeArea(bounds, reading.file)

  const { parallaxoriginx: x = 0, parallaxoriginy: y = 0 } = map
  return {
    kind: 'map',
    tileWidth: map.tilewidth,
    tileHeight: map.tileheight,
    bounds,
    ...(map.infinite && { infinite: true }),
    renderOrder: map.renderorder,
    background: fromTiledColor(map.backgroundcolor),
    ...((x !== 0 || y !== 0) && { parallaxOrigin: { x, y } }),
    ...importAnnotations(map.class, map.properties, reading),
    tilesets: tilesets.list(),
    layers,
    collision: EMPTY_GRID,
  }
}

function countLayers(layers: TiledLayer[]): number {
  return layers.reduce((count, layer) => count + 1 + (layer.type === 'group' ? countLayers(layer.layers) : 0), 0)
}

function boundsOf({ infinite, width, height }: TiledMap, layers: Layer[]): Rect {
  const grids = allLayers({ layers }).flatMap((layer) => (layer.kind === 'tiles' ? [layer.cells] : []))
  const stated = { x: 0, y: 0, width: clamp(width, 1, MAX_MAP_SIDE), height: clamp(height, 1, MAX_MAP_SIDE) }
  return (infinite && chunkedBounds(grids)) || stated
}

/** `place` is the way down the tree to these layers. */
async function importLayers(list: TiledLayer[], place: number[], reading: MapReading): Promise<Layer[]> {
  const layers: Layer[] = []
  for (const [index, layer] of list.entries()) {
    if (place.length === 0) reading.host.progress(index, list.length)
    layers.push(await importLayer(layer, [...place, index], reading))
  }
  return layers
}

async function importLayer(tiled: TiledLayer, place: number[], reading: MapReading): Promise<Layer> {
  const base = importLayerBase(tiled, place, reading)
  switch (tiled.type) {
    case 'tilelayer':
      return {
        kind: 'tiles',
        ...base,
        collides: false,
        cells: importCells(tiled, reading.map, reading.tilesets, reading),
      }
    case 'objectgroup': {
      const objects: MapObject[] = []
      for (const object of tiled.objects) objects.push(await reading.objects.import(object, tiled.name))
      const color = fromTiledColor(tiled.color)
      return { kind: 'objects', ...base, color, drawOrder: tiled.draworder ?? 'topdown', objects }
    }
    case 'imagelayer': {
      const { imagewidth: width = 0, imageheight: height = 0, repeatx = false, repeaty = false } = tiled
      if (tiled.image === '' && width > 0) reading.notes.add('tiled.embeddedPictures', tiled.name)
      const image = await readImage(tiled, { width, height }, reading)
      // Before layers had offsets, an image layer had a position.
      const offset = { x: tiled.offsetx ?? tiled.x, y: tiled.offsety ?? tiled.y }
      return { kind: 'image', ...base, offset, image, repeatX: repeatx, repeatY: repeaty }
    }
    case 'group':
      return { kind: 'group', ...base, layers: await importLayers(tiled.layers, place, reading) }
  }
}

function importLayerBase(tiled: TiledLayer, place: number[], reading: Reading): LayerBase {
  const { name, mode = 'normal' } = tiled
  if (mode !== 'normal') reading.notes.add('tiled.blendModes', `${name} (${mode})`)
  return {
    id: derivedId('layer', name, ...place),
    ...(tiled.id && { tiledId: tiled.id }),
    name,
    visible: tiled.visible,
    locked: tiled.locked ?? false,
    opacity: clamp(tiled.opacity, 0, 1),
    tint: fromTiledColor(tiled.tintcolor),
    offset: { x: tiled.offsetx ?? 0, y: tiled.offsety ?? 0 },
    parallax: { x: tiled.parallaxx ?? 1, y: tiled.parallaxy ?? 1 },
    ...importAnnotations(tiled.class, tiled.properties, reading),
  }
}
