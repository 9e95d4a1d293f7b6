import type { World } from '#shared/world/model'
import { nameOfRoom } from '#shared/world/rooms'
import type { Editor } from '../documents/editor'
import { showReach } from '../reach/view'
import { WORLD_ACTIONS } from './actions'
import { Inspector } from './Inspector'
import { playFromCursor, playWorld } from './play'
import { RoomList } from './RoomList'
import { onlySelected, showRoom } from './view'
import { WorldCanvas, ZOOM_ACTIONS } from './WorldCanvas'

export const worldEditor: Editor<World> = {
  Main: WorldCanvas,
  Sidebar: RoomList,
  Inspector,
  actions: [...WORLD_ACTIONS, playWorld, playFromCursor, showReach, ...ZOOM_ACTIONS],
  places: {
    describe: ({ rooms }, place) => rooms.filter(({ id }) => id === place.room).map(nameOfRoom),
    show: (tab, { room }) => room !== undefined && showRoom(tab, room),
    selected(tab) {
      const room = onlySelected(tab)
      return room && { kind: 'file', path: room.file }
    },
  },
}
