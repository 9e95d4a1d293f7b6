import { mapValues } from 'es-toolkit'
import { basename } from 'pathe'
import { COMMON_RULES } from '../../document/commonFields'
import {
  addConflict,
  asOneConflict,
  chosenSteps,
  idAt,
  keepUsed,
  listBy,
  mapVersions,
  mergeDeep,
  mergeEntries,
  mergeSparse,
  mergeValue,
  unlessDeleted,
  variantBy,
  withRenamesFollowed,
  within,
  type Conflict,
  type Item,
  type Merge,
  type MergeContext,
  type Rules,
  type Side,
  type Versions,
} from '../../document/merge'
import { columnOf, rowOf, type TileKey } from '../cell'
import { withTileKeys } from '../edits/tileKeys'
import { removeTerrain } from '../edits/terrainSets'
import type { Property, Shape, TerrainSet, Tile, Tileset } from '../model'
import type { RuleSet } from '../ruleModel'
import { tileIdCount } from '../tiles'
import { addNumberClash, giveNumber, mergeRuleSet, numberClashes, withNumbersApart } from './mergeRuleSet'

/** An object's id means nothing without its room, nor a list without the types of its items. */
const isIndivisible = (property?: Property): boolean =>
  property?.type === 'json' || (property?.type === 'object' && property.room !== undefined)

const mergeProperty: Merge<Property> = (versions, at) =>
  (Object.values(versions).some(isIndivisible) ? mergeValue : variantBy<Property>('type'))(versions, at)

const mergeByName = listBy<Property>(({ name }) => name, mergeProperty)

function mergeProperties(versions: Versions<Property[] | undefined>, at: MergeContext): Property[] | undefined {
  const entries = mapVersions(versions, (list = []) =>
    list.map((each): [string, Property] => [each.name, { ...each, name: '' }]),
  )
  const followed = withRenamesFollowed(entries)
  const listOf = (side: keyof typeof versions): Property[] | undefined =>
    versions[side] && followed[side].map(([name, each]) => ({ ...each, name }))
  return mergeByName({ base: listOf('base'), ours: listOf('ours'), theirs: listOf('theirs') }, at)
}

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
  ruleSets: listBy<RuleSet>(({ id }) => id, mergeRuleSet),
}

export function mergeTileset(original: Versions<Tileset>, at: MergeContext): Tileset {
  const moves = separateNewTiles(original)
  // The maps that paint with the tile are other files, so someone has to say which image they meant.
  for (const key of [...moves.ours.keys(), ...moves.theirs.keys()]) {
    const { ours, theirs } = mapVersions(original, (tileset?: Tileset) => tileset?.tiles.get(key)?.image?.file)
    addConflict(within(at, 'tiles', { id: String(key), name: String(key) }, 'number'), { ours, theirs, isClash: true })
  }
  const clashes = numberClashes(original)
  for (const clash of clashes) addNumberClash(at, clash)
  const rekeyed = { ...original, ...mapValues(moves, (each, side) => withTilesMoved(original[side], each)) }
  const versions = withNumbersApart(rekeyed, clashes)
  const isCollection = !versions.ours.image && !versions.theirs.image
  // A collection's tiles are as large as its largest image.
  const largest = ({ ours, theirs }: Versions<number>): number => Math.max(ours, theirs)
  return mergeDeep(versions, {
    ...at,
    rules: isCollection ? { ...RULES, tileWidth: largest, tileHeight: largest } : RULES,
  })
}

export function takeSideInTileset(tileset: Tileset, conflict: Conflict, side: Side): Tileset | undefined {
  const { path, heldBack } = conflict
  if (path[0] === 'tiles' && path[2] === 'number') {
    const key = Number(idAt(path, 1))
    const holders = [...tileset.tiles].flatMap(([each, { image }]) => (image?.file === conflict[side] ? each : []))
    const from = holders.includes(key) ? key : (holders.at(-1) ?? key)
    return withTilesMoved(
      tileset,
      new Map([
        [from, key],
        [key, from],
      ]),
    )
  }
  if (path[2] === 'numbers') return giveNumber(tileset, idAt(path, 1), conflict[side], Number(idAt(path, 3)))
  if (!heldBack || path[2] !== 'terrains' || path.length !== 4) return undefined
  const set = tileset.terrainSets.find(({ id }) => id === idAt(path, 1))
  const number = (set?.terrains.findIndex(({ id }) => id === idAt(path, 3)) ?? -1) + 1
  return set && number > 0 ? removeTerrain(tileset, set.id, number) : tileset
}

/** Where each side added a different image to a collection under one key, one of the two gets a free key. */
export function separateNewTiles(versions: Versions<Tileset | undefined>): Record<Side, Map<TileKey, TileKey>> {
  const { base, ours, theirs } = versions
  const moves = { ours: new Map<TileKey, TileKey>(), theirs: new Map<TileKey, TileKey>() }
  if (!ours || !theirs) return moves
  let free = Math.max(tileIdCount(ours), tileIdCount(theirs))
  for (const key of [...ours.tiles.keys()].sort((a, b) => a - b)) {
    const [our, their] = [ours, theirs].map(({ tiles }) => tiles.get(key)?.image?.file)
    // By their files, so that it does not matter which side is ours.
    if (our && their && our !== their && !base?.tiles.has(key)) moves[our < their ? 'theirs' : 'ours'].set(key, free++)
  }
  return moves
}

export function withTilesMoved(tileset: Tileset, moves: ReadonlyMap<TileKey, TileKey>): Tileset {
  return moves.size === 0 ? tileset : withTileKeys(tileset, (key) => moves.get(key) ?? key)
}

/** A tile that has nothing to say is not listed, so one that a value was chosen for may be missing. */
function mergeByTile<Of>(
  maps: Versions<ReadonlyMap<TileKey, Of>>,
  at: MergeContext,
  mergeTile: Merge<Of | undefined>,
  imageOf?: (key: TileKey) => string | undefined,
): Map<TileKey, Of> {
  const itemOf = (key: TileKey): Item => ({
    id: String(key),
    name: basename(imageOf?.(key) ?? `${columnOf(key)},${rowOf(key)}`),
  })
  const chosen = chosenSteps(at).map((step) => Number(idAt([step], 0)))
  return mergeEntries(maps, at, itemOf, mergeTile, chosen)
}

/** Only a tile with an image of its own can be deleted. */
function mergeTiles(versions: Versions<Tileset['tiles'] | undefined>, at: MergeContext): Tileset['tiles'] {
  const maps = mapVersions(versions, (tiles) => tiles ?? new Map<TileKey, Tile>())
  return mergeByTile(
    maps,
    at,
    (tiles, place) => (tiles.base?.image ? unlessDeleted<Tile>(mergeDeep) : mergeSparse)(tiles, place),
    (key) => (maps.ours.get(key) ?? maps.theirs.get(key))?.image?.file,
  )
}

/** Marks number their terrains by place in the list, which each side may have changed, so they merge as ids. */
function mergeTerrainSet(versions: Versions<TerrainSet>, at: MergeContext): TerrainSet {
  const marksById = mapVersions(versions, (set?: TerrainSet) => {
    const idsOf = (marks: readonly number[]): Record<number, string | undefined> =>
      Object.fromEntries(marks.map((mark, index) => [index, set?.terrains[mark - 1]?.id]))
    return new Map(Array.from(set?.tiles ?? [], ([key, marks]) => [key, idsOf(marks)]))
  })
  const marked = mergeByTile(marksById, within(at, 'marks'), asOneConflict(mergeSparse))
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
