import { intersection, type Rect } from '#shared/base/geometry'
import { collisionKindOf } from '#shared/map/cell'
import { cellAt } from '#shared/map/cellGrid'
import { chunkCount } from '#shared/map/chunks'
import { adoptCells, copyCells, type CellClip } from '#shared/map/edits/clipboard'
import { eraseArea } from '#shared/map/edits/paint'
import { flipStamp, rotateStamp, type Stamp } from '#shared/map/edits/stamps'
import { t } from '#shared/messages/translate'
import { showStatus } from '../../notices/notices'
import { chooseStamp, mapView, type MapTab } from '../view'
import { liftSelection, putDown } from './lifted'
import { currentSurface, openSurface, stampInHand } from './paint'
import type { Subject } from './tool'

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
