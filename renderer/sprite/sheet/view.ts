import weakMemoize from '@emotion/weak-memoize'
import type { Rect } from '#shared/base/geometry'
import { placeInGroups, placeOnSheet, slicesFrom, type PlacedSlice } from '#shared/sprite/arrangement'
import type { Sheet } from '#shared/sprite/edits/slices'
import { slicesShownBy } from '#shared/sprite/lookup'
import type { SheetSource, SliceId, SourceId, Sprite } from '#shared/sprite/model'
import { isInherited } from '#shared/sprite/variant'
import type { CameraState } from '../../canvas/camera'
import { imageNow } from '../../canvas/images'
import { defineView } from '../../documents/Tab'
import { currentAnimation, type SpriteTab } from '../view'

export type SheetTool = 'select' | 'move' | 'draw' | 'eyedropper'

interface SheetView {
  tool: SheetTool
  /** In the order chosen, with repeats where they were typed. Ids may outlive their slices: read `selectedSlices`. */
  selection: SliceId[]
  /** Where a Shift-click's run starts. */
  anchor?: SliceId
  marquee?: Rect
  /** In a sprite of several sources, the sheet that is shown instead of the contact sheet. */
  sourceId?: SourceId
}

export const sheetView = defineView<Sprite, SheetView>(() => ({ tool: 'select', selection: [] }))
export const sheetCamera = defineView<Sprite, CameraState>(() => ({ camera: null }))

export function select(tab: SpriteTab, selection: SliceId[]): void {
  sheetView(tab).setState({ selection, anchor: selection.at(-1) })
}

const presentIn = weakMemoize((slices: Sprite['slices']) =>
  weakMemoize((selection: SliceId[]) => selection.filter((id) => numbersIn(slices).has(id))),
)

/** The same array until the selection or the slices change. Every button asks for it at every played frame. */
export function selectedSlices(tab: SpriteTab): SliceId[] {
  return presentIn(tab.content.slices)(sheetView(tab).getState().selection)
}

const numbersIn = weakMemoize((slices: Sprite['slices']) => new Map(slices.map(({ id }, number) => [id, number])))

export function sliceNumbers({ slices }: Sprite): Map<SliceId, number> {
  return numbersIn(slices)
}

export function slicesNumbered({ slices }: Sprite, numbers: number[]): SliceId[] {
  return numbers.flatMap((number) => slices[number]?.id ?? [])
}

export function showSource(tab: SpriteTab, sourceId: SourceId | undefined): void {
  sheetView(tab).setState({ sourceId, selection: [], tool: 'select' })
  sheetCamera(tab).setState({ camera: null })
}

/** Undefined while the pane shows a contact sheet. */
export function shownSource(tab: SpriteTab): SheetSource | undefined {
  const { sources } = tab.content
  const source = sources.length === 1 ? sources[0] : sources.find(({ id }) => id === sheetView(tab).getState().sourceId)
  return source?.kind === 'sheet' && !isInherited(tab.content, source.id) ? source : undefined
}

/** The sheet that can be cut now: it is shown, and its image has arrived. */
export function shownSheet(tab: SpriteTab): Sheet | undefined {
  const source = shownSource(tab)
  const image = source && imageNow({ file: source.path })
  return image ? { source, image } : undefined
}

/** The slices in the pane, laid out so that their rows and columns can be told. */
export function shownSlices(tab: SpriteTab): PlacedSlice[] {
  const source = shownSource(tab)
  return source ? slicesFrom(tab.content, source.id).map(placeOnSheet) : placeInGroups(tab.content)
}

/** What the pane says about each slice, on a sheet or a contact sheet. */
export interface SliceHighlights {
  numbers: Map<SliceId, number>
  selected: Set<SliceId>
  /** Its turns in the selection, such as `2,6`. Empty while the selection is one plain run. */
  turns: Map<SliceId, string>
  /** Those of the current animation, unless that is all of them. */
  animated: Set<SliceId>
}

export function sliceHighlights(tab: SpriteTab): SliceHighlights {
  const numbers = sliceNumbers(tab.content)
  const selection = selectedSlices(tab)
  const order = selection.map((id) => numbers.get(id) ?? 0)
  const turns = new Map<SliceId, string>()
  if (order.some((number, turn) => number !== (order[0] ?? 0) + turn)) {
    selection.forEach((id, turn) => turns.set(id, [turns.get(id) ?? [], turn + 1].flat().join(',')))
  }
  const animation = currentAnimation(tab)
  const animated = new Set(animation && slicesShownBy(animation))
  if (animated.size === numbers.size) animated.clear()
  return { numbers, selected: new Set(selection), turns, animated }
}
