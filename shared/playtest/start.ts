import { centerOf, type Point } from '../base/geometry'
import type { GameMap } from '../map/model'
import { DEFAULT_BODY_SETTINGS, unproject } from '../runtime/index'
import { extentOf } from '../world/rooms'
import { standingRoomNear, tileMapOf } from './collision'

/** Where play puts the feet: at a point of the map's picture, or else at its spawn, or else in its middle. */
export function startingFeet(map: GameMap, pointed?: Point): Point {
  if (!pointed && map.spawn) return map.spawn
  const body = { ...DEFAULT_BODY_SETTINGS, ...map.body, ...(map.orientation && { topDown: true }) }
  return standingRoomNear(tileMapOf(map), body, unproject(map, pointed ?? centerOf(extentOf(map))))
}
