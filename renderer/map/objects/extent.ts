import { boundsOfPoints, cornersOf, meet, plus, type Point, type Rect } from '#shared/base/geometry'
import { compose, placement, transformedBounds } from '#shared/map/drawing/matrix'
import { isSlanted, objectTransform } from '#shared/map/drawing/objectSpace'
import { outlineOf, shapeBox } from '#shared/map/drawing/outlines'
import { geometryOf, type GridGeometry } from '#shared/map/gridGeometry'
import type { GameMap, MapObject } from '#shared/map/model'
import { boxAt } from '#shared/playtest/collision'
import { project } from '#shared/runtime/projection'
import { spriteNow } from '../../documents/referredDocuments'
import { poseAt } from '../../spriteDrawing/playback'
import { bodySettingsOf, type MapTab } from '../view'
import { inWorld, type LocatedObject } from './view'

/** What an object is seen to cover before it is turned: for a sprite, its first frame or its placeholder. */
export function boxOf(map: GameMap, object: MapObject): Rect {
  const { shape } = object
  if (shape.kind !== 'sprite') return shapeBox(map, object)
  const sprite = spriteNow(shape.file)
  return (sprite && poseAt(sprite, shape, 0)?.box) ?? boxAt({ x: 0, y: 0 }, geometryOf(map).cellSize)
}

const knownBounds = new WeakMap<MapObject, { tilesets: GameMap['tilesets']; geometry: GridGeometry; bounds: Rect }>()

/** The upright rectangle around it, in its layer's picture. Every frame asks, so it is kept, except for a sprite, which changes by itself. */
export function boundsOf(map: GameMap, object: MapObject): Rect {
  const known = knownBounds.get(object)
  if (known?.tilesets === map.tilesets && known.geometry === geometryOf(map)) return known.bounds
  const box = boxOf(map, object)
  const bounds = transformedBounds(compose(objectTransform(map, object), placement(box)), box)
  if (object.shape.kind !== 'sprite')
    knownBounds.set(object, { tilesets: map.tilesets, geometry: geometryOf(map), bounds })
  return bounds
}

export function isInView(map: GameMap, object: MapObject, view: Rect): boolean {
  return meet(boundsOf(map, object), view)
}

/** As `isInView`, for a view of the world. */
export function isSeenIn(map: GameMap, { object, on: { origin } }: LocatedObject, view: Rect): boolean {
  return isInView(map, object, { x: view.x - origin.x, y: view.y - origin.y, width: view.width, height: view.height })
}

export function worldOutline(map: GameMap, located: LocatedObject): Point[] {
  return outlineOf(map, inWorld(located), boxOf(map, located.object))
}

export function worldBounds(map: GameMap, objects: LocatedObject[]): Rect {
  const corners: Point[] = []
  for (const { object, on } of objects) {
    // An upright shape touches all four sides of its bounds, which are known already.
    if (object.rotation === 0 && !isSlanted(map, object)) {
      const { x, y, width, height } = boundsOf(map, object)
      corners.push(plus({ x, y }, on.origin), plus({ x: x + width, y: y + height }, on.origin))
    } else corners.push(...cornersOf(boundsOfPoints(worldOutline(map, { object, on }))))
  }
  return boundsOfPoints(corners)
}

/** The player's body, with its feet at a point. */
export function bodyAt(tab: MapTab, feet: Point): Rect {
  return boxAt(feet, bodySettingsOf(tab))
}

/** The line round it in the picture. */
export function bodyOutline(tab: MapTab, feet: Point): Point[] {
  const box = bodyAt(tab, feet)
  return [...cornersOf(box), box].map((corner) => project(tab.content, corner))
}
