import { MousePointerClick, Play } from 'lucide-react'
import { minus } from '#shared/base/geometry'
import type { Room } from '#shared/world/model'
import { roomAt } from '#shared/world/layout'
import { isLoaded, startOf } from '#shared/world/rooms'
import { actionOn } from '../actions/action'
import type { Tab } from '../documents/Tab'
import { activateTab } from '../documents/tabs'
import { playInRoom, type PlayRequest } from '../rooms/playRequest'
import { currentFloor, onlySelected, showRoom, worldPointer, type WorldTab } from './view'

/** Plays, or shows a route. Stopping comes back to the world, with the room where it ended selected. */
export function playFromWorld(tab: WorldTab, room: Room, request: PlayRequest = {}): void {
  playInRoom(tab as Tab, room, {
    ...request,
    onStop(id) {
      activateTab(tab as Tab)
      showRoom(tab, id)
    },
  })
}

const readable = (room: Room | undefined): Room | undefined => (room && isLoaded(room) ? room : undefined)

function pointedRoom(tab: WorldTab): Room | undefined {
  const { pointer } = worldPointer(tab).getState()
  return readable(pointer ? roomAt(currentFloor(tab), pointer) : onlySelected(tab))
}

export const playWorld = actionOn(
  (tab: WorldTab) => readable(startOf(tab.content)),
  { label: 'play.playWorld', icon: Play, menu: 'editor', separated: true, keys: ['Mod+Enter'] },
  playFromWorld,
)

export const playFromCursor = actionOn(
  pointedRoom,
  { label: 'play.playHere', icon: MousePointerClick, menu: 'editor', keys: ['Shift+Enter'] },
  (tab, room) => {
    const { pointer } = worldPointer(tab).getState()
    playFromWorld(tab, room, { pointed: pointer ? minus(pointer, room) : undefined })
  },
)
