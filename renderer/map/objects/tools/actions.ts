import { ArrowDownToLine, ArrowUpToLine, Boxes, BringToFront, Flag, Goal, Magnet, SendToBack } from 'lucide-react'
import { boundsOfPoints, centerOf, inflated, intersection, plus, type Point } from '#shared/base/geometry'
import { transformPoint } from '#shared/map/drawing/matrix'
import { objectTransform } from '#shared/map/drawing/objectSpace'
import { isPath, outlineOf } from '#shared/map/drawing/outlines'
import { copyObjects, duplicateObjects, pasteObjects, type ObjectClip } from '#shared/map/edits/clipboard'
import { shiftWithPoints } from '#shared/map/edits/entities'
import { placeCorner, removeCorner } from '#shared/map/edits/objectGeometry'
import { removeObjects, reorderObjects, setSpawn, type Restacking } from '#shared/map/edits/objects'
import { cellStep, wholeCellsNear } from '#shared/map/gridGeometry'
import { findObject } from '#shared/map/layers'
import type { GameMap, MapObject } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { OpenDocument } from '#shared/project/openDocument'
import { isStaggered, project } from '#shared/runtime/projection'
import type { Action } from '../../../actions/action'
import { linkedTypes } from '../../../documents/projectTypes'
import { showStatus } from '../../../notices/notices'
import { SHAPE_ICONS } from '../../../properties/objectNames'
import { ARROW_NAMES, ARROWS } from '../../../ui/keys'
import { pasteFrom } from '../../journey'
import type { SelectionHandler } from '../../tool'
import { pointerState, type MapTab } from '../../view'
import { boundsOf, boxOf } from '../extent'
import { chosenPoint, withPoint } from '../links'
import {
  activateTool,
  editableObjects,
  groundAt,
  idsOf,
  isPlacing,
  layerDisabledReason,
  objectView,
  selectableObjects,
  selectedSpawn,
  selectObjects,
  snapped,
  withChanged,
  withTargetLayer,
  worksOnObjects,
  type LocatedObject,
  type Placeable,
} from '../view'
import { pivotOf, withFlipped, withRotated } from './handles'

/** Shared by all open maps. */
let clipboard: { clip: ObjectClip; middle: Point; from: OpenDocument } | undefined

/** The selected objects, a chosen corner or point of one, or the spawn. */
export const objectSelection: SelectionHandler = {
  hasSelection: (tab) => editableObjects(tab).length > 0 || selectedSpawn(tab) !== undefined,
  deselect: (tab) => selectObjects(tab, []),

  selectAll(tab) {
    selectObjects(tab, idsOf(selectableObjects(tab)))
    activateTool(tab, 'selectObjects')
  },

  copy(tab) {
    const ids = idsOf(editableObjects(tab))
    if (ids.length === 0) return
    const clip = copyObjects(tab.content, ids, linkedTypes(tab.content))
    const bounds = boundsOfPoints(
      clip.objects.flatMap((object) => outlineOf(tab.content, object, boxOf(tab.content, object))),
    )
    clipboard = { clip, middle: centerOf(bounds), from: tab.source }
    // Cutting takes the whole of what was copied, even if one corner was chosen.
    selectObjects(tab, ids)
    showStatus(t('objects.copied', { count: ids.length }))
  },

  canDuplicate: (tab) => editableObjects(tab).length > 0,

  duplicate(tab) {
    const { map, ids } = duplicateObjects(
      tab.content,
      idsOf(editableObjects(tab)),
      copyShift(tab),
      linkedTypes(tab.content),
    )
    tab.edit(() => map)
    selectObjects(tab, ids)
  },

  remove(tab) {
    const objects = editableObjects(tab)
    const [corner, point] = [chosenCorner(tab), chosenPoint(tab)]
    if (selectedSpawn(tab)) return tab.edit((map) => setSpawn(map, undefined))
    if (point) {
      tab.edit((map) => withChanged(map, objects, (each) => withPoint(map, each, point.path, undefined)))
      return selectObjects(tab, idsOf(objects))
    }
    if (!corner) return tab.edit((map) => removeObjects(map, idsOf(objects)))
    const map = withChanged(tab.content, objects, ({ object }) => removeCorner(object, corner.index))
    if (map === tab.content) return showStatus(t('objects.needsItsCorners'))
    tab.edit(() => map)
    selectObjects(tab, idsOf(objects))
  },

  canPaste: (tab) => clipboard !== undefined && layerDisabledReason(tab) === undefined,

  paste(tab) {
    if (!clipboard) return
    const { map, layerId } = withTargetLayer(tab)
    const shift = pasteShift(tab, clipboard.clip, clipboard.middle)
    pasteFrom(clipboard.from, tab, clipboard.clip, (clip) => {
      const pasted = pasteObjects(map, layerId, clip, shift)
      tab.edit(() => pasted.map)
      selectObjects(tab, pasted.ids)
    })
    activateTool(tab, 'selectObjects')
  },

  canTransform: (tab) => editableObjects(tab).length > 0,
  flip: (tab, axis) => aboutPivot(tab, (map, objects, pivot) => withFlipped(map, objects, pivot, axis)),
  rotate: (tab, way) =>
    aboutPivot(tab, (map, objects, pivot) => withRotated(map, objects, pivot, way === 'clockwise' ? 90 : -90)),

  nudge(tab, by) {
    const [objects, spawn] = [editableObjects(tab), selectedSpawn(tab)]
    const [corner, point] = [chosenCorner(tab), chosenPoint(tab)]
    function shift({ object, on }: LocatedObject): MapObject {
      if (corner) return placeCorner(tab.content, object, corner.index, plus(corner.at, project(tab.content, by)))
      if (point) return withPoint(tab.content, { object, on }, point.path, plus(point.at, by))
      return shiftWithPoints(object, by, linkedTypes(tab.content))
    }
    tab.edit(
      (map) => (spawn ? setSpawn(map, plus(spawn, by)) : withChanged(map, objects, shift)),
      `nudge ${JSON.stringify(objectView(tab).getState().selection)}`,
    )
  },
}

/** `at` is in its layer's picture. */
function chosenCorner(tab: MapTab): { index: number; at: Point } | undefined {
  const { selection } = objectView(tab).getState()
  const object = editableObjects(tab)[0]?.object
  if (selection.kind !== 'objects' || selection.corner === undefined || !object || !isPath(object.shape))
    return undefined
  const point = object.shape.points[selection.corner]
  return point && { index: selection.corner, at: transformPoint(objectTransform(tab.content, object), point) }
}

/** To the pointer. Without one, they go where they came from, or beside their originals if those are still there. */
function pasteShift(tab: MapTab, { objects }: ObjectClip, middle: Point): Point {
  const { pointer } = pointerState(tab).getState()
  if (pointer) {
    const shift = groundAt(tab, pointer, middle)
    return isStaggered(tab.content) && objectView(tab).getState().snapsToCells
      ? wholeCellsNear(tab.content, shift)
      : snapped(tab, { ...pointer, mod: false }, shift)
  }

  return objects[0] && findObject(tab.content, objects[0].id) ? copyShift(tab) : { x: 0, y: 0 }
}

function aboutPivot(tab: MapTab, change: (map: GameMap, objects: LocatedObject[], pivot: Point) => GameMap): void {
  const objects = editableObjects(tab)
  tab.edit((map) => change(map, objects, pivotOf(map, objects)))
}

/** A copy lies one cell across and down from its original. */
function copyShift(tab: MapTab): Point {
  return cellStep(tab.content, { x: 1, y: 1 })
}

const canEdit = (tab: MapTab): boolean => worksOnObjects(tab) && !tab.isInGesture && editableObjects(tab).length > 0

export const toggleSnapping: Action<MapTab> = {
  label: 'objects.snapToCells',
  icon: Magnet,
  menu: 'view',
  checked: (tab) => objectView(tab).getState().snapsToCells,
  run: (tab) => objectView(tab).setState(({ snapsToCells }) => ({ snapsToCells: !snapsToCells })),
}

const toggleNames: Action<MapTab> = {
  label: 'objects.showNames',
  menu: 'view',
  separated: true,
  checked: (tab) => objectView(tab).getState().showsNames,
  run: (tab) => objectView(tab).setState(({ showsNames }) => ({ showsNames: !showsNames })),
}

const PLACE_ICONS = { ...SHAPE_ICONS, spawn: Flag, goal: Goal, type: Boxes }

function place(placing: Placeable, keys?: string[]): Action<MapTab> {
  return {
    label: placing === 'type' ? 'entities.placeType' : `objects.place_${placing}`,
    icon: PLACE_ICONS[placing],
    keys,
    enabled: (tab) => !tab.isInGesture,
    checked: (tab) => isPlacing(tab, placing),
    run(tab) {
      objectView(tab).setState({ placing, draft: [] })
      activateTool(tab, 'placeObject')
    },
  }
}

export const placeType: Action<MapTab> = { ...place('type', ['N']), menu: 'editor' }
export const placeSpawn: Action<MapTab> = { ...place('spawn'), menu: 'editor' }
export const placeGoal: Action<MapTab> = { ...place('goal'), menu: 'editor' }

export const SHAPE_ACTIONS = [
  place('rectangle'),
  place('ellipse'),
  place('point', ['I']),
  place('polygon', ['G']),
  place('polyline', ['Shift+G']),
  place('tile'),
  place('sprite'),
  place('text'),
]

function restack(to: Restacking, parts: Pick<Action, 'icon' | 'keys' | 'separated'>): Action<MapTab> {
  return {
    label: `objects.stack_${to}`,
    menu: 'edit',
    ...parts,
    enabled: canEdit,
    run(tab) {
      const [before, objects] = [tab.content, editableObjects(tab)]
      const overlaps = (a: MapObject, b: MapObject): boolean =>
        intersection(inflated(boundsOf(before, a), 0.01), inflated(boundsOf(before, b), 0.01)) !== null
      tab.edit((map) => reorderObjects(map, idsOf(objects), to, overlaps))
      const sorted = objects.find(({ on }) => on.layer.drawOrder === 'topdown')?.on.layer
      if (sorted && tab.content !== before) showStatus(t('objects.drawnByHand', { name: sorted.name }))
    },
  }
}

export const STACK_ACTIONS = [
  restack('forward', { icon: BringToFront, keys: ['PageUp'], separated: true }),
  restack('backward', { icon: SendToBack, keys: ['PageDown'] }),
  restack('front', { icon: ArrowUpToLine, keys: ['Home'] }),
  restack('back', { icon: ArrowDownToLine, keys: ['End'] }),
]

export const CELL_NUDGES = ARROW_NAMES.map((way): Action<MapTab> => ({
  label: `objects.nudgeCell${way}`,
  keys: [`Shift+Arrow${way}`],
  enabled: (tab) => worksOnObjects(tab) && !tab.isInGesture && objectSelection.hasSelection(tab),
  run: (tab) => objectSelection.nudge(tab, cellStep(tab.content, ARROWS[way])),
}))

export const OBJECT_VIEW_ACTIONS = [toggleNames, toggleSnapping]
