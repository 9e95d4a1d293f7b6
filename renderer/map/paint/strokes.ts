import { intersection, type Point, type Rect } from '#shared/base/geometry'
import { collisionKindOf } from '#shared/map/cell'
import { cellAt } from '#shared/map/cellGrid'
import { chunkCount, EMPTY_GRID } from '#shared/map/chunks'
import { pickStamp } from '#shared/map/edits/paint'
import { cellsBetween, regionOfRect, regionWithin } from '#shared/map/edits/regions'
import type { GameMap } from '#shared/map/model'
import type { Drag, WorldPointer } from '../../canvas/drag'
import type { Hover, Preview } from '../tool'
import { chooseStamp, mapView, pointerState, type MapTab } from '../view'
import { cellUnder, paintTarget, withinSelection } from './paint'

/** What a tool does to a map between two positions. For a click, and for the preview, they are the same. */
export type Stroke = (map: GameMap, from: Point, to: Point, pointer: WorldPointer) => Preview

/** Undefined when the tool has nothing to paint with, or on. */
type ActiveStroke = (tab: MapTab) => Stroke | undefined

type Aim = Hover['aim']

export function hoverOf(activeStroke: ActiveStroke, aim: Aim = cellUnder): Hover {
  return {
    aim,
    preview(tab, at, pointer) {
      const stroke = activeStroke(tab)
      return stroke ? confined(tab, stroke)(tab.content, at, at, pointer) : { map: tab.content, touched: EMPTY_GRID }
    },
  }
}

/** Leaves a stroke from each position of the pointer to the next. */
export function freehand(tab: MapTab, start: WorldPointer, stroke: Stroke, aim: Aim = cellUnder): Drag<WorldPointer> {
  let last = aim(tab, start)
  const drag = strokeDrag(tab, start, aim, 'extend', (map, to, pointer) => {
    const from = last
    last = to
    const result = confined(tab, stroke)(map, from, to, pointer)
    return { map: result.map, touched: confined(tab, stroke)(result.map, to, to, pointer).touched }
  })
  return { ...drag, followsEveryMove: true }
}

/** Leaves one stroke, from the press to the release. */
export function stretched(tab: MapTab, start: WorldPointer, stroke: Stroke): Drag<WorldPointer> {
  const from = cellUnder(tab, start)
  return strokeDrag(tab, start, cellUnder, 'preview', (map, to, pointer) =>
    confined(tab, stroke)(map, from, to, pointer),
  )
}

/** Leaves one stroke where the press was. */
export function clicked(tab: MapTab, start: WorldPointer, stroke: Stroke): Drag<WorldPointer> {
  const at = cellUnder(tab, start)
  return strokeDrag(
    tab,
    start,
    () => at,
    'preview',
    (map) => confined(tab, stroke)(map, at, at, start),
  )
}

function strokeDrag(
  tab: MapTab,
  start: WorldPointer,
  aim: Aim,
  apply: 'extend' | 'preview',
  step: (map: GameMap, to: Point, pointer: WorldPointer) => Preview,
): Drag<WorldPointer> {
  const gesture = tab.begin()
  let lastAim = ''
  function move(pointer: WorldPointer): void {
    const to = aim(tab, pointer)
    const aimed = JSON.stringify([to, pointer.shift])
    if (aimed === lastAim) return
    lastAim = aimed
    gesture[apply]((before) => {
      const { map, touched } = step(before, to, pointer)
      pointerState(tab).setState({ touched })
      return map
    })
  }
  move(start)
  return {
    move,
    end(pointer) {
      move(pointer)
      gesture.commit()
      mapView(tab).setState(({ seed }) => ({ seed: seed + 1 }))
    },
    cancel: () => gesture.cancel(),
  }
}

function confined(tab: MapTab, stroke: Stroke): Stroke {
  return (whole, from, to, pointer) => {
    let touched = EMPTY_GRID
    const map = withinSelection(tab, whole, (part) => {
      const result = stroke(part, from, to, pointer)
      touched = regionWithin(result.touched, part.bounds)
      return result.map
    })
    return { map, touched }
  }
}

/** A right-drag: the cells under it become the stamp. */
export function pickDrag(tab: MapTab, start: WorldPointer): Drag<WorldPointer> {
  const from = cellUnder(tab, start)
  const areaTo = (pointer: WorldPointer): Rect | null =>
    intersection(cellsBetween(from, cellUnder(tab, pointer)), tab.content.bounds)
  function move(pointer: WorldPointer): void {
    const area = areaTo(pointer)
    pointerState(tab).setState({ touched: area && regionOfRect(area) })
  }
  move(start)
  return { move, end: (pointer) => pick(tab, areaTo(pointer)) }
}

function pick(tab: MapTab, area: Rect | null): void {
  const target = paintTarget(tab)
  if (!area || target === undefined) return
  const stamp = pickStamp(tab.content, target, area)
  // As in Tiled, picking empty cells switches to the eraser.
  if (chunkCount(stamp.cells) === 0) return mapView(tab).setState({ toolId: 'eraser' })
  chooseStamp(tab, stamp)
  const isOneKind = stamp.holds === 'collision' && area.width * area.height === 1
  const collisionKind = isOneKind && collisionKindOf(cellAt(stamp.cells, 0, 0))
  if (collisionKind) mapView(tab).setState({ collisionKind, collisionStamp: undefined })
}
