import { isStaggered } from '#shared/runtime/projection'
import { useTabValue } from '../../documents/editor'
import type { Viewer } from '../../reach/landmarks'
import { isReachShown, speedOf } from '../../reach/view'
import { enterRoom, worldOf } from '../../rooms/membership'
import { bringIntoView, closeInOn } from '../camera'
import { shownPlay } from '../play/view'
import { stopWatching, watchRoute } from '../play/watchRoute'
import { ownRoomOf, playableOf } from '../playable'
import { mapView, type MapTab } from '../view'

export const ROUTE_TOOL_ID = 'route'

export function useShowsReach(tab: MapTab): boolean {
  const isWanted = (): boolean => isReachShown(tab) || mapView(tab).getState().toolId === ROUTE_TOOL_ID
  return useTabValue(tab, () => isWanted() && !isStaggered(tab.content))
}

/** The name of the room on the canvas, which a route may have led to. */
export function shownRoomOf(tab: MapTab): string {
  const { away } = shownPlay(tab).getState()
  return (playableOf(tab).find(({ id }) => away !== undefined && id === away) ?? ownRoomOf(tab)).name
}

export function viewerOf(tab: MapTab): Viewer {
  return {
    watch: (route) => watchRoute(tab, playableOf(tab), route, { speed: () => speedOf(tab) }),
    lookAt({ id, name }, point) {
      stopWatching(tab)
      if (name === ownRoomOf(tab).name) return bringIntoView(tab, point)
      const room = worldOf(tab)?.rooms.find((each) => each.id === id)
      const entered = room && enterRoom(room)
      if (entered) closeInOn(entered, point)
    },
  }
}
