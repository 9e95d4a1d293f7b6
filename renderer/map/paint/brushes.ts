import { Brush, Eraser, RectangleHorizontal, Slash } from 'lucide-react'
import { intersection, type Point, type Size } from '#shared/base/geometry'
import { EMPTY } from '#shared/map/cell'
import { chunkCount, EMPTY_GRID } from '#shared/map/chunks'
import { paintRegion, paintStamp, type PaintTarget } from '#shared/map/edits/paint'
import { cellsBetween, lineCells, regionOfCells, regionOfRect, regionOfRects } from '#shared/map/edits/regions'
import { stampOrigin } from '#shared/map/edits/stamps'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { Preview, Tool } from '../tool'
import { activePaint, editableTarget, paintDisabledReason, targetDisabledReason, type Paint } from './paint'
import { StampOptions, TargetChoice } from './PaintOptions'
import { freehand, hoverOf, pickDrag, stretched, type Stroke } from './strokes'

type Behaviour = Pick<Tool, 'hover' | 'press' | 'disabledReason' | 'Options' | 'worksOnCollision'>

/** What the tools that put the stamp down have in common. */
export function paintingTool(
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

function squared(from: Point, to: Point): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y]
  const side = Math.max(Math.abs(dx), Math.abs(dy))
  return { x: from.x + (dx < 0 ? -side : side), y: from.y + (dy < 0 ? -side : side) }
}
