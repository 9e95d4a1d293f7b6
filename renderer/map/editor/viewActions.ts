import { Footprints, Grid3x3, Map as MapIcon, Maximize, ScanEye, SwatchBook, ZoomIn, ZoomOut } from 'lucide-react'
import { pixelBounds } from '#shared/map/gridGeometry'
import type { Action } from '../../actions/action'
import { centredOn, useReadout } from '../../canvas/camera'
import { fitMap } from '../camera'
import { cameraCenter, mapCamera, mapDisplay, type MapDisplay, type MapTab } from '../view'

const HALVINGS = Array.from({ length: 9 }, (_, step) => 2 ** (step - 9))
const ZOOMS = [...HALVINGS, 1, 2, 3, 4, 6, 8, 12, 16, 32, 64]

function toggle(name: keyof MapDisplay, parts: Partial<Action<MapTab>> = {}): Action<MapTab> {
  return {
    label: name === 'reach' ? 'reach.show' : `map.show_${name}`,
    menu: 'view',
    checked: (tab) => mapDisplay(tab).getState()[name],
    run: (tab) => mapDisplay(tab).setState((display) => ({ [name]: !display[name] })),
    ...parts,
  }
}

function zoomTo(choose: (zoom: number) => number | undefined): (tab: MapTab) => void {
  return (tab) => {
    const { camera, size } = mapCamera(tab).getState()
    const zoom = size && choose((camera ?? fitMap(pixelBounds(tab.content), size)).zoom)
    if (!zoom) return
    mapCamera(tab).setState({ camera: centredOn(cameraCenter(tab), zoom, size) })
    useReadout.setState({ zoom })
  }
}

export const OVERLAY_ACTIONS = [
  toggle('grid', { icon: Grid3x3, keys: ['Mod+G'], separated: true }),
  toggle('collision', { icon: ScanEye, keys: ['Shift+C'] }),
  toggle('reach', { icon: Footprints, keys: ['Shift+R'] }),
  toggle('minimap', { icon: MapIcon }),
]

export const ZOOM_ACTIONS: Action<MapTab>[] = [
  {
    label: 'map.zoomOut',
    icon: ZoomOut,
    menu: 'view',
    separated: true,
    keys: ['Mod+-', '-'],
    run: zoomTo((zoom) => ZOOMS.findLast((step) => step < zoom)),
  },
  {
    label: 'map.zoomIn',
    icon: ZoomIn,
    menu: 'view',
    keys: ['Mod+=', '=', '+', 'Shift++', 'Mod++', 'Mod+Shift++'],
    run: zoomTo((zoom) => ZOOMS.find((step) => step > zoom)),
  },
  {
    label: 'map.zoomToFit',
    icon: Maximize,
    menu: 'view',
    keys: ['Mod+/'],
    run: (tab) => mapCamera(tab).setState({ camera: null }),
  },
]

export const showValues = toggle('values', { icon: SwatchBook, keys: ['Shift+V'] })

export const VIEW_ACTIONS: Action<MapTab>[] = [
  ...OVERLAY_ACTIONS,
  showValues,
  toggle('highlight', { keys: ['H'] }),
  toggle('animation'),
  toggle('parallax'),
  ...ZOOM_ACTIONS,
  { label: 'map.actualSize', menu: 'view', keys: ['Mod+0'], run: zoomTo(() => 1) },
]
