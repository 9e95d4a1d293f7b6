import { Maximize, ZoomIn, ZoomOut } from 'lucide-react'
import type { StoreApi } from 'zustand'
import type { Size } from '#shared/base/geometry'
import type { Action } from '../actions/action'
import { useReadout, zoomAt, type Camera, type CameraState } from './camera'

const HALVINGS = Array.from({ length: 9 }, (_, step) => 2 ** (step - 9))
const ZOOMS = [...HALVINGS, 1, 2, 3, 4, 6, 8, 12, 16, 32, 64]

/** For a canvas that shows what `fit` gives until the user pans or zooms. Those with an icon belong in its toolbar. */
export function zoomActions<Tab>(
  cameraOf: (tab: Tab) => StoreApi<CameraState>,
  fit: (tab: Tab, viewport: Size) => Camera,
): Action<Tab>[] {
  const zoomTo = (choose: (zoom: number) => number | undefined) => (tab: Tab) => {
    const { camera, size } = cameraOf(tab).getState()
    if (!size) return
    const from = camera ?? fit(tab, size)
    const zoom = choose(from.zoom)
    if (!zoom) return
    cameraOf(tab).setState({ camera: zoomAt(from, { x: size.width / 2, y: size.height / 2 }, zoom) })
    useReadout.setState({ zoom })
  }
  return [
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
      keys: ['Mod+=', '=', '+', 'Mod++'],
      run: zoomTo((zoom) => ZOOMS.find((step) => step > zoom)),
    },
    {
      label: 'map.zoomToFit',
      icon: Maximize,
      menu: 'view',
      keys: ['Mod+/'],
      run: (tab) => cameraOf(tab).setState({ camera: null }),
    },
    { label: 'map.actualSize', menu: 'view', keys: ['Mod+0'], run: zoomTo(() => 1) },
  ]
}
