import weakMemoize from '@emotion/weak-memoize'
import { memoize } from 'es-toolkit'
import { Maximize, ZoomIn, ZoomOut } from 'lucide-react'
import type { JSX } from 'react'
import { createStore, type StoreApi } from 'zustand'
import type { Size } from '#shared/base/geometry'
import type { Tileset } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { centredOn, zoomAt, type Camera, type CameraState } from '../../canvas/camera'
import { IconButton } from '../../ui/Button'
import { currentUse, type TilesetTab } from '../view'
import { layoutOf, type SheetLayout } from './layout'

const FIT_MARGIN = 4
const TILE_PIXELS = { least: 12, most: 96 }
const ZOOM_STEP = 1.5

const camerasOf = weakMemoize((_tab: TilesetTab) =>
  memoize((_key: string) => createStore<CameraState>(() => ({ camera: null }))),
)

/** Each tileset of a tab keeps its own zoom and pan, in each of the places that show it. */
export function sheetCamera(tab: TilesetTab, place: 'palette' | 'editor'): StoreApi<CameraState> {
  return camerasOf(tab)(`${place} ${currentUse(tab)?.id}`)
}

/** All of it, unless its tiles would be too small to pick: then from its top left. */
export function fitSheet({ bounds, grid }: SheetLayout, size: Size): Camera {
  const room = (side: keyof Size): number => (size[side] - 2 * FIT_MARGIN) / bounds[side]
  const tile = Math.max(grid.width, grid.height)
  const fit = Math.max(Math.min(room('width'), room('height'), TILE_PIXELS.most / tile), TILE_PIXELS.least / tile)
  const zoom = fit >= 2 ? Math.floor(fit) : fit
  const { x, y } = centredOn({ x: bounds.width / 2, y: bounds.height / 2 }, zoom, size)
  return { x: Math.max(x, FIT_MARGIN), y: Math.max(y, FIT_MARGIN), zoom }
}

export function ZoomButtons({ store, tileset }: { store: StoreApi<CameraState>; tileset: Tileset }): JSX.Element {
  function zoomBy(factor: number): void {
    const { camera, size } = store.getState()
    if (!size) return
    const from = camera ?? fitSheet(layoutOf(tileset), size)
    store.setState({ camera: zoomAt(from, { x: size.width / 2, y: size.height / 2 }, from.zoom * factor) })
  }

  return (
    <>
      <IconButton icon={ZoomOut} label={t('tileset.zoomOut')} onClick={() => zoomBy(1 / ZOOM_STEP)} />
      <IconButton icon={ZoomIn} label={t('tileset.zoomIn')} onClick={() => zoomBy(ZOOM_STEP)} />
      <IconButton icon={Maximize} label={t('tileset.zoomToFit')} onClick={() => store.setState({ camera: null })} />
    </>
  )
}
