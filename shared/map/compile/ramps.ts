import { clamp } from 'es-toolkit'
import type { Edge, Point } from '../../base/geometry'

/**
 * A slanted floor as cells can hold it. A cell's slope runs from side to side within one row, so the floor's ends, and
 * the places where it passes into the next row, move to the nearest side of a column. It stays unbroken, because a
 * step of a single pixel would stop a walker. All is in cells, with y down.
 */
export interface Ramp {
  /** The sides of columns that it runs between. */
  left: number
  right: number
  /** Level beyond its ends. */
  yAt(side: number): number
  /** Where it ends on a row's top a little short of its height: the column after it, and the y that it should reach. */
  landing?: { column: number; from: number; to: number; heading: number }
}

/** An edge that was meant to be of 45° is often drawn a little steeper. */
const STEEPEST = 1.125

/** The ramp that each edge is in, if any. `edges` are in order along an outline, and only those that `faceUp` count. */
export function rampsOf(edges: Edge[], closed: boolean, facesUp: (edge: Edge) => boolean): (Ramp | undefined)[] {
  // Edges run on together while they go the same way, both across and down.
  const ways = edges.map((edge) => {
    const [run, rise] = [edge[1].x - edge[0].x, edge[1].y - edge[0].y]
    const isWalkable = rise !== 0 && Math.abs(rise) <= STEEPEST * Math.abs(run) && facesUp(edge)
    return isWalkable ? 2 * Math.sign(run) + Math.sign(rise) : 0
  })
  const start = closed
    ? Math.max(
        0,
        ways.findIndex((way, index) => way !== ways.at(index - 1)),
      )
    : 0
  const at = (step: number): number => (start + step) % edges.length
  const ramps: (Ramp | undefined)[] = []
  for (let first = 0, end = 0; first < edges.length; first = end) {
    const indexes: number[] = []
    while (end < edges.length && ways[at(end)] === ways[at(first)]) indexes.push(at(end++))
    const points = indexes.flatMap((index, place) => edges[index]?.slice(place === 0 ? 0 : 1) ?? [])
    const ramp = ways[at(first)] ? rampThrough(points) : undefined
    for (const index of indexes) ramps[index] = ramp
  }
  return ramps
}

/** Undefined for one too short to be more than a step. */
function rampThrough(line: Point[]): Ramp | undefined {
  const points = line.toSorted((a, b) => a.y - b.y)
  const [top, foot] = [points[0], points.at(-1)]
  if (!top || !foot || Math.abs(top.x - foot.x) <= 0.5 || Math.round(top.x) === Math.round(foot.x)) return undefined
  const heading = Math.sign(top.x - foot.x)

  // From the top down. Each row that it crosses takes a column at least.
  const knots = [{ x: Math.round(top.x), y: top.y }]
  let landing: Ramp['landing']
  const add = (x: number, y: number): void => {
    const last = knots.at(-1)?.x ?? x
    knots.push({ x: (last - x) * heading >= 1 ? x : last - heading, y })
  }
  for (let y = Math.floor(top.y) + 1; y < foot.y; y++) {
    const x = Math.round(interpolate(points, 'y', y, 1))
    if (x === Math.round(top.x) && y - top.y < 1) {
      knots[0] = { x, y }
      landing = { column: heading > 0 ? x : x - 1, from: y, to: top.y, heading }
    } else add(x, y)
  }
  add(Math.round(foot.x), foot.y)

  const ends = [Math.round(top.x), knots.at(-1)?.x ?? 0]
  return {
    left: Math.min(...ends),
    right: Math.max(...ends),
    landing,
    yAt(side) {
      const next = firstAtOrPast(knots, 'x', side, -heading)
      const [above, below] = [knots[next - 1], knots[next]]
      if (!above || !below || below.x === side) return (below ?? above ?? top).y
      return clamp(interpolate(points, 'x', side, -heading), above.y, below.y)
    },
  }
}

/** A line's other coordinate where one has this value. That one grows along the line or, with a `sign` of -1, shrinks. */
function interpolate(line: Point[], known: 'x' | 'y', value: number, sign: number): number {
  const wanted = known === 'x' ? 'y' : 'x'
  const next = firstAtOrPast(line, known, value, sign)
  const [a, b] = [line[next - 1], line[next]]
  if (!a || !b) return (a ?? b)?.[wanted] ?? 0
  return a[wanted] + ((value - a[known]) * (b[wanted] - a[wanted])) / (b[known] - a[known])
}

function firstAtOrPast(line: Point[], axis: 'x' | 'y', value: number, sign: number): number {
  const index = line.findIndex((point) => (point[axis] - value) * sign >= 0)
  return index < 0 ? line.length : index
}
