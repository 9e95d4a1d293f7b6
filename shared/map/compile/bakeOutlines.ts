import { clamp, sumBy } from 'es-toolkit'
import { boundsOfPoints, contains, type Edge, type Point, type Rect, type Size } from '../../base/geometry'
import { kindOfPart, partOf, tidyShare, type SlopeHeights, type RectRole } from '../cellParts'
import { isOneWay, kindOfRect, overlayKinds } from '../collisionKinds'
import { edgesAround } from '../drawing/outlines'
import type { CollisionKind } from '../model'
import { rampsOf, type Ramp } from './ramps'

/** Something that collides, in pixels. One that is not closed is a line. A `ladderTop` is a ladder with a top. */
export interface CollisionOutline {
  role: RectRole | 'ladder' | 'ladderTop'
  points: Point[]
  closed: boolean
}

/** A corner that is under a pixel from a cell's edge was meant to be on it, and would otherwise trip a walker. */
export const SLIP_PX = 0.999

/** The kinds of an area's cells, row by row. They do not depend on where the area ends. */
export function bakeOutlines(outlines: CollisionOutline[], cell: Size, area: Rect): CollisionKind[] {
  const cells = new BakedCells(area)
  const landings = outlines.flatMap((outline) => {
    const { role, points } = outline
    if (role !== 'ladder' && role !== 'ladderTop') return bakeSolid(figureOf(outline, cell), role, cells)
    const box = boundsOfPoints(points)
    const [[x, width], [y, height]] = [
      cellsUnder(box.x, box.width, cell.width),
      cellsUnder(box.y, box.height, cell.height),
    ]
    for (const row of cells.rows(y, y + height))
      for (const column of cells.columns(x, x + width)) cells.add(column, row, row === y ? role : 'ladder')
    return []
  })
  for (const landing of landings) joinLanding(landing, cells)
  return cells.kinds
}

/** The cells whose middles a span of pixels covers or, when it is too short for any, the one under its own middle. */
export function cellsUnder(start: number, length: number, cellSize: number): [first: number, count: number] {
  const first = Math.round(start / cellSize)
  const count = Math.round((start + length) / cellSize) - first
  return count > 0 ? [first, count] : [Math.floor((start + length / 2) / cellSize), 1]
}

class BakedCells {
  readonly kinds: CollisionKind[]

  constructor(readonly area: Rect) {
    this.kinds = Array.from({ length: area.width * area.height }, () => 'empty')
  }

  /** The area's columns that a span overlaps. */
  columns(from: number, to: number): number[] {
    return overlapped(from, to, this.area.x, this.area.width)
  }

  rows(from: number, to: number): number[] {
    return overlapped(from, to, this.area.y, this.area.height)
  }

  update(x: number, y: number, change: (kind: CollisionKind) => CollisionKind): void {
    const index = (y - this.area.y) * this.area.width + x - this.area.x
    if (contains(this.area, { x, y })) this.kinds[index] = change(this.kinds[index] ?? 'empty')
  }

  add(x: number, y: number, kind: CollisionKind): void {
    this.update(x, y, (under) => overlayKinds(under, kind))
  }
}

function overlapped(from: number, to: number, first: number, count: number): number[] {
  const start = Math.max(Math.floor(from), first)
  return Array.from({ length: Math.min(Math.ceil(to), first + count) - start }, (_, step) => start + step)
}

/** An outline in cells. */
interface Figure {
  edges: Edge[]
  closed: boolean
  box: Rect
  ramps: (Ramp | undefined)[]
  /** How thick a line is. */
  pixel: Size
}

function figureOf({ points, closed, role }: CollisionOutline, cell: Size): Figure {
  const inCells = (pixels: number, side: number): number => {
    const nearest = Math.round(pixels / side)
    return Math.abs(nearest * side - pixels) < SLIP_PX ? nearest : pixels / side
  }
  const corners = points.map(({ x, y }) => ({ x: inCells(x, cell.width), y: inCells(y, cell.height) }))
  const around = edgesAround(corners)
  const box = boundsOfPoints(corners)
  const winding = sumBy(around, ([a, b]) => (a.x - box.x) * (b.y - box.y) - (b.x - box.x) * (a.y - box.y))
  // A shape with no inside is a line: a floor that vanished would let a body through.
  const isArea = closed && corners.length > 2 && box.width > 0 && box.height > 0
  const edges = (closed ? around : around.slice(1)).filter(([a, b]) => a.x !== b.x || a.y !== b.y)
  const facesUp = ([a, b]: Edge): boolean => role !== 'hazard' && (!isArea || (b.x - a.x) * winding > 0)
  const pixel = { width: 1 / cell.width, height: 1 / cell.height }
  return { edges, closed: isArea, box, ramps: rampsOf(edges, closed, facesUp), pixel }
}

type Landing = NonNullable<Ramp['landing']>

function bakeSolid(figure: Figure, role: RectRole, cells: BakedCells): Landing[] {
  const ramps = [...new Set(figure.ramps)].filter((ramp) => ramp !== undefined)
  for (const ramp of ramps) {
    for (const column of cells.columns(ramp.left, ramp.right)) {
      const row = rowOfRamp(ramp, column)
      const floor: SlopeHeights = [row + 1 - ramp.yAt(column), row + 1 - ramp.yAt(column + 1)]
      cells.add(column, row, kindOfPart({ role: role === 'oneWay' ? 'oneWaySlope' : 'slope', floor }))
    }
  }
  const { box, pixel } = figure
  for (const column of cells.columns(
    box.x,
    box.x + Math.max(box.width, pixel.width) + (figure.closed ? 0 : pixel.width),
  )) {
    for (const slice of figure.closed ? slicesOfArea(figure, column) : slicesOfLine(figure, column))
      bakeSlice(slice, role, column, pixel, cells)
  }
  return ramps.flatMap(({ landing }) => landing ?? [])
}

function rowOfRamp(ramp: Ramp, column: number): number {
  return Math.floor((ramp.yAt(column) + ramp.yAt(column + 1)) / 2)
}

/** What lies within one column, between two upright sides and two straight edges. */
interface Slice {
  left: number
  right: number
  /** At its left and its right. */
  top: [number, number]
  bottom: [number, number]
  /** What its top is a part of. */
  ramp?: Ramp
  isLine?: boolean
}

const yOn = ([a, b]: Edge, x: number): number => a.y + ((x - a.x) * (b.y - a.y)) / (b.x - a.x)

function slicesOfArea({ edges, ramps }: Figure, column: number): Slice[] {
  const near = edges.flatMap((edge, index) => {
    const [from, to] = [Math.min(edge[0].x, edge[1].x), Math.max(edge[0].x, edge[1].x)]
    return from < column + 1 && to > column ? [{ edge, from, to, ramp: ramps[index] }] : []
  })
  const cuts = near.flatMap(({ from, to }) => [Math.max(from, column), Math.min(to, column + 1)])
  const sides = [...new Set(cuts)].sort((a, b) => a - b)
  return sides.slice(1).flatMap((right, index) => {
    const left = sides[index] ?? right
    const crossing = near
      .filter(({ from, to }) => from <= left && to >= right)
      .map(({ edge, ramp }) => ({ ys: [yOn(edge, left), yOn(edge, right)] satisfies Slice['top'], ramp }))
      .sort((a, b) => a.ys[0] + a.ys[1] - b.ys[0] - b.ys[1])
    return crossing.flatMap(({ ys: top, ramp }, place) => {
      const under = place % 2 === 0 ? crossing[place + 1] : undefined
      return under ? [{ left, right, top, bottom: under.ys, ramp }] : []
    })
  })
}

/** A line is a pixel thick, below itself or to its right. */
function slicesOfLine({ edges, ramps, pixel }: Figure, column: number): Slice[] {
  return edges.flatMap((edge, index): Slice[] => {
    const { x, y, width, height } = boundsOfPoints(edge)
    const [left, right] = [Math.max(x, column), Math.min(x + (width || pixel.width), column + 1)]
    if (left >= right) return []
    if (width === 0) return [{ left, right, top: [y, y], bottom: [y + height, y + height] }]
    const top: Slice['top'] = [yOn(edge, left), yOn(edge, right)]
    const bottom: Slice['top'] = [top[0] + pixel.height, top[1] + pixel.height]
    return [{ left, right, top, bottom, ramp: ramps[index], isLine: true }]
  })
}

function bakeSlice(slice: Slice, role: RectRole, column: number, pixel: Size, cells: BakedCells): void {
  const { left, right, ramp, isLine } = slice
  let { top, bottom } = slice
  if (ramp && column >= ramp.left && column < ramp.right) {
    if (role === 'oneWay') return
    const underSlope = rowOfRamp(ramp, column) + 1
    top = [underSlope, underSlope]
  } else if (ramp) {
    // What a ramp leaves over at an end is level, and does not thin out to nothing.
    const y = ramp.yAt(column)
    const underside = Math.max(...bottom, y + pixel.height)
    top = [y, y]
    bottom = [underside, underside]
  }
  const thinnest = isLine ? pixel.width : 0
  const highest = Math.min(...top)
  // Only the top of a one-way shape is a floor.
  const lowest = role === 'oneWay' ? Math.floor(highest) + 1 : Math.max(...bottom)
  for (const row of cells.rows(highest, lowest)) {
    const [[fromTop, toTop], [fromBottom, toBottom]] = [
      shareAbove(top, row + 1),
      shareAbove([-bottom[0], -bottom[1]], -row),
    ]
    const [from, to] = role === 'oneWay' ? [fromTop, toTop] : [Math.max(fromTop, fromBottom), Math.min(toTop, toBottom)]
    if (from >= to) continue
    const start = Math.min(left + from * (right - left) - column, 1 - thinnest)
    const end = Math.max(left + to * (right - left) - column, start + thinnest)
    cells.add(column, row, kindOfRect(role, [start, highest - row, end, lowest - row]))
  }
}

/** The stretch of a slice, from 0 at its left to 1 at its right, along which an edge is above `y`. */
function shareAbove([left, right]: [number, number], y: number): [from: number, to: number] {
  if (left === right) return left < y ? [0, 1] : [0, 0]
  const crossing = clamp((y - left) / (right - left), 0, 1)
  return left < right ? [0, crossing] : [crossing, 1]
}

/** Where a ramp leads to a floor a little above its end, that floor begins after it, with a slope. */
function joinLanding({ column, from, to, heading }: Landing, cells: BakedCells): void {
  const height = tidyShare(from - to)
  function replaceFloor(x: number, floor: SlopeHeights): void {
    cells.update(x, from - 1, (kind) => {
      const part = partOf(kind)
      if (!part || !('rect' in part) || part.role === 'hazard' || tidyShare(1 - part.rect[1]) !== height) return kind
      return kindOfPart({ role: isOneWay(part) ? 'oneWaySlope' : 'slope', floor })
    })
  }
  replaceFloor(column - heading, [0, 0])
  replaceFloor(column, heading > 0 ? [0, height] : [height, 0])
}
