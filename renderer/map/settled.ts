import { useSyncExternalStore } from 'react'
import type { GameMap } from '#shared/map/model'
import { mapHand, type MapTab } from './view'

const lastSettled = new WeakMap<MapTab, GameMap>()

/** The map for panels. It stands still while cells are being painted, which leaves a stroke's frames to the canvas. */
export function useSettledMap(tab: MapTab): GameMap {
  return useSyncExternalStore(tab.subscribe, () => {
    const isPainting = tab.isInGesture && mapHand(tab).getState().touched !== null
    const map = (isPainting && lastSettled.get(tab)) || tab.content
    lastSettled.set(tab, map)
    return map
  })
}
