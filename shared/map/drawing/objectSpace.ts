// From an object's own pixels to its layer's. As in Tiled, a shape on an isometric map lies on the ground, a picture or a
// text stands upright on its position, and either is turned as it is seen.

import { plus, type Point } from '../../base/geometry'
import type { MapGrid } from '../../runtime/mapData'
import { project, unproject } from '../../runtime/projection'
import type { MapObject } from '../model'
import { compose, invert, placement, transformPoint, type Matrix } from './matrix'

type Placed = Pick<MapObject, 'x' | 'y' | 'rotation' | 'shape'>

/** `project`, as a matrix. */
export function projection(grid: MapGrid): Matrix {
  const [across, down] = [project(grid, { x: 1, y: 0 }), project(grid, { x: 0, y: 1 })]
  return [across.x, across.y, down.x, down.y, 0, 0]
}

/** Whether it is seen slanted, as the ground is. */
export function isSlanted({ orientation }: MapGrid, { shape: { kind } }: Placed): boolean {
  return orientation === 'isometric' && kind !== 'tile' && kind !== 'sprite' && kind !== 'text'
}

/** To the picture. */
export function objectTransform(grid: MapGrid, object: Placed): Matrix {
  const upright = placement(project(grid, object), object.rotation)
  return isSlanted(grid, object) ? compose(upright, projection(grid)) : upright
}

/** A point of its layer's picture, as measured from an object's position before it is turned. */
export function toOwnPixels(grid: MapGrid, object: Placed, point: Point): Point {
  return transformPoint(invert(objectTransform(grid, object)), point)
}

/** To the ground, where bodies are. `offset` is its layer's, in the picture. */
export function groundTransform(grid: MapGrid, object: Placed, offset: Point): Matrix {
  const position = plus(object, unproject(grid, offset))
  if (grid.orientation !== 'isometric') return placement(position, object.rotation)
  if (isSlanted(grid, object) && object.rotation === 0) return placement(position)
  return compose(invert(projection(grid)), objectTransform(grid, { ...object, ...position }))
}
