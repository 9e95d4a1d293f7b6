import { SquareDashed } from 'lucide-react'
import { contains, intersection, type Rect } from '#shared/base/geometry'
import { collisionKindOf } from '#shared/map/cell'
import { cellAt } from '#shared/map/cellGrid'
import { chunkCount } from '#shared/map/chunks'
import { adoptCells, copyCells, type CellClip } from '#shared/map/edits/clipboard'
import { eraseArea, paintStamp, pickStamp, type Surface } from '#shared/map/edits/paint'
import { cellsBetween } from '#shared/map/edits/regions'
import { flipStamp, rotateStamp, type Stamp } from '#shared/map/edits/stamps'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { dragDetector, type Drag, type WorldPointer } from '../../canvas/drag'
import { showStatus } from '../../notices/notices'
import type { Subject, Tool } from '../tool'
import { chooseStamp, mapView, type MapTab } from '../view'
import { cellUnder, currentSurface, layerObstacle, openSurface, stampInHand } from './paint'
import { SurfaceChoice } from './PaintOptions'
import { pickDrag } from './strokes'

export const select: Tool = {
  id: 'select',
  label: 'map.select',
  icon: SquareDashed,
  keys: ['R'],
  worksOnCollision: true,
  obstacle: layerObstacle,
  Options: SurfaceChoice,
  cursor: (tab, pointer) => (pointer && isOnSelection(tab, pointer) ? 'move' : 'crosshair'),
  press(tab, pointer) {
    if (pointer.button === 'right') return pickDrag(tab, pointer)
    const lifted = isOnSelection(tab, pointer) && liftSelection(tab)
    return lifted ? moveDrag(tab, pointer, lifted) : marqueeDrag(tab, pointer)
  },
}

function isOnSelection(tab: MapTab, pointer: WorldPointer): boolean {
  const { selection } = mapView(tab).getState()
  return selection !== null && contains(selection, cellUnder(tab, pointer))
}

/** A click selects nothing. */
function marqueeDrag(tab: MapTab, start: WorldPointer): Drag<WorldPointer> {
  const { selection: before } = mapView(tab).getState()
  const from = cellUnder(tab, start)
  const hasMoved = dragDetector(start)
  mapView(tab).setState({ selection: null })
  return {
    move(pointer) {
      if (!hasMoved(pointer)) return
      mapView(tab).setState({
        selection: intersection(cellsBetween(from, cellUnder(tab, pointer)), tab.content.bounds),
      })
    },
    cancel: () => mapView(tab).setState({ selection: before }),
  }
}

/** With Ctrl or Alt, it moves a copy. */
function moveDrag(tab: MapTab, start: WorldPointer, lifted: Lifted): Drag<WorldPointer> {
  const gesture = tab.begin()
  const beneath = start.mod || start.alt ? tab.content : lifted.beneath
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
      const area = { ...lifted.area, x: lifted.area.x + to.x - from.x, y: lifted.area.y + to.y - from.y }
      const isBack = to.x === from.x && to.y === from.y
      gesture.preview(isBack ? restore : () => putDown(tab, { ...lifted, area, beneath }))
    },
    end: () => gesture.commit(),
    cancel() {
      gesture.preview(restore)
      gesture.cancel()
    },
  }
}

/** Selected cells, held above the map. */
export interface Lifted {
  surface: Surface
  area: Rect
  stamp: Stamp
  /** The map without them. */
  beneath: GameMap
}

/** By the map that putting them down made, so that a second move uncovers what the first one covered. */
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

export function liftSelection(tab: MapTab): Lifted | undefined {
  const [surface, { selection: area }] = [openSurface(tab), mapView(tab).getState()]
  if (surface === undefined || !area) return undefined
  const map = tab.content
  selections.set(map, area)
  const earlier = resting.get(map)
  if (earlier?.area === area && earlier.surface === surface) return earlier
  return { surface, area, stamp: pickStamp(map, surface, area), beneath: eraseArea(map, surface, area) }
}

/** Selects their new place, and gives the map with them there. */
export function putDown(tab: MapTab, lifted: Lifted): GameMap {
  const { surface, area, stamp, beneath } = lifted
  const map = paintStamp(beneath, surface, stamp, [area])
  resting.set(map, lifted)
  selections.set(map, area)
  mapView(tab).setState({ selection: area })
  return map
}

/** Shared by all open maps. */
let clipboard: CellClip | undefined

const selectionOf = (tab: MapTab): Rect | null => mapView(tab).getState().selection
const turnsSelection = (tab: MapTab): boolean => mapView(tab).getState().toolId === 'select'

/** The selected cells of the current layer, or of the collision. */
export const cellSubject: Subject = {
  hasSelection: (tab) => selectionOf(tab) !== null,
  selectAll: (tab) => mapView(tab).setState({ selection: tab.content.bounds, toolId: 'select' }),
  deselect: (tab) => mapView(tab).setState({ selection: null }),

  copy(tab) {
    const [surface, area] = [currentSurface(tab), selectionOf(tab)]
    if (surface === undefined || !area) return
    const clip = copyCells(tab.content, surface, area)
    const isEmpty = chunkCount(clip.stamp.cells) === 0
    if (!isEmpty) clipboard = clip
    showStatus(isEmpty ? t('map.copiedNothing') : t('map.copied', { width: area.width, height: area.height }))
  },

  remove(tab) {
    const [surface, area] = [openSurface(tab), selectionOf(tab)]
    if (surface !== undefined && area) tab.edit((map) => eraseArea(map, surface, area))
  },

  canDuplicate: (tab) => selectionOf(tab) !== null && openSurface(tab) !== undefined,

  // To the right, so that doing it again lays a row of them.
  duplicate(tab) {
    const lifted = liftSelection(tab)
    if (!lifted) return
    const area = { ...lifted.area, x: lifted.area.x + lifted.area.width }
    if (!intersection(area, tab.content.bounds)) return showStatus(t('map.noRoomForCopy'))
    tab.edit((beneath) => putDown(tab, { ...lifted, area, beneath }))
  },

  canPaste: () => clipboard !== undefined,

  // As in Tiled, what is pasted becomes the brush's stamp: it shows under the pointer until a click puts it down.
  paste(tab) {
    if (!clipboard) return
    const { map, stamp } = adoptCells(tab.content, clipboard)
    tab.edit(() => map)
    chooseStamp(tab, stamp)
    mapView(tab).setState({ toolId: 'brush', random: false, selection: null })
  },

  canTurn: (tab) =>
    turnsSelection(tab) ? selectionOf(tab) !== null && openSurface(tab) !== undefined : stampInHand(tab) !== undefined,
  flip: (tab, axis) => turn(tab, (stamp) => flipStamp(stamp, axis)),
  rotate: (tab, way) => turn(tab, (stamp) => rotateStamp(stamp, way)),

  nudge(tab, { x, y }) {
    const lifted = liftSelection(tab)
    if (!lifted) return
    const area = { ...lifted.area, x: lifted.area.x + x, y: lifted.area.y + y }
    tab.edit(() => putDown(tab, { ...lifted, area }), 'nudge cells')
  },
}

function turn(tab: MapTab, change: (stamp: Stamp) => Stamp): void {
  if (turnsSelection(tab)) return turnSelection(tab, change)
  const stamp = stampInHand(tab)
  if (!stamp) return
  const [turned, view] = [change(stamp), mapView(tab)]
  if (stamp.holds === 'tiles') view.setState({ stamp: turned })
  else if (view.getState().collisionStamp) view.setState({ collisionStamp: turned })
  else view.setState({ collisionKind: collisionKindOf(cellAt(turned.cells, 0, 0)) })
}

/** It turns about its middle, rounded so that four turns bring it back to where it was. */
function turnSelection(tab: MapTab, change: (stamp: Stamp) => Stamp): void {
  const lifted = liftSelection(tab)
  if (!lifted) return
  const stamp = change(lifted.stamp)
  const { width, height } = stamp
  const x = lifted.area.x + Math.trunc((lifted.area.width - width) / 2)
  const y = lifted.area.y + Math.trunc((lifted.area.height - height) / 2)
  tab.edit(() => putDown(tab, { ...lifted, stamp, area: { x, y, width, height } }))
}
