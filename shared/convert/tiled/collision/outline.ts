import { plus, type Point } from '../../../base/geometry'
import { edgeOf, type ShapeOutline } from '../../../map/compile/collisionOutlines'
import { objectBox } from '../../../map/drawing/blits'
import type { GameMap, MapObject } from '../../../map/model'

/** An object's edge in the map's pixels. `offset` is its layer's. */
export function worldOutline(object: MapObject, offset: Point, map: GameMap): ShapeOutline | undefined {
  return edgeOf({ ...object, ...plus(object, offset) }, objectBox(map, object))
}
