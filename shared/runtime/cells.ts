import { unknownName } from './checks.js'
import type { MapData } from './mapData.js'

/** `unknown` is a cell of a chunk that is not loaded. */
export type CellKind = 'empty' | 'blocked' | 'oneWay' | 'unknown'

/** A place in the world, in cells. */
export interface Cell {
  column: number
  row: number
}

/** Collision as a lookup and its bounds. Outside them is empty. */
export interface CellSource {
  tileWidth: number
  tileHeight: number
  originColumn?: number
  originRow?: number
  /** In cells. */
  width: number
  height: number
  /** Takes the world's column and row, and is asked only within the bounds. */
  cellAt(column: number, row: number): CellKind
}

export function cellsOfMap(map: MapData): CellSource {
  const { tileWidth, tileHeight, originColumn = 0, originRow = 0, collision } = map
  const kinds = kindsByCharacter(map)
  return {
    tileWidth,
    tileHeight,
    originColumn,
    originRow,
    width: collision.reduce((longest, row) => Math.max(longest, row.length), 0),
    height: collision.length,
    cellAt: (column, row) => kinds.get(collision[row - originRow]?.[column - originColumn] ?? '.') ?? 'empty',
  }
}

function kindsByCharacter({ collision, legend = {} }: MapData): Map<string, CellKind> {
  const kinds = new Map<string, CellKind>()
  for (const [character, { oneWay }] of Object.entries(legend)) kinds.set(character, oneWay ? 'oneWay' : 'empty')
  kinds.set('.', 'empty').set('#', 'blocked').set('-', 'oneWay')
  for (const row of collision) {
    for (const [character] of row.matchAll(/[^.#-]/g)) {
      if (!kinds.has(character)) throw unknownName('collision character', character, kinds.keys())
    }
  }
  return kinds
}
