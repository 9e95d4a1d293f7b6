// A world lists its rooms, and each room names its world. These hold the two to each other.

import { groupBy } from '../base/collections'
import { foldName } from '../base/names'
import { failure, unlessFailed, warning, type Problem } from '../base/problems'
import type { GameMap } from '../map/model'
import type { World } from '../world/model'
import { isLoaded, nameOfRoom } from '../world/rooms'

/** Whether a link leads back to the document that is being checked. */
export type LeadsBack = (file: string) => Promise<boolean>

/** Of a resolved world. A room that cannot be read is reported with the other references. */
export async function worldFaults(world: World, file: string, leadsBack: LeadsBack): Promise<Problem[]> {
  const faults = world.rooms.length === 0 ? [failure(file, 'world.noRooms')] : []
  for (const [room, ...namesakes] of groupBy(world.rooms, (each) => foldName(nameOfRoom(each))).values())
    if (namesakes.length > 0) faults.push(failure(file, 'world.sameName', { name: nameOfRoom(room) }))
  for (const room of world.rooms.filter(isLoaded)) {
    const isOwn = room.map.world !== undefined && (await unlessFailed(leadsBack(room.map.world)))
    if (!isOwn) faults.push(failure(file, 'world.strangeRoom', { name: nameOfRoom(room) }))
  }
  return faults
}

/** `isListed` is whether the world that it names has it as a room. */
export function roomFaults({ world }: GameMap, file: string, isListed: boolean): Problem[] {
  return world === undefined || isListed ? [] : [warning(file, 'world.notListed', { world })]
}
