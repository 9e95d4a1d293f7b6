import { isEqual, memoize } from 'es-toolkit'
import { contains, type Point, type Rect } from '../../base/geometry'
import { EMPTY, type Cell } from '../cell'
import { cellAt, CHUNK_CELLS, chunkRect, GridWriter } from '../cellGrid'
import { changedChunks, chunkIn, type CellGrid } from '../chunks'
import { findLayer } from '../layers'
import type { GameMap, MapTileset, TerrainMarks, TerrainSet } from '../model'
import { chooseAt } from './inks'
import { cellsOf, editCells, type PaintTarget } from './paint'
import { cellsMeetingAt, spotOf } from './paintTerrain'
import { AROUND } from './regions'
import { markIndexes, NO_MARKS } from './terrainSets'
import { marksOfCell, terrainTiles } from './terrainTiles'

/**
 * After terrain tiles were erased or moved, gives the cells beside them the tiles that meet what is there now. A cell
 * for which the set has no such tile stays as it is.
 */
export function refitTerrains(before: GameMap, after: GameMap, target: PaintTarget, within = after.bounds): GameMap {
  if (findLayer(after, target)?.kind !== 'tiles') return after
  const [old, now] = [cellsOf(before, target), cellsOf(after, target)]
  const sets = after.tilesets.flatMap((use) => use.tileset.terrainSets.map((set) => ({ use, set })))
  if (sets.length === 0 || old === now) return after
  const writer = new GridWriter(now)
  const border = cellsBeside(old, now, within)
  for (const { use, set } of sets) refitSet(use, set, [old, now], border, writer)
  return editCells(after, target, () => writer.finish())
}

function refitSet(
  use: MapTileset,
  set: TerrainSet,
  [old, now]: [CellGrid, CellGrid],
  border: Point[],
  writer: GridWriter,
): void {
  const marksOf = memoize((cell: Cell) => marksOfCell(use, set, cell))
  const indexes = markIndexes(set.kind)
  const used = (marks: TerrainMarks): number[] => indexes.map((index) => marks[index] ?? 0)
  const tiles = terrainTiles(use, set)

  /** What a changed cell now shows at one of another's marks, if it was or is one of the set's tiles. */
  function markBeside(cell: Point, index: number): number | undefined {
    for (const {
      cell: { x, y },
      index: own,
    } of cellsMeetingAt(spotOf(cell, index))) {
      const [was, is] = [cellAt(old, x, y), cellAt(now, x, y)]
      if (was !== is && (marksOf(was) || marksOf(is))) return marksOf(is)?.[own] ?? 0
    }
    return undefined
  }

  for (const cell of border) {
    const value = writer.get(cell.x, cell.y)
    const marks = value === EMPTY ? NO_MARKS : marksOf(value)
    if (!marks) continue
    const wanted = indexes.map((index) => markBeside(cell, index) ?? marks[index] ?? 0)
    if (isEqual(wanted, used(marks))) continue
    const fitting = tiles.filter((tile) => isEqual(used(tile.marks), wanted))
    writer.set(cell.x, cell.y, chooseAt(fitting, cell.x, cell.y, 0) ?? value)
  }
}

/** The cells that are the same in both grids, and touch one that is not. */
function cellsBeside(old: CellGrid, now: CellGrid, within: Rect): Point[] {
  const [found, cells]: [GridWriter, Point[]] = [new GridWriter(), []]
  for (const [key, chunk] of changedChunks(old, now)) {
    const [corner, earlier] = [chunkRect(key), chunkIn(old, key)]
    for (let index = 0; index < CHUNK_CELLS; index++) {
      if ((chunk?.[index] ?? EMPTY) === (earlier?.[index] ?? EMPTY)) continue
      for (const step of AROUND) {
        const [x, y] = [corner.x + (index & 31) + step.x, corner.y + (index >> 5) + step.y]
        if (cellAt(old, x, y) !== cellAt(now, x, y) || found.get(x, y) || !contains(within, { x, y })) continue
        found.set(x, y, 1)
        cells.push({ x, y })
      }
    }
  }
  return cells
}
