import type { Point, Rect, Size } from '../../base/geometry'

/** An affine transform, in the order that a canvas's `transform` takes. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, x: number, y: number]

// These run for every tile that is drawn, so they name the entries by key: unpacking a list takes an iterator.

export function transformPoint({ 0: a, 1: b, 2: c, 3: d, 4: e, 5: f }: Matrix, { x, y }: Point): Point {
  return { x: a * x + c * y + e, y: b * x + d * y + f }
}

/** `inner` first, then `outer`. */
export function compose(outer: Matrix, inner: Matrix): Matrix {
  const { 0: a, 1: b, 2: c, 3: d } = outer
  const { 0: e, 1: f, 2: g, 3: h } = inner
  const { x, y } = transformPoint(outer, { x: inner[4], y: inner[5] })
  return [a * e + c * f, b * e + d * f, a * g + c * h, b * g + d * h, x, y]
}

export function invert({ 0: a, 1: b, 2: c, 3: d, 4: x, 5: y }: Matrix): Matrix {
  const area = a * d - b * c
  return [d / area, -b / area, -c / area, a / area, (c * y - d * x) / area, (b * x - a * y) / area]
}

/** Turns clockwise about the origin, then moves the origin to `to`. Quarter turns are exact. */
export function placement(to: Point, degrees = 0): Matrix {
  const exact = (value: number): number => (degrees % 90 === 0 ? Math.round(value) : value)
  const radians = (degrees * Math.PI) / 180
  const [cos, sin] = [exact(Math.cos(radians)), exact(Math.sin(radians))]
  return [cos, sin, -sin, cos, to.x, to.y]
}

/** The upright rectangle around a transformed one that had its corner at the origin. */
export function transformedBounds({ 0: a, 1: b, 2: c, 3: d, 4: x, 5: y }: Matrix, { width, height }: Size): Rect {
  return {
    x: x + Math.min(0, a * width) + Math.min(0, c * height),
    y: y + Math.min(0, b * width) + Math.min(0, d * height),
    width: Math.abs(a * width) + Math.abs(c * height),
    height: Math.abs(b * width) + Math.abs(d * height),
  }
}
