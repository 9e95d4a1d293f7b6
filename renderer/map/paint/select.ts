import { SquareDashed, SquareStack } from 'lucide-react'
import { contains, intersection, minus, plus, type Rect } from '#shared/base/geometry'
import { collisionKindOf } from '#shared/map/cell'
import { cellAt } from '#shared/map/cellGrid'
import { chunkCount } from '#shared/map/chunks'
import { isEmptyBlock, objectsWithin, pickBlock, type MapBlock } from '#shared/map/edits/blocks'
import { adoptCells, copyCells, type CellClip } from '#shared/map/edits/clipboard'
import type { PaintTarget } from '#shared/map/edits/paint'
import { valuesOf } from '#shared/map/edits/ruleLayers'
import { canTurn, turnStampOn } from '#shared/map/edits/staggered'
import { stampOrigin, type Turn } from '#shared/map/edits/stamps'
import { groundOf } from '#shared/map/gridGeometry'
import { findObject } from '#shared/map/layers'
import type { GameMap, ObjectId } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { OpenDocument } from '#shared/project/openDocument'
import { isStaggered } from '#shared/runtime/projection'
import { dragDetector, type Drag, type WorldPointer } from '../../canvas/drag'
import { linkedTypes } from '../../documents/projectTypes'
import { showStatus } from '../../notices/notices'
import { pasteFrom } from '../journey'
import { refuseIfStaggered } from '../staggered'
import type { SelectionHandler, Tool } from '../tool'
import {
  chooseStamp,
  currentRuleLayer,
  mapView,
  paintsTerrain,
  pointerState,
  spansLayers,
  valueChoice,
  type MapTab,
} from '../view'
import { liftAllLayers, liftCells, pastedBlock, type Floating } from './floating'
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
const canChange = (tab: MapTab): boolean =>
  selectionOf(tab) !== null && editableTarget(tab) !== undefined && !isStaggered(tab.content)

export const select: Tool = {
  id: 'select',
  label: 'map.select',
  icon: SquareDashed,
  keys: ['R'],
  worksOnCollision: true,
  disabledReason: layerDisabledReason,
  Options: TargetChoice,
  cursor: cursorAt,
  press: (tab, pointer) => (pointer.button === 'right' ? pickDrag(tab, pointer) : selectionDrag(tab, pointer)),
}

export const selectAllLayers: Tool = {
  id: 'selectArea',
  label: 'entities.selectArea',
  icon: SquareStack,
  keys: ['A'],
  cursor: cursorAt,
  hint: (tab) => (selectionOf(tab) ? undefined : t('entities.selectAreaHint')),
  press: (tab, pointer) => (pointer.button === 'right' ? undefined : selectionDrag(tab, pointer)),
}

function cursorAt(tab: MapTab, pointer: WorldPointer | null): string {
  return pointer && isOnSelection(tab, pointer) ? 'move' : 'crosshair'
}

function selectionDrag(tab: MapTab, pointer: WorldPointer): Drag<WorldPointer> {
  const lifted = isOnSelection(tab, pointer) && liftSelection(tab)
  return lifted ? moveDrag(tab, pointer, lifted) : marqueeDrag(tab, pointer)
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
function moveDrag(tab: MapTab, start: WorldPointer, lifted: Lifted): Drag<WorldPointer> {
  const gesture = tab.begin()
  const floating = start.mod || start.alt ? lifted.floating.copyOver(tab.content) : lifted.floating
  const from = cellUnder(tab, start)
  let last = from
  function restore(map: GameMap): GameMap {
    mapView(tab).setState({ selection: lifted.area })
    return map
  }
  return {
    move(pointer) {
      const to = cellUnder(tab, pointer)
      if (to.x === last.x && to.y === last.y) return
      last = to
      const area = { ...lifted.area, ...plus(lifted.area, minus(to, from)) }
      const isBack = to.x === from.x && to.y === from.y
      gesture.preview(isBack ? restore : () => anchorSelection(tab, { ...lifted, floating, area }))
    },
    end: () => gesture.commit(),
    cancel() {
      gesture.preview(restore)
      gesture.cancel()
    },
  }
}

/** What is selected, off the map, to be moved or transformed. */
interface Lifted {
  /** What it was lifted from: one target, or `ALL_LAYERS`. */
  scope: PaintTarget
  area: Rect
  floating: Floating
}

const ALL_LAYERS: PaintTarget = ':all'
const scopeOf = (tab: MapTab): PaintTarget | undefined => (spansLayers(tab) ? ALL_LAYERS : editableTarget(tab))

/** Keyed by the map after a move, so that a second move restores the cells that the first one covered. */
const resting = new WeakMap<GameMap, Lifted>()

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

function liftSelection(tab: MapTab): Lifted | undefined {
  const [scope, area] = [scopeOf(tab), selectionOf(tab)]
  if (scope === undefined || !area) return undefined
  const map = tab.content
  selections.set(map, area)
  const earlier = resting.get(map)
  if (earlier?.area === area && earlier.scope === scope) return earlier
  return { scope, area, floating: lift(map, scope, area) }
}

function lift(map: GameMap, scope: PaintTarget, area: Rect): Floating {
  return scope === ALL_LAYERS ? liftAllLayers(map, blockIn(map, area)) : liftCells(map, scope, area)
}

function blockIn(map: GameMap, area: Rect): MapBlock {
  return pickBlock(map, groundOf(map).boundsOf(area), carriedObjects(map, area), linkedTypes(map))
}

/** The objects that would move with the selection. One that it was only put down over is not among them. */
export function carriedObjects(map: GameMap, area: Rect): ObjectId[] {
  const earlier = resting.get(map)
  const isResting = earlier?.area === area && earlier.scope === ALL_LAYERS
  return isResting ? earlier.floating.objects : objectsWithin(map, groundOf(map).boundsOf(area))
}

/** Selects its new place, and gives the map with it there. */
function anchorSelection(tab: MapTab, lifted: Lifted): GameMap {
  const { area, floating } = lifted
  const map = floating.putAt(area)
  resting.set(map, lifted)
  selections.set(map, area)
  mapView(tab).setState({ selection: area })
  return map
}

/** Shared by all open maps. */
let clipboard: { clip: CellClip | MapBlock; from: OpenDocument } | undefined

const turnsSelection = (tab: MapTab): boolean => mapView(tab).getState().toolId === 'select' || spansLayers(tab)

/** The selected cells of the current layer, or of the collision, or all that is in them on any layer. */
export const cellSelection: SelectionHandler = {
  hasSelection: (tab) => selectionOf(tab) !== null,
  selectAll(tab) {
    refuseIfStaggered(tab, 'orientation.lacksTool')
    mapView(tab).setState({ selection: paintedLayout(tab).bounds, ...(!spansLayers(tab) && { toolId: 'select' }) })
  },
  deselect: (tab) => mapView(tab).setState({ selection: null }),

  copy(tab) {
    const [target, area] = [paintTarget(tab), selectionOf(tab)]
    if (target === undefined || !area) return
    const clip = spansLayers(tab) ? blockIn(tab.content, area) : copyCells(tab.content, target, area)
    const isEmpty = 'stamp' in clip ? chunkCount(clip.stamp.cells) === 0 && !clip.stamp.pins : isEmptyBlock(clip)
    if (!isEmpty) clipboard = { clip, from: tab.source }
    showStatus(isEmpty ? t('map.copiedNothing') : t('map.copied', { width: area.width, height: area.height }))
  },

  remove(tab) {
    const [scope, area] = [scopeOf(tab), selectionOf(tab)]
    if (scope !== undefined && area) tab.edit((map) => lift(map, scope, area).erased())
  },

  canDuplicate: canChange,

  // To the right, so that doing it again lays a row of them.
  duplicate(tab) {
    const lifted = liftSelection(tab)
    if (!lifted) return
    const area = { ...lifted.area, x: lifted.area.x + lifted.area.width }
    if (!intersection(area, paintedLayout(tab).bounds)) return showStatus(t('map.noRoomForCopy'))
    tab.edit((map) => anchorSelection(tab, { ...lifted, area, floating: lifted.floating.copyOver(map) }))
  },

  canPaste: () => clipboard !== undefined,

  // As in Tiled, what is pasted becomes the brush's stamp: it shows under the pointer until a click puts it down.
  paste(tab) {
    if (!clipboard) return
    const { clip, from } = clipboard
    if (!('stamp' in clip))
      return pasteFrom(from, tab, clip.objects, (objects) => pasteBlock(tab, { ...clip, objects }))
    const onto = currentRuleLayer(tab)?.id
    if (clip.stamp.holds === 'values' && onto === undefined) return showStatus(t('values.pasteNeedsLayer'))
    const { map, stamp } = adoptCells(tab.content, clip, onto)
    tab.edit(() => map)
    chooseStamp(tab, stamp)
    mapView(tab).setState({ toolId: 'brush', random: false, selection: null })
  },

  canTransform: (tab) => (turnsSelection(tab) ? canChange(tab) : hasStampToTurn(tab)),
  flip: turn,
  rotate: turn,

  nudge(tab, by) {
    const lifted = liftSelection(tab)
    if (!lifted) return
    const area = { ...lifted.area, ...plus(lifted.area, by) }
    tab.edit(() => anchorSelection(tab, { ...lifted, area }), 'nudge cells')
  },
}

/** It lands at the pointer, or else where it was, and stays selected. Moving it then brings back what it covered. */
function pasteBlock(tab: MapTab, block: MapBlock): void {
  refuseIfStaggered(tab, 'orientation.lacksTool')
  mapView(tab).setState({ toolId: selectAllLayers.id, paints: 'tiles' })
  const [{ pointer }, { bounds }] = [pointerState(tab).getState(), paintedLayout(tab)]
  const own = groundOf(tab.content).cellsIn(block.box)
  // Copies that lay exactly on their originals could not be seen.
  const hasOriginal = block.objects.objects.slice(0, 1).some(({ id }) => findObject(tab.content, id))
  const unaimed = intersection(own, bounds) ? plus(own, hasOriginal ? { x: 1, y: 1 } : { x: 0, y: 0 }) : bounds
  const { x, y } = pointer ? stampOrigin(own, cellUnder(tab, pointer)) : unaimed
  tab.edit((map) =>
    anchorSelection(tab, { scope: ALL_LAYERS, area: { ...own, x, y }, floating: pastedBlock(map, block) }),
  )
}

function hasStampToTurn(tab: MapTab): boolean {
  const [stamp, view] = [activeStamp(tab), mapView(tab).getState()]
  const isUnused = view.paints === 'tiles' && !currentRuleLayer(tab) && paintsTerrain(view)
  return stamp !== undefined && stamp !== BARE_STAMP && !isUnused && canTurn(tab.content, stamp)
}

function turn(tab: MapTab, way: Turn): void {
  if (turnsSelection(tab)) return turnSelection(tab, way)
  const stamp = activeStamp(tab)
  if (!stamp) return
  const [turned, view] = [
    turnStampOn(tab.content, stamp, way, valuesOf(tab.content, currentRuleLayer(tab)?.id ?? '')),
    mapView(tab),
  ]
  if (stamp.holds === 'tiles') view.setState({ stamp: turned })
  else if (stamp.holds === 'values') view.setState({ values: valueChoice(tab, turned) })
  else if (view.getState().collisionStamp) view.setState({ collisionStamp: turned })
  else view.setState({ collisionKind: collisionKindOf(cellAt(turned.cells, 0, 0)) })
}

/** It turns about its middle, rounded so that four turns bring it back to where it was. */
function turnSelection(tab: MapTab, way: Turn): void {
  const lifted = liftSelection(tab)
  if (!lifted) return
  const { area } = lifted
  const [width, height] = way === 'x' || way === 'y' ? [area.width, area.height] : [area.height, area.width]
  const x = area.x + Math.trunc((area.width - width) / 2)
  const y = area.y + Math.trunc((area.height - height) / 2)
  tab.edit(() =>
    anchorSelection(tab, { ...lifted, floating: lifted.floating.turned(way), area: { x, y, width, height } }),
  )
}
