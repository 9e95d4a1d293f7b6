import { Brush, Eraser, PaintBucket, RectangleHorizontal, Slash } from 'lucide-react'
import { intersection, type Point, type Rect, type Size } from '#shared/base/geometry'
import { EMPTY } from '#shared/map/cell'
import { cellAt, paintedBounds } from '#shared/map/cellGrid'
import { chunkCount, EMPTY_GRID, type CellGrid } from '#shared/map/chunks'
import { cellsOf, paintRegion, paintStamp, type PaintTarget } from '#shared/map/edits/paint'
import {
  cellsBetween,
  floodRegion,
  lineCells,
  regionOfCells,
  regionOfRect,
  regionOfRects,
  type Region,
} from '#shared/map/edits/regions'
import { stampOrigin } from '#shared/map/edits/stamps'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { squared } from '../../canvas/drag'
import type { Preview, Tool } from '../tool'
import {
  activePaint,
  clicked,
  editableTarget,
  freehand,
  hoverOf,
  paintDisabledReason,
  pickDrag,
  stretched,
  targetDisabledReason,
  type Paint,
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

/** Puts the stamp down with its middle on each cell. */
function stampAlong(map: GameMap, { target, stamp, isRandom, inkFrom }: Paint, cells: Point[]): Preview {
  if (isRandom) {
    const touched = regionOfCells(cells)
    return { map: paintRegion(map, target, touched, inkFrom(map.bounds)), touched }
  }
  const origins = cells.map((cell) => stampOrigin(stamp, cell))
  const { width, height } = stamp
  const areas = origins.map((origin) => ({ ...origin, width, height }))
  return { map: paintStamp(map, target, stamp, origins), touched: regionOfRects(areas) }
}

export const brush: Tool = {
  id: 'brush',
  label: 'map.brush',
  icon: Brush,
  keys: ['B'],
  separated: true,
  hint: (tab) => (isBlank(tab.content) ? t('map.blankHint') : undefined),
  ...paintingTool((paint) => (map, from, to) => stampAlong(map, paint, lineCells(from, to)), freehand),
}

function isBlank({ layers, collision }: GameMap): boolean {
  return chunkCount(collision) === 0 && layers.every((layer) => layer.kind === 'tiles' && chunkCount(layer.cells) === 0)
}

export const eraser: Tool = {
  id: 'eraser',
  label: 'map.eraser',
  icon: Eraser,
  keys: ['E'],
  worksOnCollision: true,
  disabledReason: targetDisabledReason,
  Options: TargetChoice,
  hover: hoverOf((tab) => {
    const target = editableTarget(tab)
    return target === undefined ? undefined : eraseStroke(target)
  }),
  press(tab, pointer) {
    if (pointer.button === 'right') return pickDrag(tab, pointer)
    const target = editableTarget(tab)
    if (target === undefined) return undefined
    if (!pointer.shift) return freehand(tab, pointer, eraseStroke(target))
    return stretched(tab, pointer, rectangleStroke({ target, inkFrom: () => EMPTY }))
  },
}

function eraseStroke(target: PaintTarget): Stroke {
  return (map, from, to) => {
    const touched = regionOfCells(lineCells(from, to))
    return { map: paintRegion(map, target, touched, EMPTY), touched }
  }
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
    return stampAlong(map, paint, paint.isRandom ? cells : spacedOut(cells, paint.stamp))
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

function rectangleStroke({ target, inkFrom }: Pick<Paint, 'target' | 'inkFrom'>): Stroke {
  return (map, from, to) => {
    const dragged = cellsBetween(from, to)
    const area = intersection(dragged, map.bounds)
    const touched = area ? regionOfRect(area) : EMPTY_GRID
    return { map: paintRegion(map, target, touched, inkFrom(dragged)), touched }
  }
}

export const fill: Tool = {
  id: 'fill',
  label: 'map.fill',
  icon: PaintBucket,
  keys: ['F'],
  ...paintingTool(floodStroke, clicked, previewFlood),
}

function floodStroke({ target, inkFrom }: Paint): Stroke {
  return (map, from) => {
    const region = floodAt(cellsOf(map, target), map.bounds, from)
    return { touched: region, map: paintRegion(map, target, region, inkFrom(paintedBounds(region) ?? from)) }
  }
}

const MOST_CELLS_SEARCHED = 8192 ** 2
const MOST_CHUNKS_PREVIEWED = 256

/** A very large area is only highlighted, not filled, so that hovering stays smooth. */
function previewFlood(paint: Paint): Stroke {
  return (map, from, to, pointer) => {
    if (map.bounds.width * map.bounds.height > MOST_CELLS_SEARCHED) return { map, touched: regionOfCells([from]) }
    const region = floodAt(cellsOf(map, paint.target), map.bounds, from)
    if (chunkCount(region) > MOST_CHUNKS_PREVIEWED) return { map, touched: region }
    return floodStroke(paint)(map, from, to, pointer)
  }
}

const lastFloods = new WeakMap<CellGrid, { area: string; region: Region }>()

/** The pointer mostly moves within the region that it was in before, so that one is not searched again. */
function floodAt(cells: CellGrid, bounds: Rect, start: Point): Region {
  const [last, area] = [lastFloods.get(cells), JSON.stringify(bounds)]
  if (last?.area === area && cellAt(last.region, start.x, start.y)) return last.region
  const region = floodRegion(cells, bounds, start)
  if (chunkCount(region) > 0) lastFloods.set(cells, { area, region })
  return region
}
