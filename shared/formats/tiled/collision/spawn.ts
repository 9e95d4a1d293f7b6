import type { Point } from '../../../geometry'
import { resolveCollision } from '../../../map/collision'
import type { GameMap, MapObject } from '../../../map/model'
import { tileOf } from '../../../map/tiles'
import { labelOf, type Notes } from '../notes'
import { layerRoles } from './layerRoles'
import { worldOutline } from './outline'
import { boxAround } from './snapToCells'
import { spawnLikeness } from './vocabulary'

/** The feet of the object that is most clearly the player's start. */
export function guessSpawn(map: GameMap, notes?: Notes): Point | undefined {
  let best: { object: MapObject; offset: Point; likeness: number } | undefined
  for (const { layer, offset } of layerRoles(map)) {
    if (layer.kind !== 'objects') continue
    for (const object of layer.objects) {
      const isAlone = layer.objects.length === 1 && object.name === '' && !object.type
      const likeness = spawnLikenessOf(object, map) || (isAlone ? spawnLikeness(layer.name) : 0)
      if (likeness > (best?.likeness ?? 0)) best = { object, offset, likeness }
    }
  }
  if (!best) return undefined
  notes?.add('tiled.spawn', labelOf(best.object))
  return outOfTheFloor(feetOf(best.object, best.offset, map), map)
}

function feetOf(object: MapObject, offset: Point, map: GameMap): Point {
  const outline = worldOutline(object, offset, map)
  if (!outline) return { x: object.x + offset.x, y: object.y + offset.y }
  const { x, y, width, height } = boxAround(outline.points)
  return { x: x + width / 2, y: y + height }
}

export function spawnLikenessOf({ name, type, shape }: MapObject, map: GameMap): number {
  const className = type ?? (shape.kind === 'tile' ? tileOf(map, shape.cell)?.type : undefined) ?? ''
  const [byName, byClass] = [spawnLikeness(name), spawnLikeness(className)]
  // A "spawn" that is named for something else is that thing's.
  if (name !== '' && byName === 0 && byClass === 1) return 0
  return byName + byClass
}

/** Objects placed by eye sink a little into the floor, and a body ignores a tile that it starts in. */
function outOfTheFloor({ x, y }: Point, map: GameMap): Point {
  const collision = resolveCollision(map)
  const [column, row] = [Math.floor(x / map.tileWidth), Math.floor(y / map.tileHeight)]
  const isSunk = collision.at(column, row) !== 'empty' && collision.at(column, row - 1) === 'empty'
  return { x, y: isSunk ? row * map.tileHeight : y }
}
