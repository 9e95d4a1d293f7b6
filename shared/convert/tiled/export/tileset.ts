import type { TileKey } from '../../../map/cell'
import type { MapObject, TerrainSet, Tile, Tileset } from '../../../map/model'
import { tileIdOf, tileKeys, tilesetShape } from '../../../map/tiles'
import { toTiledColor, type TiledObjectLayer, type TiledTile, type TiledTileset, type TiledWangSet } from '../schema'
import { exportImage, exportProperties, numberForTiled, type ExportContext } from './context'
import { exportObject } from './objects'

export function exportTileset(tileset: Tileset, context: ExportContext): TiledTileset {
  const { transformations: turns } = tileset
  const tiles = byId(tileset.tiles, tileset)
    .map(([id, tile]) => exportTile(id, tile, tileset, context))
    .filter((tile) => Object.entries(tile).some(([field, value]) => field !== 'id' && value !== undefined))
  const wangsets = tileset.terrainSets.map((set) => exportTerrainSet(set, tileset, context))
  return {
    name: tileset.name,
    class: tileset.type,
    tilewidth: tileset.tileWidth,
    tileheight: tileset.tileHeight,
    margin: tileset.margin,
    spacing: tileset.spacing,
    tilecount: tileKeys(tileset).length,
    columns: tilesetShape(tileset).columns,
    ...exportImage(tileset.image, context),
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
    properties: exportProperties(tileset, context),
    tiles: tiles.length > 0 ? tiles : undefined,
    wangsets: wangsets.length > 0 ? wangsets : undefined,
  }
}

function exportTile(id: number, tile: Tile, tileset: Tileset, context: ExportContext): TiledTile {
  return {
    id,
    type: tile.type,
    probability: tile.probability,
    ...tile.rect,
    ...exportImage(tile.image, context),
    properties: exportProperties(tile, context),
    objectgroup: tile.shapes && exportShapes(tile.shapes, context),
    animation: tile.animation?.flatMap(({ tile: key, durationMs }) => {
      const tileid = tileIdOf(tileset, key)
      return tileid === undefined ? [] : [{ tileid, duration: Math.round(durationMs) }]
    }),
  }
}

function exportShapes(shapes: MapObject[], context: ExportContext): TiledObjectLayer {
  const { ids } = numberForTiled(shapes)
  const objects = shapes.map((shape) => exportObject(shape, ids.get(shape.id), context))
  return { type: 'objectgroup', name: '', x: 0, y: 0, opacity: 1, visible: true, draworder: 'index', objects }
}

function exportTerrainSet(set: TerrainSet, tileset: Tileset, context: ExportContext): TiledWangSet {
  const iconOf = ({ icon }: { icon?: TileKey }): number =>
    (icon === undefined ? undefined : tileIdOf(tileset, icon)) ?? -1
  return {
    name: set.name,
    class: set.type,
    type: set.kind,
    tile: iconOf(set),
    properties: exportProperties(set, context),
    colors: set.terrains.map((terrain) => ({
      name: terrain.name,
      class: terrain.type,
      color: toTiledColor(terrain.color),
      tile: iconOf(terrain),
      probability: terrain.probability,
      properties: exportProperties(terrain, context),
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
