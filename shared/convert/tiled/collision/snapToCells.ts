import { clamp } from 'es-toolkit'
import {
  boundsOfPoints,
  contains,
  intersection,
  plus,
  type Edge,
  type Point,
  type Rect,
  type Size,
} from '../../../base/geometry'
import { mirrorKind } from '../../../map/collisionKinds'
import { edgeOf } from '../../../map/compile/collisionOutlines'
import { objectBox } from '../../../map/drawing/blits'
import type { CollisionKind, GameMap, MapObject } from '../../../map/model'

/** A shape in world pixels. One that is not closed is a line. */
export interface ShapeOutline {
  points: Point[]
  closed: boolean
}

/** A cell that a slanted edge has become. */
interface SlopeCell extends Point {
  kind: CollisionKind
}

interface Snapped {
  /** Rectangles of cells, within the map. */
  areas: Rect[]
  slopes: SlopeCell[]
  /** Whether the cells differ from the original shape. */
  moved: boolean
}

/** An edge this near to a cell's edge counts as on it. */
const EXACT_PIXELS = 0.01
/** Samples sit just below the centres of cells, so that a 45° slope takes the cells that it cuts in half. */
const SAMPLE_DEPTH = 0.501

/** The cells that stand for a shape. However thin it is, it gets some: a floor that vanished would let a body through. */
export function snapToCells({ points, closed }: ShapeOutline, cell: Size, bounds: Rect, withSlopes: boolean): Snapped {
  const corners = points.map(({ x, y }) => ({ x: x / cell.width, y: y / cell.height }))
  const box = boundsOfPoints(corners)
  const isNear = (a: number, b: number, pixelsPerCell: number): boolean =>
    Math.abs(a - b) * pixelsPerCell < EXACT_PIXELS
  const isUpright = edgesOf(corners, closed).every(
    ([a, b]) => isNear(a.x, b.x, cell.width) || isNear(a.y, b.y, cell.height),
  )
  const isOnGrid = corners.every(
    ({ x, y }) => isNear(x, Math.round(x), cell.width) && isNear(y, Math.round(y), cell.height),
  )

  const sloped = withSlopes && !isUpright ? withSlopesOnTop(corners, closed, bounds) : undefined
  const { areas: wanted, slopes } = sloped ?? { areas: wholeCells(corners, closed, isUpright, bounds), slopes: [] }
  const areas = wanted.flatMap((area) => intersection(area, bounds) ?? [])
  const isWithin =
    box.x > bounds.x - 0.5 &&
    box.y > bounds.y - 0.5 &&
    box.x + box.width < bounds.x + bounds.width + 0.5 &&
    box.y + box.height < bounds.y + bounds.height + 0.5
  // A level line keeps its place as the top of the cells under it.
  const isExact = sloped ? !sloped.moved : isUpright && (closed || box.height === 0)
  return { areas, slopes, moved: !(isExact && isOnGrid && isWithin) }
}

function wholeCells(corners: Point[], closed: boolean, isUpright: boolean, bounds: Rect): Rect[] {
  if (closed && isUpright && corners.length === 4) return [roundBox(boundsOfPoints(corners), bounds)]
  const inside = closed ? fill(corners, bounds) : []
  return inside.length > 0 ? inside : edgesOf(corners, closed).flatMap(([a, b]) => trace(a, b, bounds))
}

/** Slopes for the slanted edges that face up, and whole cells for the rest. Undefined when there is no such edge. */
function withSlopesOnTop(corners: Point[], closed: boolean, bounds: Rect): Snapped | undefined {
  const edges = edgesOf(corners, closed)
  const winding = edges.reduce((sum, [a, b]) => sum + a.x * b.y - b.x * a.y, 0)
  const along = edges.map((edge) =>
    !closed || (edge[1].x - edge[0].x) * winding > 0 ? slopesAlong(edge, bounds) : undefined,
  )
  const slopes = along.flatMap((each) => each?.cells ?? [])
  if (slopes.length === 0) return undefined
  const stepped = edges.flatMap(([a], index) => along[index]?.stair ?? [a])
  const under = closed
    ? fill(stepped, bounds)
    : edges.flatMap(([a, b], index) => (along[index] ? treadsOf(along[index].stair) : trace(a, b, bounds)))
  const isExact =
    closed &&
    edges.every(([a, b], index) => {
      const [run, rise] = [Math.round(Math.abs(a.x - b.x)), Math.round(Math.abs(a.y - b.y))]
      return along[index] ? run === rise || run === 2 * rise : run === 0 || rise === 0
    })
  const areas = slopes.reduce((rest, slope) => rest.flatMap((area) => without(area, slope)), under)
  return { areas, slopes, moved: !isExact }
}

/**
 * An edge, in cells, as slopes between the grid corners nearest to its ends, with the stair that they rest on. Each row
 * of its rise gets one cell of 45° or two of half that. Undefined for an edge that is level, or too steep.
 */
function slopesAlong([from, to]: Edge, bounds: Rect): { cells: SlopeCell[]; stair: Point[] } | undefined {
  const [foot, top] =
    from.y > to.y ? [nearestCorner(from), nearestCorner(to)] : [nearestCorner(to), nearestCorner(from)]
  const [rise, run, heading] = [foot.y - top.y, Math.abs(top.x - foot.x), Math.sign(top.x - foot.x)]
  if (rise === 0 || run < rise || Math.abs(from.y - to.y) < 0.5) return undefined

  const cells: SlopeCell[] = []
  const stair = [foot]
  const lastStep = Math.min(rise, foot.y - bounds.y)
  for (let step = Math.max(foot.y - bounds.y - bounds.height, 0); step < lastStep; step++) {
    const [start, end] = [Math.round((step * run) / rise), Math.round(((step + 1) * run) / rise)]
    const kinds: CollisionKind[] = end - start === 1 ? ['slopeUp'] : ['slopeUpLow', 'slopeUpHigh']
    const y = foot.y - step - 1
    kinds.forEach((kind, index) => {
      const along = end - kinds.length + index
      cells.push(heading > 0 ? { x: foot.x + along, y, kind } : { x: foot.x - along - 1, y, kind: mirrorKind(kind) })
    })
    stair.push({ x: foot.x + heading * end, y: y + 1 }, { x: foot.x + heading * end, y })
  }
  stair.push(top)
  return { cells: cells.filter((cell) => contains(bounds, cell)), stair: from.y > to.y ? stair : stair.toReversed() }
}

function nearestCorner({ x, y }: Point): Point {
  return { x: Math.round(x), y: Math.round(y) }
}

/** The cells under a stair's long treads, which its slopes do not wholly cover. */
function treadsOf(stair: Point[]): Rect[] {
  return edgesOf(stair, false).flatMap((edge) => {
    const tread = boundsOfPoints(edge)
    return tread.width > 2 ? [{ ...tread, height: 1 }] : []
  })
}

/** A row of cells with one taken out. */
function without(area: Rect, { x, y }: Point): Rect[] {
  if (area.height !== 1 || !contains(area, { x, y })) return [area]
  return [
    { ...area, width: x - area.x },
    { ...area, x: x + 1, width: area.x + area.width - x - 1 },
  ]
}

function edgesOf(corners: Point[], closed: boolean): Edge[] {
  return corners.flatMap((corner, index): Edge[] => {
    const next = corners[index + 1] ?? (closed ? corners[0] : undefined)
    return next ? [[corner, next]] : []
  })
}

function roundBox(box: Rect, bounds: Rect): Rect {
  const [x, width] = roundSpan(box.x, box.width, bounds.x, bounds.width)
  const [y, height] = roundSpan(box.y, box.height, bounds.y, bounds.height)
  return { x, y, width, height }
}

function roundSpan(start: number, length: number, boundsStart: number, boundsLength: number): [number, number] {
  const [from, to] = [Math.round(start), Math.round(start + length)]
  if (to > from) return [from, to - from]
  // A thin wall along the map's far edge comes inside rather than being lost.
  return [from === boundsStart + boundsLength ? from - 1 : from, 1]
}

/** The cells whose centres are inside, a row at a time. */
function fill(corners: Point[], bounds: Rect): Rect[] {
  const box = boundsOfPoints(corners)
  const edges = edgesOf(corners, true)
  const spans: Rect[] = []
  const lastRow = Math.min(box.y + box.height, bounds.y + bounds.height)
  for (let row = Math.max(Math.floor(box.y), bounds.y); row < lastRow; row++) {
    const y = row + SAMPLE_DEPTH
    const crossings = edges
      .filter(([a, b]) => a.y <= y !== b.y <= y)
      .map(([a, b]) => Math.round(a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x)))
      .sort((a, b) => a - b)
    for (let index = 0; index < crossings.length; index += 2) {
      const [from = 0, to = 0] = crossings.slice(index, index + 2)
      if (to > from) spans.push({ x: from, y: row, width: to - from, height: 1 })
    }
  }
  return spans
}

/** The cells along a line, a column at a time, with no gap between one column's and the next's. */
function trace(a: Point, b: Point, bounds: Rect): Rect[] {
  const box = boundsOfPoints([a, b])
  const whole = roundBox(box, bounds)
  if (whole.width === 1 || whole.height === 1) return [whole]
  const heightAt = (x: number): Point => ({ x, y: a.y + clamp((x - a.x) / (b.x - a.x), 0, 1) * (b.y - a.y) })
  const { x = 0, width = 0 } = intersection(whole, bounds) ?? {}
  return Array.from({ length: width }, (_, step) =>
    roundBox(boundsOfPoints([heightAt(x + step), heightAt(x + step + 1)]), bounds),
  )
}

/** `offset` is its layer's. */
export function worldOutline(object: MapObject, offset: Point, map: GameMap): ShapeOutline | undefined {
  return edgeOf({ ...object, ...plus(object, offset) }, objectBox(map, object))
}
