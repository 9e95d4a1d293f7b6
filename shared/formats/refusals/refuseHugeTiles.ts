import { refusePast } from '../../limits'
import { tileReach } from '../../map/drawing/blits'
import type { GameMap } from '../../map/model'

/** Each cell's collision is looked for in every cell from which a tile could reach it. Call this before any is. */
export function refuseHugeTiles(map: GameMap, file: string): void {
  const { width, height } = tileReach(map)
  refusePast('cellsUnderTile', (width / map.tileWidth) * (height / map.tileHeight), file)
}
