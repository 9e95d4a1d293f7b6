import { boundsOfPoints, type Point, type Rect } from '../../base/geometry'
import type { GameMap, MapObject, Shape } from '../model'
import { objectBox } from './blits'
import { placement, transformPoint } from './matrix'

const ELLIPSE_SIDES = 96

export type PathShape = Extract<Shape, { points: Point[] }>

export function isPath(shape: Shape): shape is PathShape {
  return shape.kind === 'polygon' || shape.kind === 'polyline'
}

/** What an object covers before it is turned, measured from its position. A map does not know its sprites' sizes. */
export function shapeBox(map: GameMap, object: MapObject): Rect {
  const { shape } = object
  if (isPath(shape)) return boundsOfPoints(shape.points)
  return shape.kind === 'point' || shape.kind === 'sprite'
    ? { x: 0, y: 0, width: 0, height: 0 }
    : objectBox(map, object)
}

export function cornersOf({ x, y, width, height }: Rect): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ]
}

/** The line round an object that covers `box`, in its layer's pixels. A closed one ends where it began. */
export function outlineOf(object: MapObject, box: Rect): Point[] {
  const { shape } = object
  const points = isPath(shape) ? shape.points : shape.kind === 'ellipse' ? ellipseIn(box) : cornersOf(box)
  const line = shape.kind === 'polyline' ? points : [...points, ...points.slice(0, 1)]
  const toLayer = placement(object, object.rotation)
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
