import { clamp } from 'es-toolkit'
import { boundsOfPoints, cornersOf, type Edge, type Point, type Rect } from '../../base/geometry'
import type { MapGrid } from '../../runtime/mapData'
import type { GameMap, MapObject, ObjectLayer, Shape } from '../model'
import { objectBox, objectsInDrawOrder } from './blits'
import { transformPoint } from './matrix'
import { objectTransform, toOwnPixels } from './objectSpace'

const ELLIPSE_SIDES = 96

export type PathShape = Extract<Shape, { points: Point[] }>

export function isPath(shape: Shape): shape is PathShape {
  return shape.kind === 'polygon' || shape.kind === 'polyline'
}

/** What an object covers before it is turned, measured from its position. A map does not know its sprites' sizes. */
export function shapeBox(map: GameMap, object: MapObject): Rect {
  const { shape } = object
  if (isPath(shape)) return boundsOfPoints(shape.points)
  return hasSize(object) ? objectBox(map, object) : { x: 0, y: 0, width: 0, height: 0 }
}

export function hasSize({ shape }: MapObject): boolean {
  return shape.kind !== 'point' && shape.kind !== 'sprite'
}

/** The line round an object that covers `box`, in its layer's picture. A closed one ends where it began. */
export function outlineOf(grid: MapGrid, object: MapObject, box: Rect): Point[] {
  const { shape } = object
  const points = isPath(shape) ? shape.points : shape.kind === 'ellipse' ? ellipseIn(box) : cornersOf(box)
  const line = shape.kind === 'polyline' ? points : [...points, ...points.slice(0, 1)]
  const toLayer = objectTransform(grid, object)
  return line.map((point) => transformPoint(toLayer, point))
}

/** Whether any part of the line is in the rectangle. One that only surrounds it is not. */
export function lineTouches(line: Point[], rect: Rect): boolean {
  return line.some((to, index) => {
    const from = line[index - 1] ?? to
    const [enterX, leaveX] = spanWithin(from.x, to.x, rect.x, rect.width)
    const [enterY, leaveY] = spanWithin(from.y, to.y, rect.y, rect.height)
    return Math.max(0, enterX, enterY) <= Math.min(1, leaveX, leaveY)
  })
}

/** How far along the way from `from` to `to` a range is entered and left. */
function spanWithin(from: number, to: number, start: number, length: number): [enter: number, leave: number] {
  if (from === to) return from >= start && from <= start + length ? [0, 1] : [1, 0]
  const [a, b] = [(start - from) / (to - from), (start + length - from) / (to - from)]
  return [Math.min(a, b), Math.max(a, b)]
}

export function ellipseIn({ x, y, width, height }: Rect, sides = ELLIPSE_SIDES): Point[] {
  return Array.from({ length: sides }, (_, index) => {
    const angle = (2 * Math.PI * index) / sides
    return { x: x + (width * (1 + Math.cos(angle))) / 2, y: y + (height * (1 + Math.sin(angle))) / 2 }
  })
}

/** The objects within `slack` of a point in the layer's pixels, the frontmost first. */
export function objectsAt(
  grid: MapGrid,
  layer: ObjectLayer,
  point: Point,
  slack: number,
  boxOf: (object: MapObject) => Rect,
): MapObject[] {
  const isUnder = (object: MapObject): boolean => isHit(object, boxOf(object), toOwnPixels(grid, object, point), slack)
  return objectsInDrawOrder(layer, grid).filter(isUnder).reverse()
}

function isHit(object: MapObject, box: Rect, point: Point, slack: number): boolean {
  const { shape } = object
  if (isPath(shape)) {
    const edges = edgesAround(shape.points)
    const isNear = (edge: Edge): boolean => distanceTo(edge, point) <= slack
    if (shape.kind === 'polyline') return edges.slice(1).some(isNear)
    return edges.some(isNear) || encloses(edges, point)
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

/** The one that closes the shape comes first. */
export function edgesAround(corners: Point[]): Edge[] {
  return corners.map((to, index) => [corners.at(index - 1) ?? to, to])
}

export function encloses(edges: Edge[], { x, y }: Point): boolean {
  const passesRight = ([from, to]: Edge): boolean =>
    from.y > y !== to.y > y && x < from.x + ((y - from.y) / (to.y - from.y)) * (to.x - from.x)
  return edges.filter(passesRight).length % 2 === 1
}
