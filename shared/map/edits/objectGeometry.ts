import { isEqual } from 'es-toolkit'
import { boundsOfPoints, cornersOf, minus, plus, type Point, type Rect, type Size } from '../../base/geometry'
import { patched } from '../../base/patching'
import type { MapGrid } from '../../runtime/mapData'
import { project, unproject } from '../../runtime/projection'
import { flipCell, turnHexagon } from '../cell'
import { compose, invert, placement, transformPoint, type Matrix } from '../drawing/matrix'
import { isSlanted, objectTransform, projection, toOwnPixels } from '../drawing/objectSpace'
import { hasSize, isPath, shapeBox } from '../drawing/outlines'
import type { GameMap, MapObject } from '../model'

// Points are in the picture of the object's layer, unless they are the corners of its own polygon. A shift is on the ground.

/** A box, measured from `x` and `y` and turned about them. */
export interface RotatedBox extends Point {
  rotation: number
  box: Rect
  /** It lies on an isometric map's ground. */
  isSlanted?: boolean
}

/** From where a box is measured to the picture. */
export function boxTransform(grid: MapGrid, frame: Omit<RotatedBox, 'box'>): Matrix {
  const upright = placement(frame, frame.rotation)
  return frame.isSlanted ? compose(upright, projection(grid)) : upright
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

export function rotateObject(grid: MapGrid, object: MapObject, about: Point, degrees: number): MapObject {
  if (degrees % 360 === 0) return object
  const position = unproject(grid, transformPoint(placement(about, degrees), minus(project(grid, object), about)))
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
  // The mirror image of the ground has its two axes swapped.
  const [swaps, sign] = [isSlanted(map, object), axis === 'x' ? 1 : -1]
  const mirror = ({ x, y }: Point): Point => (swaps ? { x: sign * y, y: sign * x } : { x: -sign * x, y: sign * y })
  // A box is still measured from the same corner, which is the mirror image of another.
  const corner = isPath(shape) ? { x: 0, y: 0 } : mirror(minus(boundsOfPoints(cornersOf(box).map(mirror)), box))
  const anchor = transformPoint(objectTransform(map, object), corner)
  const position = tidyPoint(unproject(map, mirrored(anchor, axis, about)))
  const size = swaps && { width: object.height, height: object.width }
  const flipped = patched(object, { ...position, ...size, rotation: tidyAngle(-object.rotation) })
  if (shape.kind === 'tile') {
    const cell = (map.orientation === 'hexagonal' ? turnHexagon : flipCell)(shape.cell, axis)
    return { ...flipped, shape: { ...shape, cell } }
  }
  if (isPath(shape)) return mapPoints(flipped, mirror)
  if (shape.kind !== 'sprite') return flipped
  // The runtime only mirrors sideways, so upside down is that and half a turn.
  const rotation = tidyAngle(flipped.rotation + (axis === 'y' ? 180 : 0))
  return { ...flipped, rotation, shape: { ...shape, flipX: shape.flipX ? undefined : true } }
}

/** What becomes of an object when the box around it is stretched to `to`. Points and sprites only move. */
export function stretchObject(map: GameMap, object: MapObject, from: RotatedBox, to: Rect): MapObject {
  const { box } = from
  const scale = { x: ratio(to.width, box.width), y: ratio(to.height, box.height) }
  const toLayer = boxTransform(map, from)
  const stretch = (point: Point): Point => {
    const { x, y } = transformPoint(invert(toLayer), point)
    return transformPoint(toLayer, { x: to.x + (x - box.x) * scale.x, y: to.y + (y - box.y) * scale.y })
  }
  const moved = patched(object, tidyPoint(unproject(map, stretch(project(map, object)))))
  const { shape } = object
  if (scale.x === 1 && scale.y === 1) return moved
  const own = objectTransform(map, object)
  if (isPath(shape)) return mapPoints(moved, (point) => toOwnPixels(map, moved, stretch(transformPoint(own, point))))
  if (!hasSize(object)) return moved
  const isSideways = Math.round((object.rotation - from.rotation) / 90) % 2 !== 0
  const { width, height } = shapeBox(map, object)
  // Neither side of a slanted box lies along an upright one's.
  const even = isSlanted(map, object) && !from.isSlanted ? Math.min(scale.x, scale.y) : undefined
  const [across, down] = isSideways ? [even ?? scale.y, even ?? scale.x] : [even ?? scale.x, even ?? scale.y]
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
export function placeCorner(grid: MapGrid, object: MapObject, index: number, at: Point, inserts = false): MapObject {
  if (!isPath(object.shape)) return object
  return withPoints(object, object.shape.points.toSpliced(index, inserts ? 0 : 1, toOwnPixels(grid, object, at)))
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

/** What becomes of an object when the ground under it is flipped or turned a quarter. What stands upright only moves. */
export function carryOnGround(map: GameMap, object: MapObject, move: (point: Point) => Point): MapObject {
  const position = move(object)
  if (isPath(object.shape))
    return mapPoints(patched(object, tidyPoint(position)), (point) => minus(move(plus(object, point)), position))
  if (!isSlanted(map, object)) return patched(object, tidyPoint(position))
  const box = boundsOfPoints(cornersOf(object).map(move))
  return patched(object, { ...tidyPoint(box), width: tidy(box.width), height: tidy(box.height) })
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
