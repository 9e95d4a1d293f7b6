import { resolveCollision } from '../map/compile/collision'
import type { GameMap } from '../map/model'
import { TileMap } from '../runtime/index'

/** The runtime's view of a map document: the collision that an export would hold, looked up as it is needed. */
export function tileMapOf(map: GameMap): TileMap {
  const { tileWidth, tileHeight, bounds } = map
  const { x: originColumn, y: originRow, width, height } = bounds
  const collision = resolveCollision(map)
  const cellAt = (column: number, row: number): ReturnType<typeof collision.at> => collision.at(column, row)
  return new TileMap({ tileWidth, tileHeight, originColumn, originRow, width, height, cellAt })
}
