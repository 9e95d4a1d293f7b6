import { basename } from 'pathe'
import { plus, type Point, type Rect } from '../../base/geometry'
import { compareCodes } from '../../base/names'
import type {
  BodySettings,
  GroupData,
  LayerData,
  LayerLooks,
  MapData,
  MapHeader,
  PlacedTileData,
  TileLayerData,
} from '../../runtime/mapData'
import { unproject } from '../../runtime/projection'
import type { FilePath, FileProperty } from '../../types/links'
import { bulkConverter, toList } from '../bulkCells'
import { readCells } from '../cellGrid'
import { isNamedKind } from '../cellParts'
import { COLLISION_CHARACTERS } from '../collisionKinds'
import type { Blit } from '../drawing/blits'
import { placedLayers, type PlacedLayer } from '../drawing/placedLayers'
import { gidEncoder, numberTilesets } from '../gids'
import { gridOfMap } from '../gridGeometry'
import { allLayers } from '../layers'
import type { CollisionKind, GameMap, SizedImage, Tileset } from '../model'
import { splitTiles, type SplitTiles } from '../rules/flatten'
import { gridShiftOf, RuleTiles } from '../rules/RuleTiles'
import { tileKeys } from '../tiles'
import { resolveCollision } from './collision'
import { compileAnnotations, compileObject, compileTileset, exportedTileId, type CompileContext } from './compileParts'
import { CoverCompiler } from './CoverCompiler'
import { legendFor } from './legend'

/** With the newest version. An export has the lowest that holds it. */
export const MAP_TAG = { format: 'framefall.map', version: 2 } as const

/** The runtime of version 1 does not know these. Each is off at 0. */
export const SECOND_BODY_SETTINGS: (keyof BodySettings)[] = [
  'fallGravity',
  'apexGravity',
  'apexSpeed',
  'deceleration',
  'airAcceleration',
  'cornerNudge',
  'airJumps',
  'wallSlideSpeed',
  'wallJumpSpeed',
  'dashSpeed',
  'dashMs',
]

export interface CompileOptions {
  filePath?: FilePath
  /** What the export calls the image of a tileset or an image layer. */
  imageName?: (of: Tileset | SizedImage) => string
  /** The top of a tile's visible pixels. With it, the layers say what covers the player. */
  topOf?: (blit: Blit) => number
}

/** A map as a game gets it, short of pixels. */
export function compileMap(map: GameMap, name: string, options: CompileOptions = {}): MapData {
  const { tilesets, ...header } = compileHeader(map, name, options)
  const layers = layerCompiler(map, options)(map.bounds)
  const cells = compileCollision(map, map.bounds)
  return {
    ...MAP_TAG,
    ...header,
    version: versionFor(map, layers, cells.legend),
    ...cells,
    tilesets,
    layers,
  }
}

/** An area's rows, and the legend of the characters that they use. */
export function compileCollision(map: GameMap, area: Rect): Pick<MapData, 'collision' | 'legend'> {
  const resolved = resolveCollision(map)
  const row = Array.from({ length: area.width }, () => '')
  const spell = (characterOf: (kind: CollisionKind) => string): string[] =>
    Array.from({ length: area.height }, (_, down) => {
      for (let across = 0; across < area.width; across++)
        row[across] = characterOf(resolved.at(area.x + across, area.y + down))
      return row.join('')
    })
  // Named kinds have their characters already, so only an area with parts is spelled twice.
  const used = new Set<CollisionKind>()
  const named: Partial<Record<CollisionKind, string>> = COLLISION_CHARACTERS
  const plain = spell((kind) => {
    if (kind !== 'empty' && kind !== 'blocked') used.add(kind)
    return named[kind] ?? ''
  })
  const { characters, entries } = legendFor(used)
  const collision = [...used].every(isNamedKind) ? plain : spell((kind) => named[kind] ?? characters.get(kind) ?? '')
  return { collision, ...(Object.keys(entries).length > 0 && { legend: entries }) }
}

export function compileHeader(map: GameMap, name: string, options: CompileOptions): MapHeader {
  const { filePath = ownPath, imageName = sourceName } = options
  const { clip, spawn, background, renderOrder, parallaxOrigin } = map
  const body = Object.entries(map.body ?? {})
    .filter(([, value]) => value !== undefined)
    .sort(([a], [b]) => compareCodes(a, b))
  const groups = allLayers(map).flatMap((group): GroupData[] => {
    if (group.kind !== 'group' || (!group.type && !group.properties?.length)) return []
    const layers = placedLayers(group).map(({ layer }) => layer.id)
    return [{ name: group.name, ...compileAnnotations(group, filePath), layers }]
  })
  return {
    version: 1,
    name,
    ...compileExtent(map, map.bounds),
    ...(clip && { clip: { width: clip.width, height: clip.height } }),
    ...(spawn && { spawn: { x: spawn.x, y: spawn.y } }),
    ...(body.length > 0 && { body: Object.fromEntries(body) }),
    ...(background && { background }),
    ...(renderOrder !== 'right-down' && { renderOrder }),
    ...(parallaxOrigin && { parallaxOrigin: { x: parallaxOrigin.x, y: parallaxOrigin.y } }),
    ...compileAnnotations(map, filePath),
    tilesets: numberTilesets(map.tilesets)
      .filter(({ tileset }) => tileKeys(tileset).length > 0)
      .map((use) => compileTileset(use, imageName(use.tileset), filePath)),
    ...(groups.length > 0 && { groups }),
  }
}

export function compileExtent(
  map: GameMap,
  { x, y, width, height }: Rect,
): Omit<MapHeader, 'version' | 'name' | 'tilesets'> {
  return { width, height, ...gridOfMap(map), ...((x !== 0 || y !== 0) && { originColumn: x, originRow: y }) }
}

/** Gives the layers, groups flattened, with the tiles of an area and the objects of the whole map. */
export function layerCompiler(map: GameMap, options: CompileOptions, isInChunks = false): (area: Rect) => LayerData[] {
  const { filePath = ownPath, imageName = sourceName } = options
  const gidOf = gidEncoder(map, numberTilesets(map.tilesets), exportedTileId)
  const toGids = bulkConverter(gidOf)
  const context: CompileContext = { map, filePath, gidOf }
  const covers = options.topOf && new CoverCompiler(map, options.topOf)

  function compileTiles({ cells, placed }: SplitTiles): Pick<TileLayerData, 'data' | 'placed'> {
    const listed = placed.map(({ cell, x, y, opacity }): PlacedTileData =>
      opacity === 1 ? [gidOf(cell), x, y] : [gidOf(cell), x, y, opacity],
    )
    return { data: toList(toGids(cells)), ...(listed.length > 0 && { placed: listed }) }
  }

  const compilers = placedLayers(map).flatMap((placed): ((area: Rect) => LayerData)[] => {
    const { layer, offset } = placed
    const looks = { ...compileLooks(placed, filePath), ...covers?.ofLayer(placed) }
    const shift = compileOffset(offset)
    if (layer.kind === 'tiles') {
      const settings = { ...looks, ...shift, ...(!layer.collides && { collides: false }) }
      return [
        (area) => {
          const cells = readCells(layer.cells, area)
          const feet = covers?.ofTiles(placed, layer, area, cells)
          return { type: 'tiles', ...settings, data: toList(toGids(cells)), ...feet }
        },
      ]
    }
    if (layer.kind === 'rules') {
      const [tiles, gridShift] = [new RuleTiles(map, layer), gridShiftOf(map, layer)]
      const settings = { ...looks, ...compileOffset(plus(offset, gridShift)), collides: false }
      return [
        (area) => {
          const split = splitTiles(map, tiles, area, gridShift)
          return {
            type: 'tiles',
            ...settings,
            ...compileTiles(split),
            ...(isInChunks && split.placed.length > 0 && { placedOrder: ranksOfPlaced(split, tiles) }),
            ...covers?.ofRules(placed, tiles, area, split),
          }
        },
      ]
    }
    if (layer.kind === 'objects') {
      const objects = layer.objects.map((object, order) => ({
        ...compileObject(object, unproject(map, offset), context),
        ...covers?.ofObject(placed, layer, object),
        ...(isInChunks && { order }),
      }))
      return [() => ({ type: 'objects', ...looks, drawOrder: layer.drawOrder, objects })]
    }
    if (!layer.image) return []
    const { repeatX, repeatY, image } = layer
    const picture = { image: imageName(image), width: image.width, height: image.height, repeatX, repeatY }
    return [
      () => ({ type: 'image', ...looks, ...shift, ...picture, ...(layer.isBackground && { isBackground: true }) }),
    ]
  })
  return (area) => compilers.map((compile) => compile(area))
}

function ranksOfPlaced({ cells, sources }: SplitTiles, tiles: RuleTiles): number[] {
  return sources.slice(cells.length).map((tile) => (tile ? tiles.rankOf(tile) : 0))
}

/** The lowest version whose runtimes draw and play these rightly. */
export function versionFor(
  { orientation, body }: GameMap,
  layers: LayerData[],
  legend: MapData['legend'] = {},
): number {
  if (Object.values(legend).some(({ rect }) => rect) || SECOND_BODY_SETTINGS.some((key) => body?.[key])) return 2
  if (layers.some((layer) => layer.type === 'objects' && layer.objects.some(({ behavior }) => behavior))) return 2
  return orientation || layers.some((layer) => layer.type === 'tiles' && layer.placed) ? 2 : 1
}

function compileOffset({ x, y }: Point): Pick<LayerLooks, 'offsetX' | 'offsetY'> {
  return x !== 0 || y !== 0 ? { offsetX: x, offsetY: y } : {}
}

function compileLooks(
  { layer, groups, visible, opacity, tint, parallax }: PlacedLayer,
  filePath: FilePath,
): LayerLooks {
  return {
    name: layer.name,
    id: layer.id,
    ...(groups.length > 0 && { groups: groups.map(({ name }) => name) }),
    ...(!visible && { visible }),
    ...(opacity !== 1 && { opacity }),
    ...(tint && { tint }),
    ...(layer.blendMode && { blendMode: layer.blendMode }),
    ...((parallax.x !== 1 || parallax.y !== 1) && { parallaxX: parallax.x, parallaxY: parallax.y }),
    ...compileAnnotations(layer, filePath),
  }
}

function sourceName(of: Tileset | SizedImage): string {
  return basename('file' in of ? of.file : (of.image?.file ?? `${of.name}.png`))
}

function ownPath({ value }: FileProperty): string {
  return value
}
