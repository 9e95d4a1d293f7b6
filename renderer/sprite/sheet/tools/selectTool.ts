import { areaOf, contains, intersection, rectBetween, type Point } from '#shared/base/geometry'
import type { PlacedSlice } from '#shared/sprite/arrangement'
import type { SliceId } from '#shared/sprite/model'
import { runBetween } from '#shared/sprite/sliceNumbers'
import type { Drag } from '../../../canvas/drag'
import type { WorldPointer } from '../../../canvas/Viewport'
import type { SpriteTab } from '../../view'
import { select, selectedSlices, sheetView, sliceNumbers } from '../view'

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
