import { boundsOfPoints, plus, type Point, type Rect } from '../../../base/geometry'
import { partOf } from '../../../map/cellParts'
import { isOneWay, surfaceOf } from '../../../map/collisionKinds'
import { resolveCollision } from '../../../map/compile/collision'
import { edgeOf, type ShapeOutline } from '../../../map/compile/collisionOutlines'
import { objectBox } from '../../../map/drawing/blits'
import { isSlanted } from '../../../map/drawing/objectSpace'
import type { GameMap, MapObject } from '../../../map/model'
import { tileOf } from '../../../map/tiles'
import { unproject } from '../../../runtime/projection'
import { labelOf, type Notes } from '../../notes'
import { layerRoles, spawnScore } from './meanings'

/** The feet of the object that is most clearly the player's start. */
export function guessSpawn(map: GameMap, notes?: Notes): Point | undefined {
  let best: { object: MapObject; offset: Point; score: number } | undefined
  for (const { layer, offset } of layerRoles(map)) {
    if (layer.kind !== 'objects') continue
    for (const object of layer.objects) {
      const isAlone = layer.objects.length === 1 && object.name === '' && !object.type
      const score = spawnScoreOf(object, map) || (isAlone ? spawnScore(layer.name) : 0)
      if (score > (best?.score ?? 0)) best = { object, offset, score }
    }
  }
  if (!best) return undefined
  const { object, offset } = best
  notes?.add('tiled.spawn', labelOf(object))
  // What stands upright on an isometric map has its feet at its position.
  const standsUp = map.orientation === 'isometric' && !isSlanted(map, object)
  const shift = unproject(map, offset)
  const box = boundsOfPoints((!standsUp && worldOutline(object, shift, map)?.points) || [plus(object, shift)])
  // Only a side view has a floor to be lifted onto.
  return map.orientation ? { x: box.x + box.width / 2, y: box.y + box.height } : feetOf(box, map)
}

export function spawnScoreOf({ name, type, shape }: MapObject, map: GameMap): number {
  const className = type ?? (shape.kind === 'tile' ? tileOf(map, shape.cell)?.type : undefined) ?? ''
  const [byName, byClass] = [spawnScore(name), spawnScore(className)]
  // An object of class "spawn" that is named "enemy" is not the player's.
  if (name !== '' && byName === 0 && byClass === 1) return 0
  return byName + byClass
}

/**
 * Lifts the feet onto the floor. Objects placed by eye often sink into it, and a body falls through a tile that it
 * starts in.
 */
function feetOf(box: Rect, map: GameMap): Point {
  const { bounds, tileWidth, tileHeight } = map
  const collision = resolveCollision(map)
  const feet = { x: box.x + box.width / 2, y: box.y + box.height }
  const [column, feetRow] = [Math.floor(feet.x / tileWidth), Math.floor(feet.y / tileHeight)]
  const headRow = Math.max(Math.floor(box.y / tileHeight), bounds.y)
  for (let row = Math.min(feetRow, bounds.y + bounds.height); row >= headRow; row--) {
    const kind = collision.at(column, row)
    const part = partOf(kind === 'ladderTop' ? 'oneWay' : kind)
    const [surface, along] = [surfaceOf(kind), feet.x / tileWidth - column]
    if (!part || !surface) continue
    const top = (row + 1 - surface[0] - (surface[1] - surface[0]) * along) * tileHeight
    if ('floor' in part) return { x: feet.x, y: Math.min(feet.y, top) }
    const [left, , right, bottom] = part.rect
    const isPassed = row === feetRow ? feet.y > (row + bottom) * tileHeight : isOneWay(part)
    if (along < left || along > right || top > feet.y || isPassed) continue
    // Ground that goes on in the row above has its top there.
    const above = top === row * tileHeight ? partOf(collision.at(column, row - 1)) : undefined
    const isUnder = above?.role === 'blocked' && above.rect[3] === 1 && along >= above.rect[0] && along <= above.rect[2]
    if (isUnder && above.rect[1] === 0) continue
    if (isUnder || (above && 'floor' in above)) return feetOf({ ...box, y: top - box.height - 0.5 }, map)
    return { x: feet.x, y: top }
  }
  return feet
}

/** An object's edge in the map's pixels. `offset` is its layer's. */
export function worldOutline(object: MapObject, offset: Point, map: GameMap): ShapeOutline | undefined {
  return edgeOf({ ...object, ...plus(object, offset) }, objectBox(map, object))
}
