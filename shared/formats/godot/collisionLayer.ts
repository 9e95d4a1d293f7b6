import { memoize, uniqBy } from 'es-toolkit'
import { cornersOf, forEachPlaceIn, minus, type Point, type Rect } from '../../base/geometry'
import { chunkRect } from '../../map/cellGrid'
import { isNamedKind, partOf } from '../../map/cellParts'
import { resolveCollision } from '../../map/compile/collision'
import { geometryOf } from '../../map/gridGeometry'
import type { CollisionKind } from '../../map/model'
import { isStaggered } from '../../runtime/projection'
import type { MapWriter } from './MapWriter'
import type { Properties } from './Scene'
import { customDataLayers, TileSet } from './TileSet'
import { points, rect2, size2i, string, vector2 } from './values'

/** Many maps have a tile layer called Collision. */
export const COLLISION_NODE = 'FramefallCollision'

const WHOLE_CELL: Rect = { x: 0, y: 0, width: 1, height: 1 }
const ORIGIN: Point = { x: 0, y: 0 }

/** A hidden layer of its own, since Godot's collision belongs to tiles and ours to cells. */
export function addCollisionLayer(writer: MapWriter, path: string): void {
  const { map, scene, grid, cells } = writer
  const set = new TileSet(scene, {
    ...grid.properties,
    'physics_layer_0/collision_layer': '1',
    ...customDataLayers({ kind: 'string', ladder: 'bool', hazard: 'bool', rect: 'rect' }),
  })
  // Clear, so that showing the layer shows only Godot's own drawing of the shapes.
  const properties = (): Properties => {
    const gradient = scene.resource('Gradient', { colors: 'PackedColorArray(0, 0, 0, 0, 0, 0, 0, 0)' })
    return {
      texture: scene.resource('GradientTexture2D', { gradient, width: '1', height: '1' }),
      texture_region_size: size2i(WHOLE_CELL),
      use_texture_padding: 'false',
    }
  }
  const tileOf = memoize((kind: CollisionKind) => set.tile({ key: '', properties }, ORIGIN, tileData(writer, kind)))
  const [collision, write] = [resolveCollision(map), cells.writerFor(path)]
  for (const key of [...collision.chunkKeys()].sort((a, b) => a - b)) {
    forEachPlaceIn(chunkRect(key), (x, y) => {
      const kind = collision.at(x, y)
      if (kind !== 'empty') write(tileOf(kind), x, y)
    })
  }
  scene.add(path, 'type="TileMapLayer"', {
    visible: 'false',
    position: vector2(grid.position),
    ...cells.propertiesOf(path),
    tile_set: set.resource(),
  })
}

function tileData({ map, grid }: MapWriter, kind: CollisionKind): Properties {
  const part = partOf(kind === 'ladderTop' ? 'oneWay' : kind)
  const [left, top, right, bottom] = part && 'rect' in part ? part.rect : [0, 0, 1, 1]
  const rect = { x: left, y: top, width: right - left, height: bottom - top }
  const geometry = geometryOf(map)
  const inCell = part && 'floor' in part ? slopeOf(part.floor) : cornersOf(rect)
  const outline = isStaggered(map) ? geometry.outlineOf(WHOLE_CELL) : inCell.map((point) => geometry.toPixels(point))
  const polygon = uniqBy(outline, vector2).map((point) => minus(point, grid.centreOf(ORIGIN)))
  return {
    'physics_layer_0/polygon_0/points': part && part.role !== 'hazard' && points(polygon),
    'physics_layer_0/polygon_0/one_way': (part?.role === 'oneWay' || part?.role === 'oneWaySlope') && 'true',
    custom_data_0: string(isNamedKind(kind) ? kind : (part?.role ?? '')),
    custom_data_1: (kind === 'ladder' || kind === 'ladderTop') && 'true',
    custom_data_2: part?.role === 'hazard' && 'true',
    custom_data_3: rect2(rect),
  }
}

function slopeOf([left, right]: [number, number]): Point[] {
  return [
    { x: 0, y: 1 - left },
    { x: 1, y: 1 - right },
    { x: 1, y: 1 },
    { x: 0, y: 1 },
  ]
}
