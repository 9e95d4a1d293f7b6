import { COMMON_RULES } from '../../document/commonFields'
import {
  keepUsed,
  listBy,
  mapVersions,
  mergeDeep,
  mergeEntries,
  mergeSparse,
  mergeValue,
  variantBy,
  within,
  type Place,
  type Rules,
  type Versions,
} from '../../document/merge'
import { columnOf, rowOf, type TileKey } from '../cell'
import type { Property, Shape, TerrainSet, Tile, Tileset } from '../model'

const mergeProperties = listBy<Property>(({ name }) => name, variantBy('type'))

/** For what maps and tilesets both hold. */
export const ANNOTATION_RULES: Rules = {
  ...COMMON_RULES,
  properties: mergeProperties,
  value: (versions: Versions<Property[]>, at) =>
    (Array.isArray(versions.ours) ? mergeProperties : mergeValue)(versions, at),
  shape: variantBy<Shape>('kind'),
}

const RULES: Rules = {
  ...ANNOTATION_RULES,
  tiles: mergeTiles,
  terrainSets: listBy<TerrainSet>(({ id }) => id, mergeTerrainSet),
}

export function mergeTileset(versions: Versions<Tileset>, at: Place): Tileset {
  return mergeDeep(versions, { ...at, rules: RULES })
}

const nameOfTile = (key: TileKey): string => `${columnOf(key)},${rowOf(key)}`

/** A tile that has nothing to say is not listed, so only one with an image of its own can be deleted. */
function mergeTiles(versions: Versions<Tileset['tiles'] | undefined>, at: Place): Tileset['tiles'] {
  const maps = mapVersions(versions, (tiles) => tiles ?? new Map<TileKey, Tile>())
  return mergeEntries(maps, at, nameOfTile, (tiles, place) =>
    (tiles.base?.image ? mergeDeep : mergeSparse)(tiles, place),
  )
}

/** Marks number their terrains by place in the list, which each side may have changed, so they merge as ids. */
function mergeTerrainSet(versions: Versions<TerrainSet>, at: Place): TerrainSet {
  const marksById = mapVersions(versions, (set?: TerrainSet) => {
    const idsOf = (marks: readonly number[]): Record<number, string | undefined> =>
      Object.fromEntries(marks.map((mark, index) => [index, set?.terrains[mark - 1]?.id]))
    return new Map(Array.from(set?.tiles ?? [], ([key, marks]) => [key, idsOf(marks)]))
  })
  const marked = mergeEntries(marksById, within(at, 'tiles'), nameOfTile, mergeSparse)
  const merged = mergeDeep(
    mapVersions(versions, (set) => ({ ...set, tiles: undefined })),
    at,
  )

  const used = [...marked.values()].flatMap((ids) => Object.values(ids).flatMap((id) => id ?? []))
  const lists = mapVersions(versions, (set?: TerrainSet) => set?.terrains ?? [])
  const terrains = keepUsed(merged.terrains, lists, used, within(at, 'terrains'))
  const numberOf = (terrain?: string): number => terrains.findIndex(({ id }) => id === terrain) + 1
  const tiles = Array.from(
    marked,
    ([key, ids]) => [key, Array.from({ length: 8 }, (_, index) => numberOf(ids[index]))] as const,
  )
  return { ...merged, terrains, tiles: new Map(tiles) }
}
