import type { Rect } from '#shared/base/geometry'
import { makeCell, tileKey } from '#shared/map/cell'
import { gridFromCells, readCells } from '#shared/map/cellGrid'
import type { CellGrid } from '#shared/map/chunks'
import { createMap, createTileLayer, createTileset } from '#shared/map/create'
import type { GameMap, TileLayer, Tileset } from '#shared/map/model'

/** Four by two tiles of 16 px, which `a` to `h` name in reading order. `a` is blocked and `b` one-way. */
export function rock(parts: Partial<Tileset> = {}): Tileset {
  return {
    ...createTileset({ file: '/art/rock.png', width: 64, height: 32 }, { tileWidth: 16, tileHeight: 16 }),
    tiles: new Map([
      [0, { collision: 'blocked' }],
      [1, { collision: 'oneWay' }],
    ]),
    ...parts,
  }
}

const LETTERS = 'abcdefgh'.split('')

export function tile(letter: string) {
  const id = LETTERS.indexOf(letter)
  return id < 0 ? 0 : makeCell(1, tileKey(id % 4, id >> 2))
}

/** A map over `rock` with one layer, `ground`, that has a tile for each letter. */
export function mapOf(rows: string[], parts: Partial<GameMap> = {}, tileset = rock()) {
  const bounds = parts.bounds ?? { x: 0, y: 0, width: rows[0].length, height: rows.length }
  const cells = gridFromCells({ ...bounds, width: rows[0].length }, rows.join('').split('').map(tile))
  return createMap(tileset, { bounds, layers: [createTileLayer({ id: 'ground', name: 'ground', cells })], ...parts })
}

export const groundOf = (map: GameMap) => map.layers[0] as TileLayer

export function lettersIn(grid: CellGrid, area: Rect) {
  const letters = Array.from(readCells(grid, area), (cell) =>
    cell ? (LETTERS.find((l) => tile(l) === cell) ?? '?') : '.',
  )
  return Array.from({ length: area.height }, (_, y) => letters.slice(y * area.width, (y + 1) * area.width).join(''))
}

export const lettersOf = (map: GameMap) => lettersIn(groundOf(map).cells, map.bounds)
