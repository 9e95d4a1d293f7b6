import { derivedId } from '../../../base/ids'
import { InputError } from '../../../base/problems'
import {
  fromTiledColor,
  type TiledTileset,
  type TiledWangColor,
  type TiledWangSet,
} from '../../../convert/tiled/schema'
import type { TileKey } from '../../../map/cell'
import { withTerrainIds } from '../../../map/create'
import type { Terrain, TerrainSet } from '../../../map/model'
import { importAnnotations } from './properties'
import type { Reading } from './reading'

/** For the terrains of old files, which have no colours. */
const COLORS = ['#e6194b', '#3cb44b', '#4363d8', '#f58231', '#911eb4', '#42d4f4', '#f032e6', '#bfef45']

export function importTerrainSets(
  tiled: TiledTileset,
  keyFor: (id: number) => TileKey,
  reading: Reading,
): TerrainSet[] {
  const iconOf = ({ tile }: { tile: number }): { icon?: TileKey } => (tile < 0 ? {} : { icon: keyFor(tile) })

  const importTerrain = (color: TiledWangColor, index: number): Omit<Terrain, 'id'> => ({
    name: color.name,
    color: fromTiledColor(color.color) ?? COLORS[index % COLORS.length] ?? '',
    ...iconOf(color),
    probability: color.probability,
    ...importAnnotations(color.class, color.properties, reading),
  })

  return [...fromOldTerrains(tiled), ...(tiled.wangsets ?? []).map(withOneColorList)].map((set, index) => {
    if (set.wangtiles.some(({ wangid }) => Math.max(...wangid) > set.colors.length)) {
      throw new InputError(reading.file, 'tiled.badTerrain', { name: set.name })
    }
    return {
      id: derivedId('terrains', tiled.name, index),
      name: set.name,
      kind: set.type ?? kindOf(set),
      ...iconOf(set),
      ...importAnnotations(set.class, set.properties, reading),
      terrains: withTerrainIds(set.colors.map(importTerrain)),
      tiles: new Map(set.wangtiles.map(({ tileid, wangid }) => [keyFor(tileid), wangid])),
    }
  })
}

function fromOldTerrains({ name, terrains = [], tiles = [] }: TiledTileset): TiledWangSet[] {
  const wangtiles = tiles.flatMap(({ id, terrain }) => {
    if (!terrain) return []
    const [topLeft = 0, topRight = 0, bottomLeft = 0, bottomRight = 0] = terrain.map((index) => Math.max(0, index + 1))
    return [{ tileid: id, wangid: [0, topRight, 0, bottomRight, 0, bottomLeft, 0, topLeft] }]
  })
  return terrains.length === 0 ? [] : [{ name, type: 'corner', tile: -1, colors: terrains, wangtiles }]
}

function withOneColorList(set: TiledWangSet): TiledWangSet {
  const { edgecolors = [], cornercolors = [] } = set
  if (edgecolors.length + cornercolors.length === 0) return set
  const renumber = (color: number, place: number): number =>
    color && isCorner(place) ? color + edgecolors.length : color
  return {
    ...set,
    colors: [...edgecolors, ...cornercolors],
    wangtiles: set.wangtiles.map(({ tileid, wangid }) => ({ tileid, wangid: wangid.map(renumber) })),
  }
}

function kindOf({ wangtiles }: TiledWangSet): TerrainSet['kind'] {
  const marks = (corner: boolean): boolean =>
    wangtiles.some(({ wangid }) => wangid.some((color, place) => color > 0 && isCorner(place) === corner))
  if (!marks(false)) return 'corner'
  return marks(true) ? 'mixed' : 'edge'
}

function isCorner(place: number): boolean {
  return place % 2 === 1
}
