import type { Action } from '../../actions/action'
import { mapView, type MapTab, type MapView } from '../view'
import { PAINTED_KINDS, toggleRandom } from './PaintOptions'
import { currentTool } from './tools'

/** In the order of their number keys. */
const KEYED_KINDS = [...PAINTED_KINDS, 'slopeUp', 'ladder', 'hazard'] as const

function paintCollision(tab: MapTab, choice: Partial<MapView> = {}): void {
  const { id, worksOnCollision } = currentTool(tab)
  mapView(tab).setState({ ...choice, paints: 'collision', toolId: worksOnCollision ? id : 'brush' })
}

const paintsCollision = (tab: MapTab): boolean => mapView(tab).getState().paints === 'collision'

/** What the painting tools paint with. */
export const PAINT_ACTIONS: Action<MapTab>[] = [
  toggleRandom,
  {
    label: 'map.paintCollision',
    menu: 'editor',
    keys: ['C'],
    checked: paintsCollision,
    run: (tab) => (paintsCollision(tab) ? mapView(tab).setState({ paints: 'tiles' }) : paintCollision(tab)),
  },
  ...KEYED_KINDS.map((collisionKind, index): Action<MapTab> => ({
    label: `map.paint_${collisionKind}`,
    keys: [String(index + 1)],
    run: (tab) => paintCollision(tab, { collisionKind, collisionStamp: undefined }),
  })),
]
