import type { Point, Rect } from '../../../base/geometry'
import { objectBox } from '../../../map/drawing/blits'
import { placement, transformPoint } from '../../../map/drawing/matrix'
import { cornersOf, ellipseIn, isPath } from '../../../map/drawing/outlines'
import type { GameMap, MapObject, Shape } from '../../../map/model'
import type { Outline } from './snapToCells'

const ELLIPSE_SIDES = 32

/** An object's edge in its layer's pixels, given its `objectBox`. Points and text have none. */
export function outlineOf(object: MapObject, box: Rect): Outline | undefined {
  const toLayer = placement(object, object.rotation)
  const points = pointsOf(object.shape, box).map((corner) => transformPoint(toLayer, corner))
  return points.length === 0 ? undefined : { points, closed: object.shape.kind !== 'polyline' }
}

/** `offset` is its layer's. */
export function worldOutline(object: MapObject, offset: Point, map: GameMap): Outline | undefined {
  return outlineOf({ ...object, x: object.x + offset.x, y: object.y + offset.y }, objectBox(map, object))
}

function pointsOf(shape: Shape, box: Rect): Point[] {
  if (isPath(shape)) return shape.points
  if (box.width === 0 && box.height === 0) return []
  switch (shape.kind) {
    case 'rectangle':
    case 'tile':
      return cornersOf(box)
    case 'ellipse':
      return ellipseIn(box, ELLIPSE_SIDES)
    default:
      return []
  }
}
