import * as edits from '#shared/world/edits'
import type { World } from '#shared/world/model'
import { createMap } from '#shared/map/create'
import type { Dice } from './dice'

/** The edits that the editor could offer now, by name. Those of a room's map need a world that holds its maps. */
export function worldEdits(dice: Dice, w: World, file: string) {
  const [room, id] = [dice.pick(w.rooms), dice.id()]
  const added = { id, file: file.replace(/[^/]+$/, `${id}.map.json`) }
  return {
    addRoom: () =>
      edits.addRoom(
        w,
        { ...added, map: edits.blankLike(room?.map ?? createMap(), { width: 32, height: 16 }) },
        dice.point(),
        file,
      ),
    moveRooms: () => edits.moveRooms(w, dice.ids(w.rooms), dice.point()),
    setDepth: () => edits.setDepth(w, dice.ids(w.rooms), dice.int(-1, 1)),
    setGrid: () => ({ ...w, grid: dice.maybe({ width: dice.int(1, 64), height: 16 }) }),
    ...(room && {
      removeRooms: () => edits.removeRooms(w, [room.id]),
      setStart: () => ({ ...w, start: room.id }),
    }),
    ...(room?.map && { resizeRoom: () => edits.resizeRoom(w, room.id, dice.rect(40)) }),
  }
}
