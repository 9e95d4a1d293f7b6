import type { RoomData, RoomsData } from '../runtime/mapData'
import type { LoadedRoom, World } from './model'
import { extentOf, isLoaded, nameOfRoom, startOf } from './rooms'

export const ROOMS_TAG = { format: 'framefall.rooms', version: 1 } as const

/** A resolved world as a game gets it. `fileOf` gives a room's exported file by its name. */
export function compileRooms(world: World, name: string, fileOf: (name: string) => string): RoomsData {
  const start = startOf(world)
  const rooms = world.rooms.filter(isLoaded).map((room) => compileRoom(room, fileOf))
  return { ...ROOMS_TAG, name, start: start ? nameOfRoom(start) : '', ...(world.grid && { grid: world.grid }), rooms }
}

function compileRoom(room: LoadedRoom, fileOf: (name: string) => string): RoomData {
  const [name, { x: left, y: top, width, height }] = [nameOfRoom(room), extentOf(room.map)]
  const { x, y, depth } = room
  return { name, file: fileOf(name), x, y, width, height, ...((left || top) && { left, top }), ...(depth && { depth }) }
}
