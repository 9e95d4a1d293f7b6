// What an object takes from its tile and from its map's answers, whether Tiled placed it or our editor does.

import type { CollisionAnswer, CollisionAnswers } from '../../../base/collisionAnswers'
import { behaviorOfObject } from '../../../map/behaviors'
import { placedLayers } from '../../../map/drawing/placedLayers'
import type { Annotated, GameMap, LayerId, MapObject } from '../../../map/model'
import { withTellingDefaults } from '../../../map/seeingDefaults'
import { tileOf } from '../../../map/tiles'
import type { ProjectTypes } from '../../../types/model'
import { collisionByAnswers } from '../collision/answers'
import { answeringBy, canCollide, type Clue } from '../collision/clues'
import { withoutOwnProperties } from '../roundTrip/ownProperties'
import { overridden } from '../schema'

/** As in Tiled: its own values lie over its template's, and those over its tile's. Its class's are left to its type. */
export function inheriting(object: MapObject, tile: Annotated = {}, template?: Annotated): MapObject {
  const type = object.type ?? (template ?? tile).type
  const ofTile = withoutOwnProperties(tile).properties ?? []
  const properties = overridden([...ofTile, ...(template?.properties ?? [])], object.properties)
  return { ...object, ...(type && { type }), ...(properties.length > 0 && { properties }) }
}

/** A new object as an import would have made it in that layer. `kept` are the workspace's answers about collision. */
export function likeImported(
  placed: MapObject,
  map: GameMap,
  layerId: LayerId,
  types: ProjectTypes,
  kept: CollisionAnswers = {},
): MapObject {
  const tile = placed.shape.kind === 'tile' ? tileOf(map, placed.shape.cell) : undefined
  const object = tile ? inheriting(placed, tile) : placed
  const [{ collisionAnswers }, layer] = [map, placedLayers(map).find((each) => each.layer.id === layerId)]
  if (!collisionAnswers || !layer || !canCollide(object, map) || behaviorOfObject(object, types)) return object
  const keptAnswer = answeringBy(kept)
  const answerOf = (clue: Clue): CollisionAnswer => collisionAnswers[clue.key] ?? keptAnswer(clue) ?? clue.usual
  const collision = collisionByAnswers(withTellingDefaults(object, types), layer, map, answerOf)
  return collision ? { ...object, collision } : object
}
