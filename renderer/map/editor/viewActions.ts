import { Grid3x3, Map as MapIcon, ScanEye, SwatchBook } from 'lucide-react'
import { onlyWhile, type Action } from '../../actions/action'
import { zoomActions } from '../../canvas/zoomActions'
import { showReach } from '../../reach/view'
import { fitMap } from '../camera'
import { refuseIfStaggered } from '../staggered'
import { mapCamera, mapDisplay, type MapDisplay, type MapTab } from '../view'

function toggle(name: keyof MapDisplay, parts: Partial<Action<MapTab>> = {}): Action<MapTab> {
  return {
    label: `map.show_${name}`,
    menu: 'view',
    checked: (tab) => mapDisplay(tab).getState()[name],
    run: (tab) => mapDisplay(tab).setState((display) => ({ [name]: !display[name] })),
    ...parts,
  }
}

export const OVERLAY_ACTIONS: Action<MapTab>[] = [
  toggle('grid', { icon: Grid3x3, keys: ['Mod+G'], separated: true }),
  toggle('collision', { icon: ScanEye, keys: ['Shift+C'] }),
  {
    ...showReach,
    run(tab) {
      refuseIfStaggered(tab, 'orientation.cannotBePlayed')
      showReach.run(tab)
    },
  },
  toggle('minimap', { icon: MapIcon }),
]

export const ZOOM_ACTIONS = onlyWhile(
  (tab) => !mapCamera(tab).getState().isGame,
  zoomActions(mapCamera, (tab: MapTab, size) => fitMap(tab.content, size)),
)

export const showValues = toggle('values', { icon: SwatchBook, keys: ['Shift+V'] })

export const VIEW_ACTIONS: Action<MapTab>[] = [
  ...OVERLAY_ACTIONS,
  showValues,
  toggle('highlight', { keys: ['H'] }),
  toggle('animation'),
  toggle('parallax'),
  ...ZOOM_ACTIONS,
]
