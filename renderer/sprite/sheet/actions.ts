import {
  Combine,
  Map as MapIcon,
  Maximize2,
  MousePointer2,
  Move,
  Pipette,
  Scissors,
  SquareDashed,
  SquarePlus,
  Trash2,
} from 'lucide-react'
import { idsOf } from '#shared/base/collections'
import type { Point } from '#shared/base/geometry'
import { newId } from '#shared/base/ids'
import { splitOffSlices } from '#shared/sprite/edits/showSlices'
import { mergeSlices, moveSlices, putSlice, removeSlices } from '#shared/sprite/edits/slices'
import { sliceOf } from '#shared/sprite/lookup'
import type { SliceId } from '#shared/sprite/model'
import { isInherited } from '#shared/sprite/variant'
import type { Action } from '../../actions/action'
import { removeTab } from '../../documents/tabs'
import { showNewMap } from '../../newMap/NewMapDialog'
import { cutSheet, readTileset } from '../../tilesetPanes/source/choose'
import { openSplitOff } from '../newAnimations'
import { editAndReportLosses } from '../sideEffects'
import { focusOn, hasFocus, nudgeActions, type SpriteTab } from '../view'
import {
  animateColumnDirections,
  animateRowDirections,
  animateRows,
  appendToAnimation,
  hasSelection,
  makeAnimation,
  replaceFrames,
  stripOf,
} from './animateActions'
import {
  select,
  selectedSlices,
  sheetCamera,
  sheetView,
  shownSheet,
  shownSlices,
  shownSource,
  type SheetTool,
} from './view'

const FIRST_SLICE_SIDE = 16

const showsSheet = (tab: SpriteTab): boolean => shownSource(tab) !== undefined
const ownsKeys = (tab: SpriteTab): boolean => hasFocus(tab, 'slices')
const toolOf = (tab: SpriteTab): SheetTool => sheetView(tab).getState().tool

function toolAction(tool: SheetTool, parts: Pick<Action, 'icon' | 'keys'>): Action<SpriteTab> {
  return {
    label: `sprite.tool_${tool}`,
    ...parts,
    enabled: showsSheet,
    checked: (tab) => toolOf(tab) === tool,
    run(tab) {
      focusOn(tab, 'slices')
      sheetView(tab).setState({ tool: toolOf(tab) === 'eyedropper' && tool === 'eyedropper' ? 'select' : tool })
    },
  }
}

export const TOOL_ACTIONS = [
  toolAction('select', { icon: MousePointer2, keys: ['V'] }),
  toolAction('move', { icon: Move, keys: ['M'] }),
  toolAction('draw', { icon: SquareDashed, keys: ['C'] }),
]

export const eyedropper = toolAction('eyedropper', { icon: Pipette, keys: ['I'] })

export const fitSheet: Action<SpriteTab> = {
  label: 'sprite.fitSheet',
  icon: Maximize2,
  enabled: showsSheet,
  run: (tab) => sheetCamera(tab).setState({ camera: null }),
}

/** For typing a slice rather than drawing it. It starts beside the selected or the last one, where there is room. */
export const addSlice: Action<SpriteTab> = {
  label: 'sprite.addSlice',
  icon: SquarePlus,
  enabled: showsSheet,
  run(tab) {
    const sheet = shownSheet(tab)
    if (!sheet) return
    const slices = shownSlices(tab)
    const [selected] = selectedSlices(tab)
    const beside = slices.find(({ id }) => id === selected) ?? slices.at(-1)
    const fits = beside && beside.x + 2 * beside.width <= sheet.image.width
    const { width = FIRST_SLICE_SIDE, height = FIRST_SLICE_SIDE } = beside ?? {}
    const slice = { id: newId(), x: fits ? beside.x + width : 0, y: fits ? beside.y : 0, width, height }
    tab.edit((sprite) => putSlice(sprite, sheet, slice))
    select(tab, [slice.id])
    focusOn(tab, 'slices')
  },
}

export const mergeSelection: Action<SpriteTab> = {
  label: 'sprite.merge',
  icon: Combine,
  menu: 'edit',
  separated: true,
  keys: ['J'],
  enabled: (tab) => showsSheet(tab) && selectedSlices(tab).some((id, _, [first]) => id !== first),
  run(tab) {
    const sheet = shownSheet(tab)
    if (sheet) tab.edit((sprite) => mergeSlices(sprite, sheet, selectedSlices(tab)))
  },
}

/** A variant's slices are its original's to change. */
function ownsSelection(tab: SpriteTab): boolean {
  const isOwn = (id: SliceId): boolean => !isInherited(tab.content, sliceOf(tab.content, id).source)
  return hasSelection(tab) && selectedSlices(tab).every(isOwn)
}

export const splitOffSelection: Action<SpriteTab> = {
  label: 'sprite.splitOffSlices',
  icon: Scissors,
  menu: 'editor',
  enabled: ownsSelection,
  run: (tab) => openSplitOff(tab, splitOffSlices(tab.content, stripOf(tab))),
}

export const deleteSelection: Action<SpriteTab> = {
  label: 'sprite.deleteSlices',
  icon: Trash2,
  menu: 'edit',
  keys: ['Delete', 'Backspace'],
  panels: ['sheet'],
  enabled: (tab) => ownsKeys(tab) && ownsSelection(tab),
  run: (tab) => editAndReportLosses(tab, (sprite) => removeSlices(sprite, selectedSlices(tab))),
}

const selectAll: Action<SpriteTab> = {
  label: 'sprite.selectAll',
  menu: 'edit',
  keys: ['Mod+A'],
  panels: ['sheet'],
  enabled: ownsKeys,
  run: (tab) => select(tab, idsOf(shownSlices(tab))),
}

const deselect: Action<SpriteTab> = {
  label: 'sprite.selectNone',
  keys: ['Escape'],
  enabled: (tab) => ownsKeys(tab) && (hasSelection(tab) || toolOf(tab) !== 'select'),
  run: (tab) => sheetView(tab).setState(toolOf(tab) === 'select' ? { selection: [] } : { tool: 'select' }),
}

function nudge(tab: SpriteTab, by: Point): void {
  const [sheet, ids] = [shownSheet(tab), selectedSlices(tab)]
  if (sheet) tab.edit((sprite) => moveSlices(sprite, sheet, ids, by), `nudge ${ids.join()}`)
}

export const SELECTION_ACTIONS = [
  makeAnimation,
  animateRows,
  animateRowDirections,
  animateColumnDirections,
  appendToAnimation,
  replaceFrames,
  mergeSelection,
  splitOffSelection,
  deleteSelection,
]

export const SHEET_ACTIONS = [
  ...SELECTION_ACTIONS,
  ...TOOL_ACTIONS,
  eyedropper,
  fitSheet,
  addSlice,
  selectAll,
  deselect,
  ...nudgeActions('sprite', (tab) => ownsKeys(tab) && showsSheet(tab) && hasSelection(tab), nudge),
]

/** A tileset image that is dropped on the window opens as a sprite, since nothing tells the two apart. */
export const newMapFromSheet: Action<SpriteTab> = {
  label: 'tileset.newMapFromSheet',
  icon: MapIcon,
  menu: 'editor',
  separated: true,
  enabled: showsSheet,
  async run(tab) {
    const sheet = shownSource(tab)
    if (!sheet) return
    showNewMap(await (isJustDropped(tab) ? readTileset(sheet.path) : cutSheet(sheet)), ({ tileset }) => {
      if (tileset.image?.file === sheet.path && isJustDropped(tab)) removeTab(tab)
    })
  },
}

/** Such a tab has no edits to lose, so the new map can replace it. */
export function isJustDropped(tab: SpriteTab): boolean {
  return tab.document.file === null && !tab.isDirty && showsSheet(tab)
}
