import { difference, minBy, without } from 'es-toolkit'
import { idsOf } from '#shared/base/collections'
import {
  areaOf,
  contains,
  intersection,
  rectBetween,
  union,
  wholePixelsBetween,
  type Point,
  type Rect,
} from '#shared/base/geometry'
import { newId } from '#shared/base/ids'
import { placeOnSheet, type PlacedSlice } from '#shared/sprite/arrangement'
import { moveSlices, putSlice, type Sheet } from '#shared/sprite/edits/slices'
import { sliceOf } from '#shared/sprite/lookup'
import type { SliceId } from '#shared/sprite/model'
import { runBetween } from '#shared/sprite/sliceNumbers'
import { asGesture, dragDetector, type Drag, type WorldPointer } from '../../canvas/drag'
import { handleAt, resized } from '../../canvas/handles'
import { colorUnder } from '../../canvas/images'
import type { SpriteTab } from '../view'
import { changeColorKey } from './reslice'
import { select, selectedSlices, sheetView, shownSlices, shownSource, sliceNumbers, slicesNumbered } from './view'

const CLICK_SLACK_PIXELS = 4

/** The smallest, so that one inside another can be reached. */
export function sliceAt(placed: PlacedSlice[], point: Point): PlacedSlice | undefined {
  const under = placed.filter((slice) => contains(slice, point))
  return minBy(under, areaOf)
}

/** A press selects what is under it, and turns into a marquee when it is dragged. */
export function pressToSelect(tab: SpriteTab, placed: PlacedSlice[], start: WorldPointer): Drag<WorldPointer> {
  const view = sheetView(tab)
  const { selection, anchor } = view.getState()
  const kept = start.shift || start.mod ? selectedSlices(tab) : []
  const hasMoved = dragDetector(start, CLICK_SLACK_PIXELS)
  clickSlice(tab, sliceAt(placed, start)?.id, start)
  return {
    move(pointer) {
      if (!hasMoved(pointer)) return
      const { x, y, width, height } = rectBetween(start, pointer)
      // A perfectly level drag along a row has no area of its own.
      const marquee = { x, y, width: width || 1 / start.zoom, height: height || 1 / start.zoom }
      const touched = idsOf(placed.filter((slice) => intersection(slice, marquee)))
      view.setState({ marquee, selection: withAdded(kept, touched), anchor: touched[0] })
    },
    end: () => view.setState({ marquee: undefined }),
    cancel: () => view.setState({ marquee: undefined, selection, anchor }),
  }
}

/** Shift takes the run from the last click, in reading order; Mod adds or takes away one, and keeps the order. */
export function clickSlice(tab: SpriteTab, id: SliceId | undefined, keys: Pick<WorldPointer, 'shift' | 'mod'>): void {
  const selection = selectedSlices(tab)
  if (id === undefined) return select(tab, keys.shift || keys.mod ? selection : [])
  const numbers = sliceNumbers(tab.content)
  const [from, to] = [numbers.get(sheetView(tab).getState().anchor ?? id), numbers.get(id)]
  if (keys.shift && from !== undefined && to !== undefined && selection.length > 0) {
    const run = slicesNumbered(tab.content, runBetween(from, to))
    sheetView(tab).setState({ selection: withAdded(keys.mod ? selection : [], run) })
  } else if (keys.mod) select(tab, selection.includes(id) ? without(selection, id) : [...selection, id])
  else select(tab, [id])
}

/** The menu that a right click opens is about the selection, which must therefore hold what was clicked. */
export function selectForMenu(tab: SpriteTab, placed: PlacedSlice[], point: Point): void {
  const slice = sliceAt(placed, point)
  if (slice && !selectedSlices(tab).includes(slice.id)) select(tab, [slice.id])
}

function withAdded(kept: SliceId[], added: SliceId[]): SliceId[] {
  return [...kept, ...difference(added, kept)]
}

/** A drag makes a slice of every pixel that it spans. A click only selects. */
export function pressToDraw(tab: SpriteTab, sheet: Sheet, start: WorldPointer): Drag<WorldPointer> {
  const id = newId()
  const selection = selectedSlices(tab)
  const gesture = tab.begin()
  const hasMoved = dragDetector(start, CLICK_SLACK_PIXELS)
  return asGesture(gesture, {
    move(pointer) {
      if (!hasMoved(pointer)) return
      gesture.preview((sprite) => putSlice(sprite, sheet, { id, ...union(pixelAt(start), pixelAt(pointer)) }))
      select(tab, [id])
    },
    end() {
      if (!hasMoved(start)) clickSlice(tab, sliceAt(shownSlices(tab), start)?.id, start)
    },
    cancel: () => select(tab, selection),
  })
}

function pixelAt({ x, y }: Point): Rect {
  return { x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 }
}

/** Drags the selection, or the slice under the press when that is not part of it. */
export function pressToMove(tab: SpriteTab, sheet: Sheet, start: WorldPointer): Drag<WorldPointer> | undefined {
  const grabbed = sliceAt(shownSlices(tab), start)
  if (!grabbed || start.shift || start.mod) return undefined
  if (!selectedSlices(tab).includes(grabbed.id)) select(tab, [grabbed.id])
  const ids = selectedSlices(tab)
  const gesture = tab.begin()
  const hasMoved = dragDetector(start, CLICK_SLACK_PIXELS)
  return asGesture(gesture, {
    move(pointer) {
      if (hasMoved(pointer))
        gesture.preview((sprite) => moveSlices(sprite, sheet, ids, wholePixelsBetween(start, pointer)))
    },
    end() {
      if (!hasMoved(start)) select(tab, [grabbed.id])
    },
  })
}

/** The one selected slice, when it lies on the sheet that is shown. */
export function loneSlice(tab: SpriteTab): PlacedSlice | undefined {
  const [id, ...others] = selectedSlices(tab)
  const slice = id !== undefined && others.length === 0 && sliceOf(tab.content, id)
  return slice && slice.source === shownSource(tab)?.id ? placeOnSheet(slice) : undefined
}

export function sliceWithHandles(tab: SpriteTab): PlacedSlice | undefined {
  const { tool } = sheetView(tab).getState()
  return tool === 'move' || tool === 'draw' ? loneSlice(tab) : undefined
}

export function pressToResize(tab: SpriteTab, sheet: Sheet, start: WorldPointer): Drag<WorldPointer> | undefined {
  const slice = sliceWithHandles(tab)
  const handle = slice && handleAt(slice, start)
  if (!handle) return undefined
  const gesture = tab.begin()
  return asGesture(gesture, {
    move(pointer) {
      const rect = resized(slice, handle, wholePixelsBetween(start, pointer))
      gesture.preview((sprite) => putSlice(sprite, sheet, { id: slice.id, ...rect }))
    },
  })
}

/** Takes the colour under the press as the key. On a transparent pixel, the eyedropper stays active. */
export function pickColorKey(tab: SpriteTab, { source }: Sheet, point: Point): void {
  const color = colorUnder(source.path, point)
  if (!color) return
  sheetView(tab).setState({ tool: 'select' })
  changeColorKey(tab, color)
}
