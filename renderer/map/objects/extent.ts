import { boundsOfPoints, type Point, type Rect } from '#shared/geometry'
import { compose, placement, transformedBounds } from '#shared/map/drawing/matrix'
import { outlineOf, shapeBox } from '#shared/map/drawing/outlines'
import type { GameMap, MapObject } from '#shared/map/model'
import { meet } from '#shared/playtest/reach/goals'
import { bodySettingsOf } from '../playtest/bodySettings'
import type { MapTab } from '../view'
import { poseAt } from './spritePose'
import { spriteNow } from './sprites'
import { inWorld, type Located } from './view'

/** What an object is seen to cover before it is turned: for a sprite, its first frame or its placeholder. */
export function boxOf(map: GameMap, object: MapObject): Rect {
  const { shape } = object
  if (shape.kind !== 'sprite') return shapeBox(map, object)
  const sprite = spriteNow(shape.file)
  return (sprite && poseAt(sprite, shape, 0)?.box) ?? standingAt({ x: 0, y: 0 }, map.tileWidth, map.tileHeight)
}

const knownBounds = new WeakMap<MapObject, { tilesets: GameMap['tilesets']; bounds: Rect }>()

/** The upright rectangle around it. Every frame asks, so it is kept, except for a sprite, which changes by itself. */
export function boundsOf(map: GameMap, object: MapObject): Rect {
  const known = knownBounds.get(object)
  if (known?.tilesets === map.tilesets) return known.bounds
  const box = boxOf(map, object)
  const bounds = transformedBounds(compose(placement(object, object.rotation), placement(box)), box)
  if (object.shape.kind !== 'sprite') knownBounds.set(object, { tilesets: map.tilesets, bounds })
  return bounds
}

export function isInView(map: GameMap, object: MapObject, view: Rect): boolean {
  return meet(boundsOf(map, object), view)
}

export function worldOutline(map: GameMap, located: Located): Point[] {
  return outlineOf(inWorld(located), boxOf(map, located.object))
}

export function worldBounds(map: GameMap, objects: Located[]): Rect {
  return boundsOfPoints(objects.flatMap((each) => worldOutline(map, each)))
}

/** The player's body, with its feet at a point. */
export function bodyAt(tab: MapTab, feet: Point): Rect {
  const { width, height } = bodySettingsOf(tab)
  return standingAt(feet, width, height)
}

/** Whether it has a picture, rather than only an outline. */
export function isArt({ shape }: MapObject): boolean {
  return shape.kind === 'tile' || shape.kind === 'sprite' || shape.kind === 'text'
}

function standingAt({ x, y }: Point, width: number, height: number): Rect {
  return { x: x - width / 2, y: y - height, width, height }
}
