import { keyOf, slotOf, type Cell } from '../cell'
import { forEachCell } from '../cellGrid'
import { allLayers } from '../layers'
import type { GameMap } from '../model'
import { updateTiles } from './tiles'
import { updateTileset } from './tilesets'

/** Marks as blocked each tile that is painted on a colliding layer. One that has a mark keeps it. */
export function blockPaintedTiles(map: GameMap): GameMap {
  const painted = new Set<Cell>()
  for (const layer of allLayers(map)) {
    if (layer.kind === 'tiles' && layer.collides) forEachCell(layer.cells, (cell) => void painted.add(cell))
  }
  return map.tilesets.reduce((marked, { id, slot }) => {
    const keys = [...painted].filter((cell) => slotOf(cell) === slot).map(keyOf)
    return updateTileset(marked, id, (tileset) =>
      updateTiles(tileset, keys, (tile) => (tile.collision ? tile : { ...tile, collision: 'blocked' })),
    )
  }, map)
}
