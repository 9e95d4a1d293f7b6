import { Shapes } from 'lucide-react'
import { plus, type Point } from '#shared/base/geometry'
import { addObjects, setSpawn } from '#shared/map/edits/objects'
import { flipStamp } from '#shared/map/edits/stamps'
import { allObjects } from '#shared/map/layers'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { isGoal } from '#shared/playtest/reach/goals'
import { asGesture, dragDetector, type Drag, type WorldPointer } from '../../../canvas/drag'
import type { SelectionHandler, Tool } from '../../tool'
import { currentStamp, mapView, type MapTab } from '../../view'
import { activateTool, objectView, selectObjects, selectSpawn, withTargetLayer } from '../view'
import { objectSelection } from './objectSelection'
import { PlaceOverlay } from './overlays'
import { aimOf, finishDraft, finishedDraft, objectAt, placingDisabledReason, placingOrigin } from './placing'
import { PlaceOptions } from './ToolOptions'

const CLOSING_HIT_PIXELS = 6

const isDrafting = (tab: MapTab): boolean => objectView(tab).getState().draft.length > 0
const isDelegated = (tab: MapTab): boolean => ['spawn', 'goal'].includes(objectView(tab).getState().placing)

/** While a polygon is clicked out, Escape drops it and Delete takes back a corner. Flips apply to the next object. */
const placingSelection: SelectionHandler = {
  ...objectSelection,
  hasSelection: (tab) => isDrafting(tab) || objectSelection.hasSelection(tab),
  deselect: (tab) => (isDrafting(tab) ? objectView(tab).setState({ draft: [] }) : objectSelection.deselect(tab)),
  remove: (tab) =>
    isDrafting(tab)
      ? objectView(tab).setState(({ draft }) => ({ draft: draft.slice(0, -1) }))
      : objectSelection.remove(tab),
  canTransform: (tab) =>
    ['tile', 'sprite'].includes(objectView(tab).getState().placing) || objectSelection.canTransform(tab),
  flip(tab, axis) {
    const { placing, flipsSprite } = objectView(tab).getState()
    const stamp = currentStamp(tab)
    if (placing === 'tile' && stamp) mapView(tab).setState({ stamp: flipStamp(stamp, axis) })
    else if (placing === 'sprite' && axis === 'x') objectView(tab).setState({ flipsSprite: !flipsSprite })
    else objectSelection.flip(tab, axis)
  },
}

export const placeTool: Tool = {
  id: 'placeObject',
  label: 'objects.placeTool',
  icon: Shapes,
  keys: ['O'],
  isDelegated,
  onActivate: (tab) => isDelegated(tab) && objectView(tab).setState({ placing: 'rectangle' }),
  cursor: () => 'crosshair',
  disabledReason: placingDisabledReason,
  hint: nextStep,
  Overlay: PlaceOverlay,
  Options: PlaceOptions,
  selection: placingSelection,

  press(tab, pointer) {
    const { placing } = objectView(tab).getState()
    if (pointer.button === 'right') finishDraft(tab)
    else if (placingDisabledReason(tab) !== undefined) return undefined
    else if (placing === 'polygon' || placing === 'polyline') addCorner(tab, pointer)
    else return placing === 'spawn' ? placeSpawn(tab, pointer) : placeObject(tab, pointer)
    return undefined
  },
}

function nextStep(tab: MapTab): string | undefined {
  const { placing } = objectView(tab).getState()
  if (placing === 'spawn') return t('objects.placeSpawnHint')
  if (placing === 'goal' && !allObjects(tab.content).some(isGoal)) return t('objects.placeGoalHint')
  return isDrafting(tab) ? t('objects.draftHint') : undefined
}

function placeObject(tab: MapTab, start: WorldPointer): Drag<WorldPointer> {
  const { map, layerId } = withTargetLayer(tab)
  const hasMoved = dragDetector(start)
  return placingDrag(tab, start, (pointer) => {
    const object = objectAt(tab, pointer, hasMoved(pointer) ? start : undefined)
    selectObjects(tab, object ? [object.id] : [])
    return addObjects(map, layerId, object ? [object] : [])
  })
}

/** A map has one spawn, so this goes back to the select tool afterwards. */
function placeSpawn(tab: MapTab, start: WorldPointer): Drag<WorldPointer> {
  const map = tab.content
  const drag = placingDrag(tab, start, (pointer) => setSpawn(map, aimOf(tab, pointer)))
  selectSpawn(tab)
  return {
    ...drag,
    end(pointer) {
      drag.end?.(pointer)
      activateTool(tab, 'selectObjects')
    },
  }
}

function placingDrag(tab: MapTab, start: WorldPointer, mapAt: (pointer: WorldPointer) => GameMap): Drag<WorldPointer> {
  const { selection } = objectView(tab).getState()
  const gesture = tab.begin()
  const move = (pointer: WorldPointer): void => gesture.preview(() => mapAt(pointer))
  move(start)
  return asGesture(gesture, { move, cancel: () => objectView(tab).setState({ selection }) })
}

/** A click on the last corner ends the shape, and so does one on a polygon's first. */
function addCorner(tab: MapTab, pointer: WorldPointer): void {
  const { draft, placing } = objectView(tab).getState()
  const aim = aimOf(tab, pointer)
  const isOn = (corner: Point | undefined): boolean => {
    if (!corner) return false
    const { x, y } = plus(corner, placingOrigin(tab))
    const isNear = Math.hypot(x - pointer.x, y - pointer.y) * pointer.zoom <= CLOSING_HIT_PIXELS
    return isNear || (corner.x === aim.x && corner.y === aim.y)
  }
  if (isOn(draft.at(-1)) || (placing === 'polygon' && isOn(draft[0]))) {
    if (finishedDraft(tab)) finishDraft(tab)
    return
  }
  selectObjects(tab, [])
  objectView(tab).setState({ draft: [...draft, aim] })
}
