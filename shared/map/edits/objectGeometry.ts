import { isEqual } from 'es-toolkit'
import { minus, plus, type Point, type Rect, type Size } from '../../base/geometry'
import { patched } from '../../base/patching'
import { flipCell } from '../cell'
import { invert, placement, transformPoint } from '../drawing/matrix'
import { hasSize, isPath, shapeBox, toOwnPixels } from '../drawing/outlines'
import type { GameMap, MapObject } from '../model'

// Points are in the pixels of the object's layer, unless they are the corners of its own polygon.

/** A box, measured from `x` and `y` and turned about them. */
export interface RotatedBox extends Point {
  rotation: number
  box: Rect
}

const LEAST_POINTS = { polygon: 3, polyline: 2 }

/** Keeps the noise of floating point out of documents. */
const tidy = (value: number): number => Number(value.toFixed(4)) + 0
export const tidyPoint = ({ x, y }: Point): Point => ({ x: tidy(x), y: tidy(y) })

/** Above -180, and up to 180. */
function tidyAngle(degrees: number): number {
  return tidy(degrees - 360 * Math.ceil((degrees - 180) / 360))
}

export function shiftObject(object: MapObject, by: Point): MapObject {
  return by.x === 0 && by.y === 0 ? object : patched(object, tidyPoint(plus(object, by)))
}

export function rotateObject(object: MapObject, about: Point, degrees: number): MapObject {
  if (degrees % 360 === 0) return object
  const position = transformPoint(placement(about, degrees), minus(object, about))
  const rotation = object.shape.kind === 'point' ? object.rotation : tidyAngle(object.rotation + degrees)
  return patched(object, { ...tidyPoint(position), rotation })
}

export function mirrored(point: Point, axis: 'x' | 'y', about: Point): Point {
  return { x: point.x, y: point.y, [axis]: 2 * about[axis] - point[axis] }
}

/** Its mirror image, in the line through `about`. Text keeps reading forwards. */
export function flipObject(map: GameMap, object: MapObject, axis: 'x' | 'y', about: Point): MapObject {
  const { shape } = object
  const box = shapeBox(map, object)
  // A box is still measured from the same corner, which is the mirror image of the opposite one.
  const opposite = axis === 'x' ? 2 * box.x + box.width : 2 * box.y + box.height
  const corner = { x: 0, y: 0, [axis]: isPath(shape) ? 0 : opposite }
  const anchor = transformPoint(placement(object, object.rotation), corner)
  const position = tidyPoint(mirrored(anchor, axis, about))
  const flipped = patched(object, { ...position, rotation: tidyAngle(-object.rotation) })
  if (shape.kind === 'tile') return { ...flipped, shape: { ...shape, cell: flipCell(shape.cell, axis) } }
  if (isPath(shape)) return mapPoints(flipped, (point) => ({ ...point, [axis]: 0 - point[axis] }))
  if (shape.kind !== 'sprite') return flipped
  // The runtime only mirrors sideways, so upside down is that and half a turn.
  const rotation = tidyAngle(flipped.rotation + (axis === 'y' ? 180 : 0))
  return { ...flipped, rotation, shape: { ...shape, flipX: shape.flipX ? undefined : true } }
}

/** What becomes of an object when the box around it is stretched to `to`. Points and sprites only move. */
export function stretchObject(map: GameMap, object: MapObject, from: RotatedBox, to: Rect): MapObject {
  const { box } = from
  const scale = { x: ratio(to.width, box.width), y: ratio(to.height, box.height) }
  const toLayer = placement(from, from.rotation)
  const stretch = (point: Point): Point => {
    const { x, y } = transformPoint(invert(toLayer), point)
    return transformPoint(toLayer, { x: to.x + (x - box.x) * scale.x, y: to.y + (y - box.y) * scale.y })
  }
  const moved = patched(object, tidyPoint(stretch(object)))
  const { shape } = object
  if (scale.x === 1 && scale.y === 1) return moved
  const own = placement(object, object.rotation)
  if (isPath(shape)) return mapPoints(moved, (point) => toOwnPixels(moved, stretch(transformPoint(own, point))))
  if (!hasSize(object)) return moved
  const isSideways = Math.round((object.rotation - from.rotation) / 90) % 2 !== 0
  const { width, height } = shapeBox(map, object)
  const [across, down] = isSideways ? [scale.y, scale.x] : [scale.x, scale.y]
  return patched(moved, { width: tidy(width * across), height: tidy(height * down) })
}

/** Its position stays where it is. */
export function resizeObject(map: GameMap, object: MapObject, size: Partial<Size>): MapObject {
  const box = shapeBox(map, object)
  const { width, height } = { ...box, ...size }
  if (!isPath(object.shape)) return hasSize(object) ? patched(object, { width, height }) : object
  const [across, down] = [ratio(width, box.width), ratio(height, box.height)]
  return mapPoints(object, ({ x, y }) => ({ x: x * across, y: y * down }))
}

/** Moves a corner of a polygon or a polyline or, when `inserts`, adds one before it. */
export function placeCorner(object: MapObject, index: number, at: Point, inserts = false): MapObject {
  if (!isPath(object.shape)) return object
  return withPoints(object, object.shape.points.toSpliced(index, inserts ? 0 : 1, toOwnPixels(object, at)))
}

/** A shape with the fewest corners it may have is left as it is. */
export function removeCorner(object: MapObject, index: number): MapObject {
  const { shape } = object
  if (!isPath(shape) || !isEnoughFor(shape.kind, shape.points.length - 1)) return object
  return withPoints(object, shape.points.toSpliced(index, 1))
}

export function isEnoughFor(kind: keyof typeof LEAST_POINTS, pointCount: number): boolean {
  return pointCount >= LEAST_POINTS[kind]
}

function mapPoints(object: MapObject, change: (point: Point) => Point): MapObject {
  return isPath(object.shape) ? withPoints(object, object.shape.points.map(change)) : object
}

function withPoints(object: MapObject, wanted: Point[]): MapObject {
  const { shape } = object
  const points = wanted.map(tidyPoint)
  const isSame = !isPath(shape) || isEqual(points, shape.points.map(tidyPoint))
  return isSame ? object : { ...object, shape: { ...shape, points } }
}

function ratio(after: number, before: number): number {
  return before === 0 ? 1 : after / before
}
