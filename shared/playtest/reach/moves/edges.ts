import type { Edges } from '../../../runtime/rooms'

/** An empty box, to `extend`. */
export function noEdges(): Edges {
  return { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity }
}

export function extend(edges: Edges, { left, top, right, bottom }: Edges): void {
  edges.left = Math.min(edges.left, left)
  edges.top = Math.min(edges.top, top)
  edges.right = Math.max(edges.right, right)
  edges.bottom = Math.max(edges.bottom, bottom)
}

export function isIn({ left, top, right, bottom }: Edges, x: number, y: number): boolean {
  return x > left && x < right && y > top && y < bottom
}
