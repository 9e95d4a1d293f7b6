import { Footprints, Grid3x3, Map as MapIcon, ScanEye, SwatchBook } from 'lucide-react'
import { onlyWhile, type Action } from '../../actions/action'
import { zoomActions } from '../../canvas/zoomActions'
import { fitMap } from '../camera'
import { refuseIfStaggered } from '../staggered'
import { mapCamera, mapDisplay, type MapDisplay, type MapTab } from '../view'

function toggle(name: keyof MapDisplay, parts: Partial<Action<MapTab>> = {}): Action<MapTab> {
  return {
    label: name === 'reach' ? 'reach.show' : `map.show_${name}`,
    menu: 'view',
    checked: (tab) => mapDisplay(tab).getState()[name],
    run(tab) {
      if (name === 'reach') refuseIfStaggered(tab, 'orientation.cannotBePlayed')
      mapDisplay(tab).setState((display) => ({ [name]: !display[name] }))
    },
    ...parts,
  }
}

export const OVERLAY_ACTIONS = [
  toggle('grid', { icon: Grid3x3, keys: ['Mod+G'], separated: true }),
  toggle('collision', { icon: ScanEye, keys: ['Shift+C'] }),
  toggle('reach', { icon: Footprints, keys: ['Shift+R'] }),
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
