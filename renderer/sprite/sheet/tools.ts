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
import { boundsOf, colorOfPixel, pixelsOf } from '#shared/imaging/image'
import { placeOnSheet, type PlacedSlice } from '#shared/sprite/arrangement'
import { moveSlices, putSlice, type Sheet } from '#shared/sprite/edits/slices'
import { sliceOf } from '#shared/sprite/lookup'
import type { SliceId } from '#shared/sprite/model'
import { runBetween } from '#shared/sprite/sliceNumbers'
import type { Drag, WorldPointer } from '../../canvas/drag'
import { handleAt, resized } from '../../canvas/handles'
import type { SpriteTab } from '../view'
import { changeColorKey } from './reslice'
import { select, selectedSlices, sheetView, shownSlices, shownSource, sliceNumbers } from './view'

/** In screen pixels: a hand that moves less than this meant to click. */
const CLICK_SLACK = 4

export function hasLeft(start: WorldPointer, { x, y }: Point): boolean {
  return Math.hypot(x - start.x, y - start.y) * start.zoom >= CLICK_SLACK
}

/** The smallest, so that one inside another can be reached. */
export function sliceAt(placed: PlacedSlice[], point: Point): PlacedSlice | undefined {
  const under = placed.filter((slice) => contains(slice, point))
  return under.sort((a, b) => areaOf(a) - areaOf(b))[0]
}

/** A press selects what is under it, and turns into a marquee when it is dragged. */
export function pressToSelect(tab: SpriteTab, placed: PlacedSlice[], start: WorldPointer): Drag<WorldPointer> {
  const view = sheetView(tab)
  const { selection, anchor } = view.getState()
  const kept = start.shift || start.mod ? selectedSlices(tab) : []
  clickSlice(tab, sliceAt(placed, start)?.id, start)
  return {
    move(pointer) {
      if (!view.getState().marquee && !hasLeft(start, pointer)) return
      const { x, y, width, height } = rectBetween(start, pointer)
      // A perfectly level drag along a row has no area of its own.
      const marquee = { x, y, width: width || 1 / start.zoom, height: height || 1 / start.zoom }
      const touched = placed.filter((slice) => intersection(slice, marquee)).map(({ id }) => id)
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
    const run = runBetween(from, to).flatMap((number) => tab.content.slices[number]?.id ?? [])
    sheetView(tab).setState({ selection: withAdded(keys.mod ? selection : [], run) })
  } else if (keys.mod) {
    select(tab, selection.includes(id) ? selection.filter((each) => each !== id) : [...selection, id])
  } else select(tab, [id])
}

/** The menu that a right click opens is about the selection, which must therefore hold what was clicked. */
export function selectForMenu(tab: SpriteTab, placed: PlacedSlice[], point: Point): void {
  const slice = sliceAt(placed, point)
  if (slice && !selectedSlices(tab).includes(slice.id)) select(tab, [slice.id])
}

function withAdded(kept: SliceId[], added: SliceId[]): SliceId[] {
  const present = new Set(kept)
  return [...kept, ...added.filter((id) => !present.has(id))]
}

/** A drag makes a slice of every pixel that it spans. A click only selects. */
export function pressToDraw(tab: SpriteTab, sheet: Sheet, start: WorldPointer): Drag<WorldPointer> {
  const id = newId()
  const selection = selectedSlices(tab)
  const gesture = tab.begin()
  let isDrawing = false
  return {
    move(pointer) {
      isDrawing ||= hasLeft(start, pointer)
      if (!isDrawing) return
      gesture.preview((sprite) => putSlice(sprite, sheet, { id, ...union(pixelAt(start), pixelAt(pointer)) }))
      select(tab, [id])
    },
    end() {
      gesture.commit()
      if (!isDrawing) clickSlice(tab, sliceAt(shownSlices(tab), start)?.id, start)
    },
    cancel() {
      gesture.cancel()
      select(tab, selection)
    },
  }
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
  let isMoving = false
  return {
    move(pointer) {
      isMoving ||= hasLeft(start, pointer)
      if (isMoving) gesture.preview((sprite) => moveSlices(sprite, sheet, ids, wholePixelsBetween(start, pointer)))
    },
    end() {
      gesture.commit()
      if (!isMoving) select(tab, [grabbed.id])
    },
    cancel: () => gesture.cancel(),
  }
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
  return {
    move(pointer) {
      const rect = resized(slice, handle, wholePixelsBetween(start, pointer))
      gesture.preview((sprite) => putSlice(sprite, sheet, { id: slice.id, ...rect }))
    },
    end: () => gesture.commit(),
    cancel: () => gesture.cancel(),
  }
}

/** Takes the colour under the press as the key. Where there is none, the eyedropper stays in hand. */
export function pickColorKey(tab: SpriteTab, { image }: Sheet, point: Point): void {
  const pixel =
    contains(boundsOf(image), point) && pixelsOf(image)[Math.floor(point.y) * image.width + Math.floor(point.x)]
  if (!pixel || pixel >>> 24 === 0) return
  sheetView(tab).setState({ tool: 'select' })
  changeColorKey(tab, colorOfPixel(pixel))
}
