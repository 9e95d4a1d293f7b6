import { distinctCells } from '../bulkCells'
import { keyOf, slotOf } from '../cell'
import { allLayers } from '../layers'
import type { GameMap } from '../model'
import { updateTiles } from './tiles'
import { updateTileset } from './tilesets'

/** Marks as blocked each tile that is painted on a colliding layer. One that has a mark keeps it. */
export function blockPaintedTiles(map: GameMap): GameMap {
  const colliding = allLayers(map).flatMap((layer) => (layer.kind === 'tiles' && layer.collides ? layer.cells : []))
  const painted = colliding.flatMap((cells) => [...distinctCells(cells)])
  return map.tilesets.reduce((marked, { id, slot }) => {
    const keys = painted.filter((cell) => slotOf(cell) === slot).map(keyOf)
    return updateTileset(marked, id, (tileset) =>
      updateTiles(tileset, keys, (tile) => (tile.collision ? tile : { ...tile, collision: 'blocked' })),
    )
  }, map)
}
