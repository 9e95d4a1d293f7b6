import { clamp, memoize, sumBy } from 'es-toolkit'
import { areaOf, contains, type Point, type Rect } from '../../../base/geometry'
import { derivedId } from '../../../base/ids'
import { checkLimit } from '../../../base/limits'
import { InputError } from '../../../base/problems'
import { chunkedBounds } from '../../../convert/tiled/chunks'
import { inheriting } from '../../../convert/tiled/placing/inheritance'
import {
  fromTiledColor,
  mapSchema,
  templateSchema,
  type TiledCells,
  type TiledLayer,
  type TiledMap,
  type TiledObject,
  type TiledObjectLayer,
  type TiledTileLayer,
} from '../../../convert/tiled/schema'
import { bulkConverter } from '../../../map/bulkCells'
import { keyOf } from '../../../map/cell'
import { GridWriter, MAX_COORDINATE } from '../../../map/cellGrid'
import { EMPTY_GRID, type CellGrid } from '../../../map/chunks'
import { LAYER_BLEND_MODES } from '../../../map/drawingModel'
import {
  MAX_MAP_SIDE,
  type GameMap,
  type Layer,
  type LayerBase,
  type MapObject,
  type ObjectId,
  type Property,
  type Shape,
  type Tile,
} from '../../../map/model'
import { tilesetOf, tileSource } from '../../../map/tiles'
import { checkTiled } from '../read/checkTiled'
import { decodeGids } from '../read/decodeGids'
import { importAnnotations, importObject, importShape, labelOfTiled, objectIdFor } from './objects'
import { locate, readImage } from '../../../convert/maps/reading'
import { fromTiledGrid, fromTiledOrigin } from '../../../convert/tiled/orientation'
import type { MapGrid } from '../../../runtime/mapData'
import type { TiledReading } from './Classes'
import { readNamed } from './readNamed'
import { MapTilesets } from './tilesets'

interface MapReading extends TiledReading {
  map: TiledMap
  tilesets: MapTilesets
  objects: MapObjects
}

/** Everything that the file says outright. Nothing collides yet. */
export async function importMap(json: Record<string, unknown>, reading: TiledReading): Promise<GameMap> {
  const { orientation } = json
  if (typeof orientation === 'string' && !mapSchema.shape.orientation.safeParse(orientation).success) {
    throw new InputError(reading.file, 'tiled.orientation', { orientation })
  }
  const map = checkTiled(mapSchema, json, reading)
  refuseHugeMap(map, reading.file)
  const grid = fromTiledGrid(map)
  const tilesets = await MapTilesets.read(map.tilesets, grid, reading)
  const objects = new MapObjects(tilesets, grid, reading)
  const layers = await importLayers(map.layers, [], { ...reading, map, tilesets, objects })
  const bounds = boundsOf(map, layers)
  refuseHugeArea(bounds, reading.file)

  const { parallaxoriginx: x = 0, parallaxoriginy: y = 0 } = map
  return fromTiledOrigin({
    kind: 'map',
    ...grid,
    bounds,
    ...(map.infinite && { infinite: true }),
    ...(map.infinite && grid.orientation === 'isometric' && { tiledHeight: map.height }),
    renderOrder: map.renderorder,
    background: fromTiledColor(map.backgroundcolor),
    ...((x !== 0 || y !== 0) && { parallaxOrigin: { x, y } }),
    ...importAnnotations(map, reading),
    tilesets: tilesets.list(),
    layers,
    collision: EMPTY_GRID,
  })
}

function everyLayer(layers: TiledLayer[]): TiledLayer[] {
  return layers.flatMap((layer) => (layer.type === 'group' ? [layer, ...everyLayer(layer.layers)] : [layer]))
}

function boundsOf({ infinite, width, height }: TiledMap, layers: Layer[]): Rect {
  const stated = { x: 0, y: 0, width: clamp(width, 1, MAX_MAP_SIDE), height: clamp(height, 1, MAX_MAP_SIDE) }
  return (infinite && chunkedBounds({ layers })) || stated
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
      return { kind: 'tiles', ...base, collides: false, cells: importCells(tiled, reading) }
    case 'objectgroup': {
      const objects = await reading.objects.import(tiled)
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

function importLayerBase(tiled: TiledLayer, place: number[], reading: TiledReading): LayerBase {
  const { name, mode } = tiled
  // Tiled takes one that it does not know for the normal one.
  const blendMode = LAYER_BLEND_MODES.find((known) => known === mode)
  if (blendMode) reading.notes.add('tiled.blendModes', `${name} (${mode})`)
  return {
    id: derivedId('layer', name, ...place),
    ...(tiled.id && { tiledId: tiled.id }),
    name,
    visible: tiled.visible,
    locked: tiled.locked ?? false,
    opacity: clamp(tiled.opacity, 0, 1),
    tint: fromTiledColor(tiled.tintcolor),
    ...(blendMode && { blendMode }),
    offset: { x: tiled.offsetx ?? 0, y: tiled.offsety ?? 0 },
    parallax: { x: tiled.parallaxx ?? 1, y: tiled.parallaxy ?? 1 },
    ...importAnnotations(tiled, reading),
  }
}

/** A finite layer's data, or one chunk of an infinite layer's. */
interface Block extends Rect {
  data: TiledCells
}

/** Call this before any layer is unpacked. */
function refuseHugeMap(map: TiledMap, file: string): void {
  const layers = everyLayer(map.layers)
  checkLimit('layers', layers.length, file)
  const blocks = layers.flatMap((layer) => (layer.type === 'tilelayer' ? blocksOf(layer, map) : []))
  checkLimit('mapCells', sumBy(blocks, areaOf), file)
  for (const block of blocks) refuseHugeArea(block, file)
  if (!map.infinite) refuseHugeArea({ x: 0, y: 0, width: map.width, height: map.height }, file)
}

function refuseHugeArea({ x, y, width, height }: Rect, file: string): void {
  const reach = MAX_COORDINATE - MAX_MAP_SIDE
  if (Math.max(width, height) > MAX_MAP_SIDE || Math.max(Math.abs(x), Math.abs(y)) > reach) {
    throw new InputError(file, 'tiled.tooLarge', { x, y, width, height, side: MAX_MAP_SIDE, reach })
  }
}

function importCells(layer: TiledTileLayer, reading: MapReading): CellGrid {
  const { map, tilesets } = reading
  const writer = new GridWriter()
  /** Until the first cell that holds each has been named. */
  const stale = new Set<number>()
  const toCells = bulkConverter((gid) => {
    if (tilesets.isStale(gid)) stale.add(gid >>> 0)
    return tilesets.cellFor(gid)
  })
  const finite = { x: 0, y: 0, width: map.width, height: map.height }
  for (const { x, y, width, height, data } of blocksOf(layer, map)) {
    const decode = (): Uint32Array => decodeGids(data, width * height, layer, reading)
    const cells = toCells(decode())
    const placeOf = (index: number): Point => ({ x: x + (index % width), y: y + Math.floor(index / width) })
    // Decoded again, which is rare, so that every other layer is spared a copy.
    for (const [index, gid] of stale.size > 0 ? decode().entries() : []) {
      if (stale.delete(gid)) tilesets.noteStale(gid, `${layer.name} (${placeOf(index).x}, ${placeOf(index).y})`)
      if (stale.size === 0) break
    }
    if (map.infinite || (contains(finite, { x, y }) && x + width <= map.width && y + height <= map.height)) {
      writer.setArea({ x, y, width, height }, cells)
      continue
    }
    for (const [index, cell] of cells.entries()) {
      const at = placeOf(index)
      if (cell === 0) continue
      if (contains(finite, at)) writer.set(at.x, at.y, cell)
      else reading.notes.add('tiled.outsideTheMap', layer.name)
    }
  }
  return writer.finish()
}

function blocksOf(layer: TiledTileLayer, map: TiledMap): Block[] {
  const { data = [], startx = 0, starty = 0, width = map.width, height = map.height } = layer
  const isBlank = typeof data === 'string' ? !/\S/.test(data) : data.length === 0
  const blocks = layer.chunks ?? (map.infinite && isBlank ? [] : [{ x: startx, y: starty, width, height, data }])
  // Long ago a tile layer could be moved, by whole cells.
  return blocks.map((block) => ({ ...block, x: block.x + Math.round(layer.x), y: block.y + Math.round(layer.y) }))
}

interface Template {
  /** Without its gid and properties, which mean something only beside the template's own file. */
  object: TiledObject
  shape: Shape
  properties?: Property[]
}

/** Imports one map's objects, filling in what their templates say. */
class MapObjects {
  readonly #template = memoize((name: string) =>
    this.reading.notes.unlessBad(this.#readTemplate(name), 'tiled.missingFile'),
  )
  readonly #ids = new Set<ObjectId>()

  constructor(
    private readonly tilesets: MapTilesets,
    private readonly grid: MapGrid,
    private readonly reading: TiledReading,
  ) {}

  async import({ name, objects }: TiledObjectLayer): Promise<MapObject[]> {
    const imported: MapObject[] = []
    for (const own of objects)
      imported.push(this.#importOne(own, own.template ? await this.#template(own.template) : undefined, name))
    return imported
  }

  #importOne(own: TiledObject, template: Template | undefined, layer: string): MapObject {
    const label = (): string => labelOfTiled(own) || layer
    if (own.template && !template) this.reading.notes.add('tiled.lostTemplates', label())
    if (own.gid && this.tilesets.isStale(own.gid)) this.tilesets.noteStale(own.gid, label())
    const tiled = template ? overriding(template.object, own) : own
    const ownShape: Shape = own.gid
      ? { kind: 'tile', cell: this.tilesets.cellFor(own.gid) }
      : importShape(own, this.reading)
    const shape = template && ownShape.kind === 'rectangle' ? template.shape : ownShape
    const object = this.#withTileSize(importObject(tiled, this.#idFor(own), shape, this.reading))
    if (!template && shape.kind !== 'tile') return object
    const ofTemplate = template && { type: this.#tileOf(template)?.type, properties: template.properties }
    return inheriting(object, this.#tileOf(object), ofTemplate)
  }

  #tileOf({ shape }: Pick<MapObject, 'shape'>): Tile | undefined {
    return shape.kind === 'tile' ? this.tilesets.tileOf(shape.cell) : undefined
  }

  /** Old files have no ids, and a merge in version control can leave two objects with one. */
  #idFor(tiled: TiledObject): ObjectId {
    let id = tiled.id ? objectIdFor(tiled.id) : undefined
    if (id && this.#ids.has(id)) this.reading.notes.add('tiled.repeatedIds', labelOfTiled(tiled))
    if (!id || this.#ids.has(id)) id = derivedId('unnumbered object', this.#ids.size)
    this.#ids.add(id)
    return id
  }

  /** Old files give a tile object no size. */
  #withTileSize(object: MapObject): MapObject {
    const { shape, width, height } = object
    if (shape.kind !== 'tile' || (width && height)) return object
    const use = tilesetOf({ ...this.grid, tilesets: this.tilesets.list() }, shape.cell)
    const rect = use && tileSource(use.tileset, keyOf(shape.cell))?.rect
    return rect ? { ...object, width: width || rect.width, height: height || rect.height } : object
  }

  async #readTemplate(name: string): Promise<Template> {
    const file = await locate(name, this.reading)
    const reading = { ...this.reading, file }
    const { object, tileset } = checkTiled(templateSchema, await readNamed(file, 'template', this.reading), reading)
    const { gid, properties: listed, id: _, ...rest } = object
    if (gid && !tileset) throw new InputError(file, 'tiled.templateWithoutTileset')
    const shape: Shape =
      gid && tileset
        ? { kind: 'tile', cell: await this.tilesets.cellInTemplate(gid, tileset, reading) }
        : importShape(object, reading)
    reading.notes.add('tiled.detachedTemplates', name)
    return { object: rest, shape, properties: importAnnotations({ properties: listed }, reading).properties }
  }
}

function overriding(template: TiledObject, own: TiledObject): TiledObject {
  return {
    ...template,
    ...own,
    name: own.name || template.name,
    type: own.type || own.class || template.type || template.class,
    width: own.width || template.width,
    height: own.height || template.height,
  }
}
