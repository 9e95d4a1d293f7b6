import type { Point } from '#shared/geometry'
import { EMPTY_GRID } from '#shared/map/cellGrid'
import { regionWithin } from '#shared/map/edits/regions'
import type { GameMap } from '#shared/map/model'
import type { Drag } from '../../canvas/drag'
import type { WorldPointer } from '../../canvas/Viewport'
import { mapHand, mapView, type MapTab } from '../view'
import { cellUnder } from './aim'
import { withinSelection } from './paint'
import type { Hover, Preview } from './tool'

/** What a tool does to a map between two of its aims. A click, and so the preview, goes from one to itself. */
export type Mark = (map: GameMap, from: Point, to: Point, pointer: WorldPointer) => Preview

/** Undefined when the tool has nothing to paint with, or on. */
type MarkInHand = (tab: MapTab) => Mark | undefined

type Aim = Hover['aim']

export function hoverOf(markInHand: MarkInHand, aim: Aim = cellUnder): Hover {
  return {
    aim,
    preview(tab, at, pointer) {
      const mark = markInHand(tab)
      return mark ? confined(tab, mark)(tab.content, at, at, pointer) : { map: tab.content, marked: EMPTY_GRID }
    },
  }
}

/** Leaves a mark from each position of the hand to the next. */
export function freehand(tab: MapTab, start: WorldPointer, mark: Mark, aim: Aim = cellUnder): Drag<WorldPointer> {
  let last = aim(tab, start)
  const drag = markingDrag(tab, start, aim, 'extend', (map, to, pointer) => {
    const from = last
    last = to
    const result = confined(tab, mark)(map, from, to, pointer)
    return { map: result.map, marked: confined(tab, mark)(result.map, to, to, pointer).marked }
  })
  return { ...drag, followsEveryMove: true }
}

/** Leaves one mark, from the press to the release. */
export function stretched(tab: MapTab, start: WorldPointer, mark: Mark): Drag<WorldPointer> {
  const from = cellUnder(tab, start)
  return markingDrag(tab, start, cellUnder, 'preview', (map, to, pointer) =>
    confined(tab, mark)(map, from, to, pointer),
  )
}

/** Leaves one mark where the press was. */
export function clicked(tab: MapTab, start: WorldPointer, mark: Mark): Drag<WorldPointer> {
  const at = cellUnder(tab, start)
  return markingDrag(
    tab,
    start,
    () => at,
    'preview',
    (map) => confined(tab, mark)(map, at, at, start),
  )
}

function markingDrag(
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
      const { map, marked } = step(before, to, pointer)
      mapHand(tab).setState({ marked })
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

function confined(tab: MapTab, mark: Mark): Mark {
  return (whole, from, to, pointer) => {
    let marked = EMPTY_GRID
    const map = withinSelection(tab, whole, (part) => {
      const result = mark(part, from, to, pointer)
      marked = regionWithin(result.marked, part.bounds)
      return result.map
    })
    return { map, marked }
  }
}
