import { useCallback, useSyncExternalStore } from 'react'
import { roomCalled } from '#shared/playtest/actors'
import { playableMap, type Playable, type PlayableRoom } from '#shared/playtest/playable'
import { workspaceSettings } from '../documents/workspaceSettings'
import { roomOf, worldOf } from '../rooms/membership'
import { asExported, subscribeToPlayable, playableAsExported, unlessUnchanged } from '../rooms/playable'
import type { MapTab } from './view'

/**
 * The map as it would be exported now or, for a room, its whole world. The tab's own room has its document's name, and
 * need not be the first. It is the very same until something in it changes, and so is each room's map.
 */
export function playableOf(tab: MapTab): Playable {
  const [settings, world] = [workspaceSettings(tab).getState(), roomOf(tab) && worldOf(tab)]
  const ofWorld = world && playableAsExported(world, settings)
  return unlessUnchanged(tab, ofWorld ?? playableMap(asExported(tab.id, tab.content, settings), tab.document.name))
}

export function ownRoomOf(tab: MapTab): PlayableRoom {
  return roomCalled(playableOf(tab), tab.document.name)
}

export function usePlayable(tab: MapTab): Playable {
  const subscribe = useCallback((listener: () => void) => subscribeToPlayable(tab, listener), [tab])
  return useSyncExternalStore(subscribe, () => playableOf(tab))
}
