import { boundsOfPoints, cornersOf, rectBetween, type Edge, type Point, type Rect } from '../../base/geometry'
import { objectBox } from '../../map/drawing/blits'
import { transformPoint } from '../../map/drawing/matrix'
import { groundTransform } from '../../map/drawing/objectSpace'
import { edgesAround, ellipseIn, encloses } from '../../map/drawing/outlines'
import { placedLayers } from '../../map/drawing/placedLayers'
import type { GameMap, MapObject, ObjectId } from '../../map/model'
import { groundCell } from '../../runtime/projection'

/** An object of type `goal`, in world pixels. */
export interface Goal {
  id: ObjectId
  name: string
  area: Rect
  edges: Edge[]
  /** False for a polyline, which has no inside. */
  closed: boolean
}

/** A point that was put on a floor by eye may lie a little way into it, so it counts this far around, in tiles. */
const POINT_RADIUS = 0.25
const ELLIPSE_SIDES = 24

/** Hidden ones count too, as they do in a game. */
export function goalsOf(map: GameMap): Goal[] {
  return placedLayers(map).flatMap(({ layer, offset }) =>
    layer.kind === 'objects' ? layer.objects.filter(isGoal).map((object) => toGoal(map, object, offset)) : [],
  )
}

/** Whether a box overlaps the goal's shape, or lies against it. */
export function touches({ area, edges, closed }: Goal, box: Rect): boolean {
  return meet(area, box) && (edges.some((edge) => crosses(edge, box)) || (closed && encloses(edges, box)))
}

export function meet(a: Rect, b: Rect): boolean {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height
}

export function isGoal({ type }: MapObject): boolean {
  return type?.trim().toLowerCase() === 'goal'
}

function toGoal(map: GameMap, object: MapObject, offset: Point): Goal {
  const toWorld = groundTransform(map, object, offset)
  const corners = outlineOf(map, object).map((corner) => transformPoint(toWorld, corner))
  const edges = edgesAround(corners)
  const closed = object.shape.kind !== 'polyline' || corners.length === 1
  const area = boundsOfPoints(corners)
  return { id: object.id, name: object.name, area, edges: closed ? edges : edges.slice(1), closed }
}

function outlineOf(map: GameMap, object: MapObject): Point[] {
  const { shape } = object
  if ('points' in shape && shape.points.length > 0) return shape.points
  const box = objectBox(map, object)
  if (shape.kind === 'point' || (box.width === 0 && box.height === 0)) {
    const radius = POINT_RADIUS * Math.min(groundCell(map).tileWidth, map.tileHeight)
    return cornersOf({ x: -radius, y: -radius, width: 2 * radius, height: 2 * radius })
  }
  return shape.kind === 'ellipse' ? ellipseIn(box, ELLIPSE_SIDES) : cornersOf(box)
}

function crosses([from, to]: Edge, box: Rect): boolean {
  if (!meet(rectBetween(from, to), box)) return false
  const sides = cornersOf(box).map(({ x, y }) => (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x))
  return Math.min(...sides) <= 0 && Math.max(...sides) >= 0
}
