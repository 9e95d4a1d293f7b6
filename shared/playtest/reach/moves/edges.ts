import type { Point } from '../../../base/geometry'
import type { Edges } from '../../../runtime/rooms'

/** It takes the edges of whatever it is joined with. */
export function noEdges(): Edges {
  return { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity }
}

export function extend(edges: Edges, { left, top, right, bottom }: Edges): void {
  edges.left = Math.min(edges.left, left)
  edges.top = Math.min(edges.top, top)
  edges.right = Math.max(edges.right, right)
  edges.bottom = Math.max(edges.bottom, bottom)
}

export function shifted({ left, top, right, bottom }: Edges, { x, y }: Point): Edges {
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y }
}

export function overlap(a: Edges, b: Edges): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
}
