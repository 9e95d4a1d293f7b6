// Tiles are known by column and row, so another cut of the image gives cells and rules other drawings. They can follow
// their drawings only if the new cut has the very same rectangle for every tile in use. Otherwise columns and rows are
// kept, which is right when the artist has scaled the image or spaced it out.

import { isSameRect } from '../../base/geometry'
import { keyOf, makeCellOn, slotOn, tileKey, type TileKey } from '../cell'
import { allLayers } from '../layers'
import type { GameMap, MapTileset, TileGrid, Tileset } from '../model'
import { rulesOf } from '../rules/matcher'
import { tileSource } from '../tiles'
import { cellsNamedBy } from '../usedTiles'
import { withPlacedTiles, withTileKeys } from './tileKeys'

export type TileMoves = ReadonlyMap<TileKey, TileKey>

/** The tiles that a map paints, pins or places from one of its tilesets. */
export function keysPlacedIn(map: GameMap, { slot }: MapTileset): TileKey[] {
  const cells = allLayers(map).flatMap((layer) => cellsNamedBy(map, layer))
  return cells.filter((cell) => slotOn(map, cell) === slot).map(keyOf)
}

/** The tiles that a tileset's own marks, animations, terrains and rules name. */
export function keysNamedBy(tileset: Tileset): TileKey[] {
  const keys: TileKey[] = []
  withTileKeys(tileset, (key) => {
    keys.push(key)
    return key
  })
  return keys
}

/** Where the new cut has the drawing of each tile that is `placed` or that the tileset names. Undefined if it lacks one. */
export function movesOfRecut(tileset: Tileset, grid: TileGrid, placed: TileKey[]): TileMoves | undefined {
  const moves = new Map<TileKey, TileKey>()
  for (const key of new Set([...placed, ...keysNamedBy(tileset)])) {
    const to = keyOfSameDrawing(tileset, { ...tileset, ...grid }, key)
    if (to === undefined) return undefined
    moves.set(key, to)
  }
  // A rule's stamp is laid out as it is in the tileset, so its tiles have to move as one.
  const stamps = (tileset.ruleSets ?? []).flatMap(rulesOf).flatMap(({ choices }) => choices)
  const staysWhole = (keys: TileKey[]): boolean => new Set(keys.map((key) => (moves.get(key) ?? key) - key)).size <= 1
  return stamps.every(staysWhole) ? moves : undefined
}

function keyOfSameDrawing(before: Tileset, after: Tileset, key: TileKey): TileKey | undefined {
  const rect = tileSource(before, key)?.rect
  if (!rect) return undefined
  const index = (start: number, side: number): number =>
    Math.max(0, Math.round((start - after.margin) / (side + after.spacing)))
  const nearest = tileKey(index(rect.x, after.tileWidth), index(rect.y, after.tileHeight))
  const found = tileSource(after, nearest)?.rect
  return found && isSameRect(found, rect) ? nearest : undefined
}

export function recutTileset(tileset: Tileset, grid: TileGrid, moves: TileMoves): Tileset {
  return withTileKeys({ ...tileset, ...grid }, (key) => moves.get(key) ?? key)
}

export function followRecut(map: GameMap, { slot }: MapTileset, moves: TileMoves): GameMap {
  return withPlacedTiles(map, (cell) =>
    slotOn(map, cell) === slot ? makeCellOn(map, slot, moves.get(keyOf(cell)) ?? keyOf(cell), cell) : cell,
  )
}
