import { Brush, Eraser, PaintBucket, RectangleHorizontal, Slash } from 'lucide-react'
import { intersection, type Point, type Rect, type Size } from '#shared/base/geometry'
import { cellAt, paintedBounds } from '#shared/map/cellGrid'
import { chunkCount, EMPTY_GRID, type CellGrid } from '#shared/map/chunks'
import { cellsOf } from '#shared/map/edits/paint'
import {
  cellsBetween,
  floodRegion,
  lineCells,
  regionOfCells,
  regionOfRect,
  type Region,
} from '#shared/map/edits/regions'
import { floodStaggered } from '#shared/map/edits/staggered'
import { gridOfMap } from '#shared/map/gridGeometry'
import type { GameMap, Layer } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { isStaggered } from '#shared/runtime/projection'
import { squared } from '../../canvas/drag'
import type { Tool } from '../tool'
import { currentRuleLayer, mapView, type MapTab } from '../view'
import { activeEraser, activePaint, type Paint } from './activePaint'
import {
  clicked,
  freehand,
  hoverOf,
  paintDisabledReason,
  pickDrag,
  stretched,
  targetDisabledReason,
  type Stroke,
} from './paint'
import { StampOptions, TargetChoice } from './PaintOptions'

type Behaviour = Pick<Tool, 'hover' | 'press' | 'disabledReason' | 'Options' | 'worksOnCollision'>

/** What the tools that put the stamp down have in common. */
function paintingTool(
  strokeWith: (paint: Paint) => Stroke,
  drag: typeof stretched,
  previewWith = strokeWith,
): Behaviour {
  return {
    worksOnCollision: true,
    disabledReason: paintDisabledReason,
    Options: StampOptions,
    hover: hoverOf((tab) => {
      const paint = activePaint(tab)
      return paint && previewWith(paint)
    }),
    press(tab, pointer) {
      if (pointer.button === 'right') return pickDrag(tab, pointer)
      const paint = activePaint(tab)
      return paint && drag(tab, pointer, strokeWith(paint))
    },
  }
}

function brushStroke(paint: Paint): Stroke {
  return (map, from, to) => paint.along(map, lineCells(from, to))
}

export const brush: Tool = {
  id: 'brush',
  label: 'map.brush',
  icon: Brush,
  keys: ['B'],
  separated: true,
  onActivate: (tab) => mapView(tab).setState({ usesTerrain: false }),
  hint: (tab) => (isBlank(tab.content) ? t(currentRuleLayer(tab) ? 'values.blankHint' : 'map.blankHint') : undefined),
  ...paintingTool(brushStroke, freehand),
}

function isBlank(map: GameMap): boolean {
  const isBare = ({ id, kind }: Layer): boolean =>
    (kind === 'tiles' || kind === 'rules') && chunkCount(cellsOf(map, id)) === 0
  return chunkCount(map.collision) === 0 && map.layers.every(isBare)
}

export const eraser: Tool = {
  id: 'eraser',
  label: 'map.eraser',
  icon: Eraser,
  keys: ['E'],
  worksOnCollision: true,
  disabledReason: targetDisabledReason,
  Options: TargetChoice,
  hover: hoverOf((tab) => eraseStroke(tab, brushStroke)),
  press(tab, pointer) {
    if (pointer.button === 'right') return pickDrag(tab, pointer)
    const stroke = eraseStroke(tab, pointer.shift ? rectangleStroke : brushStroke)
    return stroke && (pointer.shift ? stretched : freehand)(tab, pointer, stroke)
  },
}

/** With Ctrl, it leaves the terrain around as it is. */
function eraseStroke(tab: MapTab, strokeWith: (paint: Paint) => Stroke): Stroke | undefined {
  const [refitting, plain] = [activeEraser(tab, false), activeEraser(tab, true)]
  return (
    refitting &&
    plain &&
    ((map, from, to, pointer) => strokeWith(pointer.mod ? plain : refitting)(map, from, to, pointer))
  )
}

export const line: Tool = {
  id: 'line',
  label: 'map.line',
  icon: Slash,
  keys: ['L'],
  ...paintingTool(lineStroke, stretched),
}

function lineStroke(paint: Paint): Stroke {
  return (map, from, to, { shift }) => {
    const cells = lineCells(from, shift ? straightened(from, to) : to)
    return paint.along(map, spacedOut(cells, paint.size))
  }
}

/** The nearest end that makes the line level, upright or diagonal. */
function straightened(from: Point, to: Point): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y]
  const length = Math.max(Math.abs(dx), Math.abs(dy))
  const step = (along: number): number => Math.round(along / (length || 1)) * length
  return { x: from.x + step(dx), y: from.y + step(dy) }
}

/** Keeps the cells where a stamp clears the one before. */
function spacedOut(cells: Point[], { width, height }: Size): Point[] {
  const kept: Point[] = []
  for (const cell of cells) {
    const last = kept.at(-1)
    if (!last || Math.abs(cell.x - last.x) >= width || Math.abs(cell.y - last.y) >= height) kept.push(cell)
  }
  return kept
}

export const rectangle: Tool = {
  id: 'rectangle',
  label: 'map.rectangle',
  icon: RectangleHorizontal,
  keys: ['P'],
  ...paintingTool(
    (paint) => (map, from, to, pointer) =>
      rectangleStroke(paint)(map, from, pointer.shift ? squared(from, to) : to, pointer),
    stretched,
  ),
}

function rectangleStroke(paint: Paint): Stroke {
  return (map, from, to) => {
    const dragged = cellsBetween(from, to)
    const area = intersection(dragged, paint.area)
    const touched = area ? regionOfRect(area) : EMPTY_GRID
    return { map: paint.over(map, touched, dragged), touched }
  }
}

export const fill: Tool = {
  id: 'fill',
  label: 'map.fill',
  icon: PaintBucket,
  keys: ['F'],
  ...paintingTool(floodStroke, clicked, previewFlood),
}

function floodStroke(paint: Paint): Stroke {
  return (map, from) => {
    const region = floodAt(map, paint.alike(map), paint.area, from)
    return { touched: region, map: paint.over(map, region, paintedBounds(region) ?? from) }
  }
}

const MOST_CELLS_SEARCHED = { plain: 8192 ** 2, staggered: 1024 ** 2 }
const MOST_CHUNKS_PREVIEWED = { plain: 256, slow: 6 }

/** A very large area is only highlighted, not filled, so that hovering stays smooth. */
function previewFlood(paint: Paint): Stroke {
  return (map, from, to, pointer) => {
    const most = MOST_CELLS_SEARCHED[isStaggered(map) ? 'staggered' : 'plain']
    if (paint.area.width * paint.area.height > most) return { map, touched: regionOfCells([from]) }
    const region = floodAt(map, paint.alike(map), paint.area, from)
    if (chunkCount(region) > MOST_CHUNKS_PREVIEWED[paint.isSlow ? 'slow' : 'plain']) return { map, touched: region }
    return floodStroke(paint)(map, from, to, pointer)
  }
}

const lastFloods = new WeakMap<CellGrid, { area: string; region: Region }>()

/** The pointer mostly moves within the region that it was in before, so that one is not searched again. */
function floodAt(map: GameMap, cells: CellGrid, bounds: Rect, start: Point): Region {
  const [last, area] = [lastFloods.get(cells), JSON.stringify([bounds, gridOfMap(map)])]
  if (last?.area === area && cellAt(last.region, start.x, start.y)) return last.region
  const region = isStaggered(map) ? floodStaggered(map, cells, bounds, start) : floodRegion(cells, bounds, start)
  if (chunkCount(region) > 0) lastFloods.set(cells, { area, region })
  return region
}
