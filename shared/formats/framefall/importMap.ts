import { memoize, pick } from 'es-toolkit'
import { dirname } from 'pathe'
import { idsOf } from '../../base/collections'
import type { Rect } from '../../base/geometry'
import { derivedId } from '../../base/ids'
import { LIMITS } from '../../base/limits'
import { fileNameFor } from '../../base/names'
import { warning } from '../../base/problems'
import { decodeText } from '../../base/text/decodeText'
import { badValue, checkShape, isRecord } from '../../base/text/parseJson'
import { exportTypeOf, importedFrom, type Imported } from '../../convert/format'
import { refuseHugeColliders, refuseHugeTiles } from '../../convert/hugeInput'
import { NEW_LAYOUT, refreshMap } from '../../convert/maps/refreshMap'
import { fromStoredPath, readTagged } from '../../document/gate'
import type { Host, SourceFile } from '../../host/host'
import { Spelling } from '../../host/spelling'
import { cellRect, sheetSize } from '../../imaging/grid'
import { type Cell, type TileKey } from '../../map/cell'
import { chunkKeysIn, GridWriter } from '../../map/cellGrid'
import { EMPTY_GRID } from '../../map/chunks'
import { COLLISION_CHARACTERS, kindOfEntry } from '../../map/collisionKinds'
import { paintDifferences } from '../../map/compile/collision'
import { MAP_TAG } from '../../map/compile/compile'
import { WORLD_TAG } from '../../map/compile/compileWorld'
import {
  createGroupLayer,
  createImageLayer,
  createMap,
  createObjectLayer,
  createTileLayer,
  createTileset,
} from '../../map/create'
import { objectBox } from '../../map/drawing/blits'
import { transformPoint } from '../../map/drawing/matrix'
import { groundTransform } from '../../map/drawing/objectSpace'
import { gidDecoder } from '../../map/gids'
import { gridOfMap } from '../../map/gridGeometry'
import { allLayers, mapLayers } from '../../map/layers'
import {
  type Annotated,
  type CollisionKind,
  type GameMap,
  type GroupLayer,
  type Layer,
  type MapObject,
  type Property,
  type Shape,
  type Tile,
  type Tileset,
} from '../../map/model'
import { stackTiles, withLayersOver } from '../../map/rules/flatten'
import { mapSchema } from '../../map/stored/mapSchema'
import { gridOf, keyOfTileId } from '../../map/tiles'
import { documentFileName, plannedFile } from '../../project/documents'
import { withDiskSpelling } from '../../project/readDocument'
import type { LegendEntry } from '../../runtime/cellKinds'
import type { Annotations, Behavior } from '../../runtime/mapData'
import type { Payload } from '../../runtime/spriteData'
import type { BehaviorSettings } from '../../types/behaviorModel'
import {
  exportedMapSchema,
  exportedWorldSchema,
  type ExportedHeader,
  type ExportedLayer,
  type ExportedMap,
  type ExportedObject,
  type ExportedTileset,
} from './exportedMapSchema'

const FIXED_KINDS = new Map((['empty', 'blocked', 'oneWay'] as const).map((kind) => [COLLISION_CHARACTERS[kind], kind]))

/** Turns one of our exported maps, whole or in chunks, back into a document that looks and collides the same. */
export async function importExportedMap({ path, bytes }: SourceFile, host: Host): Promise<Imported> {
  const [header, parts] = await readParts(bytes, path, host)
  const drawn = withDiskSpelling(importMap(header, parts, path), path, host)
  refuseUnsavable(drawn, path)
  refuseHugeTiles(drawn, path)
  refuseHugeColliders(drawn, path)
  const approximated = new Set<string>()
  const painted = parts.reduce((map, part) => withCollisionOf(map, part, approximated), drawn)
  const { content, problems: found } = await refreshMap(painted, host)
  // An export counts its tiles, and does not say how large their image was.
  const problems = found.filter(({ key }) => key !== NEW_LAYOUT)
  const characters = [...approximated].join(' ')
  if (characters !== '') problems.push(warning(path, 'tileset.docUnknownCollision', { characters }))
  return importedFrom(path, content, problems)
}

/** The header, then the map itself or the chunks of a world. */
async function readParts(bytes: Uint8Array, file: string, host: Host): Promise<[ExportedHeader, ExportedMap[]]> {
  const text = decodeText(bytes, file)
  if (exportTypeOf(bytes) === 'map') {
    const whole = readTagged(text, file, MAP_TAG, exportedMapSchema)
    return [whole, [whole]]
  }
  const header = readTagged(text, file, WORLD_TAG, exportedWorldSchema)
  const parts: ExportedMap[] = []
  const spelling = new Spelling(dirname(file), host)
  const paths = new Set(header.chunks.map((chunk) => spelling.of(fromStoredPath(chunk.file, file))))
  for (const path of paths) {
    parts.push(readTagged(decodeText(await host.read(path), path), path, MAP_TAG, exportedMapSchema))
    host.progress(parts.length, paths.size)
  }
  return [header, parts]
}

function importMap(header: ExportedHeader, parts: ExportedMap[], file: string): GameMap {
  const numbered = header.tilesets.map((data, index) => ({
    id: derivedId('tileset', index, data.name),
    slot: index + 1,
    tileset: importTileset(data, file),
    firstId: data.firstId,
  }))
  const map = createMap(undefined, {
    ...gridOfMap(header),
    ...pick(header, ['renderOrder', 'background', 'parallaxOrigin', 'clip', 'spawn', 'body']),
    bounds: boundsOf(header),
    tilesets: numbered.map(({ id, slot, tileset }) => ({ id, slot, tileset })),
    ...importAnnotations(header),
  })
  const context = { file, map, cellOf: gidDecoder(map, numbered) }
  const layers: Layer[] = []
  header.layers.forEach((data, at) => addInGroups(layers, data.groups ?? [], importLayer(data, at, parts, context)))
  return mapLayers({ ...map, layers }, (layer) => (layer.kind === 'group' ? withOwnAnnotations(layer, header) : layer))
}

function withOwnAnnotations(group: GroupLayer, { groups = [] }: ExportedHeader): GroupLayer {
  const ids = new Set(idsOf(allLayers(group)))
  const own = groups.find(({ name, layers }) => name === group.name && layers.some((id) => ids.has(id)))
  return { ...group, ...importAnnotations(own ?? {}) }
}

/** Neighbours that name one group share it. Its settings are in its layers already, so it gets none. */
function addInGroups(layers: Layer[], groups: string[], layer: Layer): void {
  let siblings = layers
  groups.slice(0, LIMITS.nesting).forEach((name, depth) => {
    const last = siblings.at(-1)
    const isOpen = last?.kind === 'group' && last.name === name
    const group = isOpen ? last : createGroupLayer({ id: derivedId('group', layer.id, depth), name })
    if (!isOpen) siblings.push(group)
    siblings = group.layers
  })
  siblings.push(layer)
}

/**
 * An edited export can hold what a document cannot, such as one id twice. This refuses it now, not at the first save.
 */
function refuseUnsavable(map: GameMap, file: string): void {
  const bare = mapLayers(map, (layer) => (layer.kind === 'tiles' ? { ...layer, cells: EMPTY_GRID } : layer))
  const stored = mapSchema.safeEncode(bare)
  if (!stored.success) throw badValue(stored.error, file)
  checkShape(mapSchema, stored.data, file)
}

function importLayer(data: ExportedLayer, index: number, parts: ExportedMap[], context: ImportContext): Layer {
  const { id = derivedId('layer', index), name, visible, opacity, tint, blendMode } = data
  const offset = { x: data.offsetX, y: data.offsetY }
  const parallax = { x: data.parallaxX, y: data.parallaxY }
  const base = { id, name, visible, opacity, tint, blendMode, offset, parallax, ...importAnnotations(data) }
  const layerIn = ({ layers }: ExportedMap): ExportedLayer | undefined =>
    layers.includes(data) ? data : layers.find((layer) => layer.id === data.id && layer.name === name)

  if (data.type === 'image') {
    const { width, height, repeatX, repeatY, isBackground } = data
    const image = { file: fromStoredPath(data.image, context.file), width, height }
    return createImageLayer({ ...base, repeatX, repeatY, image, ...(isBackground && { isBackground }) })
  }
  if (data.type === 'objects') {
    const objects = parts
      .map(layerIn)
      .flatMap((chunkLayer) => (chunkLayer?.type === 'objects' ? chunkLayer.objects : []))
      .sort(byOrder)
      .map((object, at) => importObject(object, derivedId('object', index, at), context))
    return createObjectLayer({ ...base, drawOrder: data.drawOrder, objects })
  }
  const writer = new GridWriter()
  for (const part of parts) {
    const [chunkLayer, { x, y, width }] = [layerIn(part), boundsOf(part)]
    if (chunkLayer?.type !== 'tiles') continue
    chunkLayer.data.forEach((gid, at) => writer.set(x + (at % width), y + Math.floor(at / width), context.cellOf(gid)))
  }
  const tiles = parts.map(layerIn).flatMap((chunkLayer) => {
    const { placed = [], placedOrder = [] } = chunkLayer?.type === 'tiles' ? chunkLayer : {}
    return placed.map(([id = 0, x = 0, y = 0, opacity = 1], at) => ({
      cell: context.cellOf(id),
      x,
      y,
      opacity,
      order: placedOrder[at],
    }))
  })
  return withLayersOver(
    createTileLayer({ ...base, collides: data.collides, cells: writer.finish() }),
    stackTiles(context.map, tiles.sort(byOrder)) ?? [],
  )
}

/** Puts what was in several chunks back into one list. */
function byOrder(a: { order?: number }, b: { order?: number }): number {
  return (a.order ?? 0) - (b.order ?? 0)
}

/** Paints the cells whose collision the tiles and objects do not already give. */
function withCollisionOf(map: GameMap, part: ExportedMap, approximated: Set<string>): GameMap {
  const kindOf = memoize((character: string): CollisionKind => {
    const [fixed, entry] = [FIXED_KINDS.get(character), part.legend[character]]
    const kind = fixed ?? kindOfEntry(entry ?? {})
    if (!fixed && !(entry && isOneKind(entry))) approximated.add(character)
    return kind
  })
  const [area, rows] = [boundsOf(part), part.collision.map((row) => Array.from(row))]
  return paintDifferences(map, chunkKeysIn(area), (x, y) => {
    const character = rows[y - area.y]?.[x - area.x]
    return character === undefined ? undefined : kindOf(character)
  })
}

/** A document's cell has one shape, and is solid, a ladder or a hazard. Only a ladder's top is two of those. */
function isOneKind({ floor, rect, oneWay, ladder, hazard }: LegendEntry): boolean {
  if (hazard) return !floor && !oneWay && !ladder
  return ladder ? !floor && !rect : !(floor && rect)
}

function boundsOf({ originColumn, originRow, width, height }: ExportedHeader): Rect {
  return { x: originColumn, y: originRow, width, height }
}

interface ImportContext {
  file: string
  map: GameMap
  cellOf(gid: number): Cell
}

/** Tiles with sizes of their own were a collection, and become one again, cut from the exported image. */
function importTileset(data: ExportedTileset, file: string): Tileset {
  const { name, tileWidth, tileHeight, margin, spacing, columns, offsetX, offsetY } = data
  const size = sheetSize(gridOf(data), columns, Math.ceil(data.tileCount / columns))
  const image = { file: fromStoredPath(data.image, file), width: size.width, height: Math.max(0, size.height) }
  const isCollection = data.tiles.some(({ width }) => width !== undefined)
  const bare: Tileset = {
    ...createTileset(image, { tileWidth, tileHeight, margin, spacing }),
    ...(isCollection && { image: undefined }),
    ...((offsetX !== 0 || offsetY !== 0) && { tileOffset: { x: offsetX, y: offsetY } }),
    ...importAnnotations(data),
    name,
    ...pick(data, ['fitToGrid', 'preserveAspect']),
  }
  const tiles = data.tiles.map((tile): [TileKey, Tile] => {
    const { id, width = tileWidth, height = tileHeight, collisionPart } = tile
    const collision = collisionPart ? kindOfEntry(collisionPart) : tile.collision
    const cell = cellRect(gridOf(data), id % columns, Math.floor(id / columns))
    const picture = isCollection && { image, rect: { x: cell.x, y: cell.y + tileHeight - height, width, height } }
    const animation = tile.animation?.map(({ id, durationMs }) => ({ tile: keyOfTileId(bare, id), durationMs }))
    return [keyOfTileId(bare, id), { ...picture, collision, animation, ...importAnnotations(tile) }]
  })
  return { ...bare, tiles: new Map(tiles) }
}

function importObject(data: ExportedObject, fallbackId: string, context: ImportContext): MapObject {
  const { id = fallbackId, tiledId, name, x, y, rotation, visible, opacity, tileBox, collision } = data
  // A document's tile fills its object's box.
  const [, , width = data.width, height = data.height] = tileBox ?? []
  const pivot: ExportedObject['pivot'] = tileBox ? [-tileBox[0], -tileBox[1]] : data.pivot
  const annotations = importAnnotations({ class: data.type, properties: data.properties })
  const shape = importShape(data, context)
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
    ...(opacity !== undefined && { opacity }),
    shape,
    ...(collision && { collision }),
    ...(data.behavior && { behavior: importBehavior(data.behavior, context.file) }),
    ...annotations,
  }
  if (!pivot) return object
  // A recovered tileset anchors its objects at the bottom, wherever the original did.
  const box = objectBox(context.map, object)
  const anchor = { x: -pivot[0] - box.x, y: -pivot[1] - box.y }
  return { ...object, ...transformPoint(groundTransform(context.map, object, { x: 0, y: 0 }), anchor) }
}

function importBehavior(behavior: Behavior, file: string): BehaviorSettings {
  if (behavior.kind !== 'door') return behavior
  const { room, ...door } = behavior
  return room ? { ...door, room: plannedFile(dirname(file), room, 'map') } : door
}

function importShape(data: ExportedObject, context: ImportContext): Shape {
  const kind = data.shape ?? (data.width > 0 || data.height > 0 ? 'rectangle' : 'point')
  switch (kind) {
    case 'polygon':
    case 'polyline':
      return { kind, points: data.points.map(([x, y]) => ({ x, y })) }
    case 'tile':
      return { kind, cell: context.cellOf(data.tile) }
    case 'sprite': {
      const file = fromStoredPath(documentFileName(fileNameFor(data.sprite), 'sprite'), context.file)
      const pivot = data.pivot && { x: data.pivot[0], y: data.pivot[1] }
      return { kind, file, animation: data.animation, flipX: data.flipX, ...(pivot && { pivot }) }
    }
    case 'text':
      return { kind, text: data.text, ...data.style }
    default:
      return { kind }
  }
}

function importAnnotations({ class: type, properties }: Annotations): Annotated {
  return { ...(type && { type }), ...(properties && { properties: toProperties(properties) }) }
}

function toProperties(values: Payload): Property[] {
  return Object.entries(values).map(([name, value]): Property => {
    if (typeof value === 'boolean') return { name, type: 'bool', value }
    if (typeof value === 'number') return { name, type: Number.isInteger(value) ? 'int' : 'float', value }
    if (isRecord(value)) return { name, type: 'class', value: toProperties(value) }
    return typeof value === 'string' ? { name, type: 'string', value } : { name, type: 'json', value }
  })
}
