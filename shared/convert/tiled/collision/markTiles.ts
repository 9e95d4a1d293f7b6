// Tiles' marks by their names alone, with no map to say more and no answers.

import { flipsOf, keyOf, type Cell } from '../../../map/cell'
import { flipKind } from '../../../map/collisionKinds'
import type { CollisionKind, GameMap, Tile, Tileset } from '../../../map/model'
import { tileIdOf, tilesetOf } from '../../../map/tiles'
import type { Notes } from '../../notes'
import { answerEdit, markOf } from './answers'
import { cluesOfTile } from './clues'

export function guessMark(tile: Tile, tileset: Tileset): CollisionKind | undefined {
  return markOf(tile, tileset, ({ usual }) => usual)
}

/** The same for a cell's tile, with the cell's flips applied. */
export function statedKindOfCell(map: GameMap, cell: Cell): CollisionKind | undefined {
  const tileset = tilesetOf(map, cell)?.tileset
  const tile = tileset?.tiles.get(keyOf(cell))
  const kind = tileset && tile && guessMark(tile, tileset)
  return kind && flipKind(kind, flipsOf(cell))
}

/** Marks the tiles whose class, properties or collision shapes say what they do to a body. */
export function markTiles(tileset: Tileset, notes: Notes): Tileset {
  const marked = answerEdit([], ({ sort, usual }) => (sort === 'value' ? undefined : usual))(tileset)
  noteLevelSlopes(marked, notes)
  return marked
}

/** Names the tiles that are called slopes, but do not say how they slant. */
export function noteLevelSlopes(tileset: Tileset, notes: Notes): void {
  for (const [key, tile] of tileset.tiles) {
    if (
      tile.collision === 'blocked' &&
      cluesOfTile(tile, tileset)
        .flat()
        .some(({ meaning }) => meaning === 'slope')
    )
      notes.add('tiled.slopes', `${tileset.name} ${tileIdOf(tileset, key) ?? ''}`)
  }
}

export function mapTilesets(map: GameMap, change: (tileset: Tileset, slot: number) => Tileset): GameMap {
  return { ...map, tilesets: map.tilesets.map((use) => ({ ...use, tileset: change(use.tileset, use.slot) })) }
}
