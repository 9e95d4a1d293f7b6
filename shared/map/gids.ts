import type { MapGrid } from '../runtime/mapData'
import { EMPTY, flagsOn, keyOf, makeCellOn, MAX_TILE_KEY, slotOn, type Cell } from './cell'
import type { MapTileset } from './model'
import { keyOfTileId, tileIdCount, tileIdOf } from './tiles'

/** A tileset with the id that its first tile has in an export. */
export interface NumberedTileset extends MapTileset {
  firstId: number
}

/** What is left of a gid without Tiled's four flag bits. */
export const ID_MASK = 0x0fff_ffff

export function numberTilesets(tilesets: MapTileset[]): NumberedTileset[] {
  let nextId = 1
  return tilesets.map((use) => {
    const firstId = nextId
    nextId += Math.max(1, tileIdCount(use.tileset))
    return { ...use, firstId }
  })
}

/** Gives a cell's id with Tiled's flip bits, or 0 when it is empty or its tile is gone. */
export function gidEncoder(map: MapGrid, tilesets: NumberedTileset[], idOf = tileIdOf): (cell: Cell) => number {
  return remembering((cell) => {
    const use = tilesets.find(({ slot }) => slot === slotOn(map, cell))
    const id = use && idOf(use.tileset, keyOf(cell))
    return use && id !== undefined ? ((cell & flagsOn(map)) >>> 0) + use.firstId + id : 0
  })
}

/** The inverse. An id that falls before every tileset is empty. */
export function gidDecoder(map: MapGrid, tilesets: NumberedTileset[]): (gid: number) => Cell {
  const lastFirst = tilesets.toSorted((a, b) => b.firstId - a.firstId)
  return remembering((gid) => {
    const use = lastFirst.find(({ firstId }) => firstId <= (gid & ID_MASK))
    const key = use && keyOfTileId(use.tileset, (gid & ID_MASK) - use.firstId)
    return use && key !== undefined && key <= MAX_TILE_KEY ? makeCellOn(map, use.slot, key, gid) : EMPTY
  })
}

function remembering(convert: (value: number) => number): (value: number) => number {
  const known = new Map<number, number>()
  return (value) => {
    if (value === 0) return 0
    let result = known.get(value | 0)
    if (result === undefined) known.set(value | 0, (result = convert(value)))
    return result
  }
}
