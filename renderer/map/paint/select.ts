import { SquareDashed } from 'lucide-react'
import { contains, intersection, minus, plus, type Rect } from '#shared/base/geometry'
import { collisionKindOf } from '#shared/map/cell'
import { cellAt } from '#shared/map/cellGrid'
import { chunkCount } from '#shared/map/chunks'
import { adoptCells, copyCells, type CellClip } from '#shared/map/edits/clipboard'
import { eraseArea, paintStamp, pickStamp, type PaintTarget } from '#shared/map/edits/paint'
import { refitTerrains } from '#shared/map/edits/refitTerrains'
import { flipStamp, rotateStamp, type Stamp } from '#shared/map/edits/stamps'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { dragDetector, type Drag, type WorldPointer } from '../../canvas/drag'
import { showStatus } from '../../notices/notices'
import type { SelectionHandler, Tool } from '../tool'
import { chooseStamp, currentRuleLayer, mapView, valueChoice, type MapTab } from '../view'
import {
  activeStamp,
  BARE_STAMP,
  cellsDragged,
  cellUnder,
  editableTarget,
  layerDisabledReason,
  paintedLayout,
  paintTarget,
  pickDrag,
} from './paint'
import { TargetChoice } from './PaintOptions'

const selectionOf = (tab: MapTab): Rect | null => mapView(tab).getState().selection
const canChange = (tab: MapTab): boolean => selectionOf(tab) !== null && editableTarget(tab) !== undefined

export const select: Tool = {
  id: 'select',
  label: 'map.select',
  icon: SquareDashed,
  keys: ['R'],
  worksOnCollision: true,
  disabledReason: layerDisabledReason,
  Options: TargetChoice,
  cursor: (tab, pointer) => (pointer && isOnSelection(tab, pointer) ? 'move' : 'crosshair'),
  press(tab, pointer) {
    if (pointer.button === 'right') return pickDrag(tab, pointer)
    const floating = isOnSelection(tab, pointer) && liftSelection(tab)
    return floating ? moveDrag(tab, pointer, floating) : marqueeDrag(tab, pointer)
  },
}

function isOnSelection(tab: MapTab, pointer: WorldPointer): boolean {
  const selection = selectionOf(tab)
  return selection !== null && contains(selection, cellUnder(tab, pointer))
}

/** A click selects nothing. */
function marqueeDrag(tab: MapTab, start: WorldPointer): Drag<WorldPointer> {
  const before = selectionOf(tab)
  const from = cellUnder(tab, start)
  const hasMoved = dragDetector(start)
  mapView(tab).setState({ selection: null })
  return {
    move(pointer) {
      if (hasMoved(pointer)) mapView(tab).setState({ selection: cellsDragged(tab, from, pointer) })
    },
    cancel: () => mapView(tab).setState({ selection: before }),
  }
}

/** With Ctrl or Alt, it moves a copy. */
function moveDrag(tab: MapTab, start: WorldPointer, floating: FloatingSelection): Drag<WorldPointer> {
  const gesture = tab.begin()
  const beneath = start.mod || start.alt ? tab.content : floating.beneath
  const from = cellUnder(tab, start)
  let last = from
  function restore(map: GameMap): GameMap {
    mapView(tab).setState({ selection: floating.area })
    return map
  }
  return {
    move(pointer) {
      const to = cellUnder(tab, pointer)
      if (to.x === last.x && to.y === last.y) return
      last = to
      const area = { ...floating.area, ...plus(floating.area, minus(to, from)) }
      const isBack = to.x === from.x && to.y === from.y
      gesture.preview(isBack ? restore : () => anchorSelection(tab, { ...floating, area, beneath }))
    },
    end: () => gesture.commit(),
    cancel() {
      gesture.preview(restore)
      gesture.cancel()
    },
  }
}

/** Selected cells that have been lifted off the map, to be moved or transformed. */
interface FloatingSelection {
  target: PaintTarget
  area: Rect
  stamp: Stamp
  /** The map without them. */
  beneath: GameMap
}

/** Keyed by the map after a move, so that a second move restores the cells that the first one covered. */
const resting = new WeakMap<GameMap, FloatingSelection>()

/** What was selected in the maps before and after each move. */
const selections = new WeakMap<GameMap, Rect>()

/** Until the result is called, the marquee goes with the cells when their move is undone or redone. */
export function followMovedCells(tab: MapTab): () => void {
  return tab.store.subscribe(({ content }, before) => {
    const selection = selections.get(content)
    const isOnCells = mapView(tab).getState().selection === selections.get(before.content)
    if (selection && isOnCells && content !== before.content) mapView(tab).setState({ selection })
  })
}

function liftSelection(tab: MapTab): FloatingSelection | undefined {
  const [target, area] = [editableTarget(tab), selectionOf(tab)]
  if (target === undefined || !area) return undefined
  const map = tab.content
  selections.set(map, area)
  const earlier = resting.get(map)
  if (earlier?.area === area && earlier.target === target) return earlier
  return { target, area, stamp: pickStamp(map, target, area), beneath: erased(map, target, area) }
}

function erased(map: GameMap, target: PaintTarget, area: Rect): GameMap {
  return refitTerrains(map, eraseArea(map, target, area), target)
}

/** Selects their new place, and gives the map with them there. */
function anchorSelection(tab: MapTab, floating: FloatingSelection): GameMap {
  const { target, area, stamp, beneath } = floating
  const map = refitTerrains(beneath, paintStamp(beneath, target, stamp, [area]), target)
  resting.set(map, floating)
  selections.set(map, area)
  mapView(tab).setState({ selection: area })
  return map
}

/** Shared by all open maps. */
let clipboard: CellClip | undefined

const turnsSelection = (tab: MapTab): boolean => mapView(tab).getState().toolId === 'select'

/** The selected cells of the current layer, or of the collision. */
export const cellSelection: SelectionHandler = {
  hasSelection: (tab) => selectionOf(tab) !== null,
  selectAll: (tab) => mapView(tab).setState({ selection: paintedLayout(tab).bounds, toolId: 'select' }),
  deselect: (tab) => mapView(tab).setState({ selection: null }),

  copy(tab) {
    const [target, area] = [paintTarget(tab), selectionOf(tab)]
    if (target === undefined || !area) return
    const clip = copyCells(tab.content, target, area)
    const isEmpty = chunkCount(clip.stamp.cells) === 0 && !clip.stamp.pins
    if (!isEmpty) clipboard = clip
    showStatus(isEmpty ? t('map.copiedNothing') : t('map.copied', { width: area.width, height: area.height }))
  },

  remove(tab) {
    const [target, area] = [editableTarget(tab), selectionOf(tab)]
    if (target !== undefined && area) tab.edit((map) => erased(map, target, area))
  },

  canDuplicate: canChange,

  // To the right, so that doing it again lays a row of them.
  duplicate(tab) {
    const floating = liftSelection(tab)
    if (!floating) return
    const area = { ...floating.area, x: floating.area.x + floating.area.width }
    if (!intersection(area, paintedLayout(tab).bounds)) return showStatus(t('map.noRoomForCopy'))
    tab.edit((beneath) => anchorSelection(tab, { ...floating, area, beneath }))
  },

  canPaste: () => clipboard !== undefined,

  // As in Tiled, what is pasted becomes the brush's stamp: it shows under the pointer until a click puts it down.
  paste(tab) {
    if (!clipboard) return
    const onto = currentRuleLayer(tab)?.id
    if (clipboard.stamp.holds === 'values' && onto === undefined) return showStatus(t('values.pasteNeedsLayer'))
    const { map, stamp } = adoptCells(tab.content, clipboard, onto)
    tab.edit(() => map)
    chooseStamp(tab, stamp)
    mapView(tab).setState({ toolId: 'brush', random: false, selection: null })
  },

  canTransform: (tab) => (turnsSelection(tab) ? canChange(tab) : activeStamp(tab) !== undefined),
  flip: (tab, axis) => turn(tab, (stamp) => flipStamp(stamp, axis)),
  rotate: (tab, way) => turn(tab, (stamp) => rotateStamp(stamp, way)),

  nudge(tab, by) {
    const floating = liftSelection(tab)
    if (!floating) return
    const area = { ...floating.area, ...plus(floating.area, by) }
    tab.edit(() => anchorSelection(tab, { ...floating, area }), 'nudge cells')
  },
}

function turn(tab: MapTab, change: (stamp: Stamp) => Stamp): void {
  if (turnsSelection(tab)) return turnSelection(tab, change)
  const stamp = activeStamp(tab)
  if (!stamp) return
  const [turned, view] = [change(stamp), mapView(tab)]
  if (stamp === BARE_STAMP) return
  if (stamp.holds === 'tiles') view.setState({ stamp: turned })
  else if (stamp.holds === 'values') view.setState({ values: valueChoice(tab, turned) })
  else if (view.getState().collisionStamp) view.setState({ collisionStamp: turned })
  else view.setState({ collisionKind: collisionKindOf(cellAt(turned.cells, 0, 0)) })
}

/** It turns about its middle, rounded so that four turns bring it back to where it was. */
function turnSelection(tab: MapTab, change: (stamp: Stamp) => Stamp): void {
  const floating = liftSelection(tab)
  if (!floating) return
  const stamp = change(floating.stamp)
  const { width, height } = stamp
  const x = floating.area.x + Math.trunc((floating.area.width - width) / 2)
  const y = floating.area.y + Math.trunc((floating.area.height - height) / 2)
  tab.edit(() => anchorSelection(tab, { ...floating, stamp, area: { x, y, width, height } }))
}
