// These draw in the pixels of a room's picture.

import { clamp, partition } from 'es-toolkit'
import type { Context } from 'konva/lib/Context'
import { meet, rectBetween, type Point, type Rect } from '#shared/base/geometry'
import { geometryOf } from '#shared/map/gridGeometry'
import type { GameMap } from '#shared/map/model'
import { CASING } from '../canvas/Badge'
import { edgesOfFloors } from './floorEdges'
import type { LegendEntry } from './legendEntries'
import { groundLine, pointOnGround, surfacesIn, type CutSurface } from './surfaceLines'

export interface RoomScene {
  map: GameMap
  zoom: number
  visible: Rect
}

/** In screen pixels. From afar, only the long lines have symbols. */
const SYMBOLS = { gap: 96, onFloorsGap: 64, shortestLine: 32, smallestCell: 10 }
const SMALLEST_HATCHED_CELL = 6

export function drawSurfaces(context: Context, scene: RoomScene, entries: LegendEntry[]): void {
  for (const entry of entries) {
    const shown = surfacesIn(scene.map, entry.surfaces, scene.visible)
    const [floors, tops] = partition(shown, ({ surface }) => surface.isTopDown === true)
    if (tops.length > 0) drawTops(context, scene, entry, tops)
    if (floors.length === 0) continue
    if (entry.kind === 'reachable') outlineFloors(context, scene, entry, floors)
    else hatchFloors(context, scene, entry, floors)
  }
}

/** A dead end's line lies under the one that says what it takes to get there. */
function drawTops(context: Context, { map, zoom }: RoomScene, entry: LegendEntry, tops: CutSurface[]): void {
  const { width: cellWidth, height: cellHeight } = geometryOf(map).cellSize
  const pixels = clamp(Math.round((cellHeight * zoom) / 6), cellHeight * zoom < 2 ? 1 : 2, 4)
  const below = entry.kind === 'deadEnd' ? (pixels + 1) / zoom : 0
  const lines = tops.map(({ surface, from, to }) => groundLine(map, surface.row, from, to, zoom))
  trace(context, lines, below)
  stroke(context, CASING, (pixels + 2) / zoom)
  stroke(context, entry.color, pixels / zoom, entry.dash)
  if (!entry.symbol) return

  // Spaced along the whole surface, so that they stay put while the view moves.
  const spots = tops.flatMap(({ surface: { row, fromColumn, toColumn }, from, to }) => {
    const columns = toColumn - fromColumn + 1
    if (columns * cellWidth * zoom < SYMBOLS.shortestLine && cellWidth * zoom < SYMBOLS.smallestCell) return []
    const count = Math.ceil((columns * cellWidth * zoom) / SYMBOLS.gap)
    return Array.from({ length: count }, (_, index) => fromColumn + ((index + 0.5) * columns) / count)
      .filter((x) => x >= from && x < to + 1)
      .map((x) => pointOnGround(map, row, x))
  })
  drawSymbols(context, zoom, entry, spots)
}

/** The line is drawn inside the floor, so that two floors which touch both have theirs. */
function outlineFloors(
  context: Context,
  { map, zoom, visible }: RoomScene,
  entry: LegendEntry,
  floors: CutSurface[],
): void {
  const geometry = geometryOf(map)
  const view = geometry.cellsIn(visible)
  const pixels = geometry.cellSize.height * zoom < SMALLEST_HATCHED_CELL ? 1 : 2
  const edges = edgesOfFloors(entry.surfaces).filter((edge) => meet(rectBetween(...edge), view))
  context.save()
  trace(context, outlinesOf(map, floors))
  context.clip()
  trace(
    context,
    edges.map((edge) => edge.map((corner) => geometry.toPixels(corner))),
  )
  context.lineCap = 'square'
  stroke(context, CASING, (2 * pixels + 2) / zoom)
  stroke(context, entry.color, (2 * pixels) / zoom)
  context.restore()
  if (!entry.symbol) return

  // A floor between the places of the grid still has one.
  const step = Math.ceil(SYMBOLS.onFloorsGap / (geometry.cellSize.height * zoom))
  const cells = floors.flatMap(({ surface: { row }, from, to }) => {
    const first = Math.ceil(from / step) * step
    const count = row % step === 0 ? Math.floor((to - first) / step) + 1 : 0
    return Array.from({ length: count }, (_, index) => ({ x: first + index * step, y: row }))
  })
  const some = cells.length > 0 ? cells : floors.slice(0, 1).map(({ surface, from }) => ({ x: from, y: surface.row }))
  drawSymbols(
    context,
    zoom,
    entry,
    some.map(({ x, y }) => geometry.toPixels({ x: x + 0.5, y: y + 0.5 })),
  )
}

/** A line through each row or, where rows are too close for that, a tint. */
function hatchFloors(context: Context, { map, zoom }: RoomScene, entry: LegendEntry, floors: CutSurface[]): void {
  const geometry = geometryOf(map)
  if (geometry.cellSize.height * zoom < SMALLEST_HATCHED_CELL) {
    trace(context, outlinesOf(map, floors))
    context.fillStyle = `${entry.color}60`
    return context.fill()
  }
  const middles = floors.map(({ surface, from, to }) =>
    [from, to + 1].map((x) => geometry.toPixels({ x, y: surface.row + 0.5 })),
  )
  trace(context, middles)
  stroke(context, entry.color, 2 / zoom, entry.dash)
}

function outlinesOf(map: GameMap, floors: CutSurface[]): Point[][] {
  return floors.map(({ surface, from, to }) =>
    geometryOf(map).outlineOf({ x: from, y: surface.row, width: to - from + 1, height: 1 }),
  )
}

function drawSymbols(
  { _context: canvas }: Context,
  zoom: number,
  { symbol, color }: LegendEntry,
  spots: Point[],
): void {
  const [one, all] = [new Path2D(symbol), new Path2D()]
  for (const { x, y } of spots) all.addPath(one, { a: 1 / zoom, d: 1 / zoom, e: x, f: y })
  canvas.setLineDash([])
  Object.assign(canvas, { strokeStyle: CASING, lineWidth: 3 / zoom, fillStyle: color })
  canvas.stroke(all)
  canvas.fill(all)
}

function trace(context: Context, lines: Point[][], below = 0): void {
  context.beginPath()
  for (const line of lines)
    line.forEach(({ x, y }, index) => (index === 0 ? context.moveTo(x, y + below) : context.lineTo(x, y + below)))
}

function stroke(context: Context, color: string, width: number, dash: number[] = []): void {
  context.strokeStyle = color
  context.lineWidth = width
  context.lineJoin = 'round'
  context.setLineDash(dash.map((length) => length * width))
  context.stroke()
}
