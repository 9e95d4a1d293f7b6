import { ArrowDownToLine, ArrowUpToLine, BringToFront, Flag, Goal, Magnet, SendToBack } from 'lucide-react'
import { inflated, intersection } from '#shared/base/geometry'
import { reorderObjects, type Restacking } from '#shared/map/edits/objects'
import { geometryOf } from '#shared/map/gridGeometry'
import type { MapObject } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { Action } from '../../../actions/action'
import { showStatus } from '../../../notices/notices'
import { SHAPE_ICONS } from '../../../properties/objectNames'
import { ARROW_NAMES, ARROWS } from '../../../ui/keys'
import type { MapTab } from '../../view'
import { boundsOf } from '../extent'
import { activateTool, editableObjects, idsOf, isPlacing, objectView, worksOnObjects, type Placeable } from '../view'
import { objectSelection } from './objectSelection'
import { finishDraft, finishedDraft } from './placing'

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

const PLACE_ICONS = { ...SHAPE_ICONS, spawn: Flag, goal: Goal }

function place(placing: Placeable, keys?: string[]): Action<MapTab> {
  return {
    label: `objects.place_${placing}`,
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

const finishShape: Action<MapTab> = {
  label: 'objects.finishShape',
  keys: ['Enter'],
  enabled: (tab) => finishedDraft(tab) !== undefined,
  run: finishDraft,
}

const CELL_NUDGES = ARROW_NAMES.map((way): Action<MapTab> => ({
  label: `objects.nudgeCell${way}`,
  keys: [`Shift+Arrow${way}`],
  enabled: (tab) => worksOnObjects(tab) && !tab.isInGesture && objectSelection.hasSelection(tab),
  run: (tab) => objectSelection.nudge(tab, geometryOf(tab.content).toPixels(ARROWS[way])),
}))

export const OBJECT_ACTIONS = [...STACK_ACTIONS, ...SHAPE_ACTIONS, finishShape, ...CELL_NUDGES]

export const OBJECT_VIEW_ACTIONS = [toggleNames, toggleSnapping]
