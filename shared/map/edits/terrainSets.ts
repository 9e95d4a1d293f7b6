import type { Point } from '../../base/geometry'
import { newId } from '../../base/ids'
import { changeById, mapKeeping, patched } from '../../base/patching'
import type { TileKey } from '../cell'
import type { Terrain, TerrainMarks, TerrainSet, Tileset } from '../model'

export const NO_MARKS: TerrainMarks = [0, 0, 0, 0, 0, 0, 0, 0]

/** Where each of a tile's eight marks is, in half tiles from its top left. */
export const MARK_PLACES: readonly Point[] = [
  { x: 1, y: 0 },
  { x: 2, y: 0 },
  { x: 2, y: 1 },
  { x: 2, y: 2 },
  { x: 1, y: 2 },
  { x: 0, y: 2 },
  { x: 0, y: 1 },
  { x: 0, y: 0 },
]

/** The marks that a kind of set uses. */
export function markIndexes(kind: TerrainSet['kind']): number[] {
  return { corner: [1, 3, 5, 7], edge: [0, 2, 4, 6], mixed: [0, 1, 2, 3, 4, 5, 6, 7] }[kind]
}

/** The mark nearest to a point in a tile, which is given in fractions of the tile. */
export function nearestMark(kind: TerrainSet['kind'], { x, y }: Point): number {
  const distances = MARK_PLACES.map((place, index) =>
    markIndexes(kind).includes(index) ? Math.hypot(place.x - 2 * x, place.y - 2 * y) : Infinity,
  )
  return distances.indexOf(Math.min(...distances))
}

export function addTerrainSet(tileset: Tileset, set: Pick<TerrainSet, 'id' | 'name' | 'kind'>): Tileset {
  return { ...tileset, terrainSets: [...tileset.terrainSets, { ...set, terrains: [], tiles: new Map() }] }
}

export function removeTerrainSet(tileset: Tileset, setId: string): Tileset {
  return { ...tileset, terrainSets: tileset.terrainSets.filter(({ id }) => id !== setId) }
}

type SetSettings = Partial<Pick<TerrainSet, 'name' | 'kind' | 'icon'>>

export function setTerrainSet(tileset: Tileset, setId: string, settings: SetSettings): Tileset {
  return updateSet(tileset, setId, (set) => patched(set, settings))
}

export function addTerrain(tileset: Tileset, setId: string, terrain: Pick<Terrain, 'name' | 'color'>): Tileset {
  const added = { id: newId(), ...terrain, probability: 1 }
  return updateSet(tileset, setId, (set) => ({ ...set, terrains: [...set.terrains, added] }))
}

/** Terrains are numbered from 1, here and below. */
export function setTerrain(tileset: Tileset, setId: string, terrain: number, settings: Partial<Terrain>): Tileset {
  return updateSet(tileset, setId, (set) => {
    const changed = set.terrains[terrain - 1]
    const terrains = mapKeeping(set.terrains, (each) => (each === changed ? patched(each, settings) : each))
    return patched(set, { terrains })
  })
}

export function removeTerrain(tileset: Tileset, setId: string, terrain: number): Tileset {
  const renumber = (mark: number): number => (mark === terrain ? 0 : mark > terrain ? mark - 1 : mark)
  return updateSet(tileset, setId, (set) => {
    const tiles = Array.from(set.tiles, ([key, marks]) => [key, marks.map(renumber)] as const)
    const terrains = set.terrains.filter((_, index) => index !== terrain - 1)
    return { ...set, terrains, tiles: new Map(tiles.filter(([, marks]) => marks.some(Boolean))) }
  })
}

/** Gives some of a tile's marks a terrain; 0 clears them. */
export function markTerrain(
  tileset: Tileset,
  setId: string,
  key: TileKey,
  indexes: number[],
  terrain: number,
): Tileset {
  return updateSet(tileset, setId, (set) => {
    const before = set.tiles.get(key) ?? NO_MARKS
    if (indexes.every((index) => before[index] === terrain)) return set
    const marks = before.map((mark, index) => (indexes.includes(index) ? terrain : mark))
    const tiles = new Map(set.tiles).set(key, marks)
    if (!marks.some(Boolean)) tiles.delete(key)
    return { ...set, tiles }
  })
}

function updateSet(tileset: Tileset, setId: string, edit: (set: TerrainSet) => TerrainSet): Tileset {
  return patched(tileset, { terrainSets: changeById(tileset.terrainSets, setId, edit) })
}
