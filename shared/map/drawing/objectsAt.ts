import { clamp } from 'es-toolkit'
import type { Edge, Point, Rect } from '../../base/geometry'
import type { MapObject, ObjectLayer } from '../model'
import { objectsInDrawOrder } from './blits'
import { invert, placement, transformPoint } from './matrix'
import { isPath } from './outlines'

/** The objects within `slack` of a point in the layer's pixels, the frontmost first. */
export function objectsAt(
  layer: ObjectLayer,
  point: Point,
  slack: number,
  boxOf: (object: MapObject) => Rect,
): MapObject[] {
  return objectsInDrawOrder(layer)
    .filter((object) =>
      isHit(object, boxOf(object), transformPoint(invert(placement(object, object.rotation)), point), slack),
    )
    .reverse()
}

function isHit(object: MapObject, box: Rect, point: Point, slack: number): boolean {
  const { shape } = object
  if (isPath(shape)) {
    const edges = shape.points.map((to, index): Edge => [shape.points.at(index - 1) ?? to, to])
    const isNear = (edge: Edge): boolean => distanceTo(edge, point) <= slack
    if (shape.kind === 'polyline') return edges.slice(1).some(isNear)
    return edges.some(isNear) || edges.filter((edge) => passesRightOf(edge, point)).length % 2 === 1
  }
  const { x, y, width, height } = box
  const across = (point.x - x - width / 2) / (width / 2 + slack)
  const down = (point.y - y - height / 2) / (height / 2 + slack)
  return (shape.kind === 'ellipse' ? Math.hypot(across, down) : Math.max(Math.abs(across), Math.abs(down))) <= 1
}

function distanceTo([from, to]: Edge, { x, y }: Point): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y]
  const along = clamp(((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy || 1), 0, 1)
  return Math.hypot(from.x + along * dx - x, from.y + along * dy - y)
}

export function passesRightOf([from, to]: Edge, { x, y }: Point): boolean {
  return from.y > y !== to.y > y && x < from.x + ((y - from.y) / (to.y - from.y)) * (to.x - from.x)
}
