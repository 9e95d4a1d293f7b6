import { rectBetween, union, type Point, type Rect } from '#shared/base/geometry'
import type { PoseData } from '#shared/runtime/spriteData'

/** Where a rectangle of a pose's picture is shown, measured from the pivot. */
export function shownRect({ pivot: [pivotX, pivotY], flipX }: PoseData, { x, y, width, height }: Rect): Rect {
  return { x: flipX ? pivotX - x - width : x - pivotX, y: y - pivotY, width, height }
}

/** The nearest corner of a pixel of the art, which lies between whole numbers when the pivot does. */
export function snapToArt(pose: PoseData, { x, y }: Point): Point {
  const corner = shownRect(pose, { x: 0, y: 0, width: 0, height: 0 })
  return { x: corner.x + Math.round(x - corner.x), y: corner.y + Math.round(y - corner.y) }
}

/** How a sprite hangs on a socket: mirrored top to bottom if its holder is mirrored, then turned, then moved. */
export interface Mount extends Point {
  degrees: number
  isMirrored: boolean
}

export function mountedBounds({ x, y, degrees, isMirrored }: Mount, rect: Rect): Rect {
  const matrix = new DOMMatrix()
    .translate(x, y)
    .rotate(degrees)
    .scale(1, isMirrored ? -1 : 1)
  const corner = (across: number, down: number): Point =>
    matrix.transformPoint({ x: rect.x + across * rect.width, y: rect.y + down * rect.height })
  return union(rectBetween(corner(0, 0), corner(1, 1)), rectBetween(corner(1, 0), corner(0, 1)))
}
