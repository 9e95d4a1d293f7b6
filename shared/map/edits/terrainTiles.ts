import { EMPTY, FLIP_DIAGONAL, FLIP_X, FLIP_Y, flipCell, keyOf, makeCell, rotateCell, slotOf, type Cell } from '../cell'
import type { MapTileset, TerrainMarks, TerrainSet, Tileset } from '../model'
import { tileSource } from '../tiles'
import type { Weighted } from './inks'
import { markIndexes, NO_MARKS } from './terrainSets'

/** A cell that a terrain brush may put down. */
export interface TerrainTile extends Weighted {
  marks: TerrainMarks
}

// So that a turned tile is all but never chosen while there is one drawn that way round.
const TURNED_TILE_WEIGHT = 1e-9

/** A cell's marks as it lies on the map; undefined when it is not one of the set's tiles. */
export function marksOfCell({ slot, tileset }: MapTileset, set: TerrainSet, cell: Cell): TerrainMarks | undefined {
  const marks = slotOf(cell) === slot ? set.tiles.get(keyOf(cell)) : undefined
  // Twice the place of the mark that each flip leaves where it is. A diamond's marks are an eighth of a turn round.
  const [x, y, diagonal] = tileset.isometricCell ? [6, 2, 4] : [0, 4, 6]
  return marks?.map((_, index) => {
    let source = index
    if (cell & FLIP_Y) source = y - source
    if (cell & FLIP_X) source = x - source
    if (cell & FLIP_DIAGONAL) source = diagonal - source
    return marks[source & 7] ?? 0
  })
}

/** The set's tiles in every way that the tileset lets them be turned, and the empty cell. */
export function terrainTiles(use: MapTileset, set: TerrainSet): TerrainTile[] {
  const { slot, tileset } = use
  const keys = [...set.tiles.keys()].filter((key) => tileSource(tileset, key)).sort((a, b) => a - b)
  const tiles = keys.flatMap((key) =>
    turnsOf(makeCell(slot, key), tileset).map((value, turn) => {
      const marks = marksOfCell(use, set, value) ?? NO_MARKS
      const weight = marks.reduce(
        (product, mark) => product * (set.terrains[mark - 1]?.probability ?? 1),
        tileset.tiles.get(key)?.probability ?? 1,
      )
      const isSecondBest = turn > 0 && tileset.transformations?.preferUntransformed
      return { value, marks, weight: isSecondBest ? weight * TURNED_TILE_WEIGHT : weight }
    }),
  )
  return [...tiles, { value: EMPTY, marks: NO_MARKS, weight: 1 }]
}

/** How many transitions it takes to get from one terrain to another; undefined when no tiles lead there. */
export function terrainDistances(set: TerrainSet): (from: number, to: number) => number | undefined {
  const meetings = Array.from(set.tiles.values(), (marks) => markIndexes(set.kind).map((index) => marks[index] ?? 0))
  const tables = Array.from({ length: set.terrains.length + 1 }, (_, from) => {
    const distances = new Map([[from, 0]])
    for (const [terrain, distance] of distances) {
      for (const next of meetings.filter((met) => met.includes(terrain)).flat()) {
        if (!distances.has(next)) distances.set(next, distance + 1)
      }
    }
    return distances
  })
  return (from, to) => tables[from]?.get(to)
}

function turnsOf(cell: Cell, { transformations }: Tileset): Cell[] {
  const turns = new Set([cell])
  for (const turn of turns) {
    if (transformations?.flipX) turns.add(flipCell(turn, 'x'))
    if (transformations?.flipY) turns.add(flipCell(turn, 'y'))
    if (transformations?.rotate) turns.add(rotateCell(turn))
  }
  return [...turns]
}
