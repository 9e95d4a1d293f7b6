import { fileNameFor } from '../../base/names'
import type { OutputFile } from '../../host/host'
import type { RoomsData } from '../../runtime/mapData'
import { COLLISION_NODE } from './collisionLayer'
import { Scene } from './Scene'
import { ROOM_PARALLAX_SCRIPT } from './scripts'
import { string, vector2 } from './values'

/** Writes `NAME.tscn`, with each room's scene in its place. Floors lie over each other, so only the start's is on. */
export function worldScene({ name, start, rooms }: RoomsData): OutputFile {
  const scene = new Scene(name, { 'metadata/start': string(start) })
  const floor = rooms.find((room) => room.name === start)?.depth
  const parallax = scene.pathFor('.', 'FramefallParallax')
  for (const room of rooms) {
    const instance = scene.file('PackedScene', `${fileNameFor(room.name)}.tscn`)
    const path = scene.add(scene.pathFor('.', room.name), `instance=${instance}`, {
      visible: room.depth !== floor && 'false',
      position: vector2(room),
      'metadata/depth': String(room.depth ?? 0),
    })
    if (room.depth !== floor) scene.add(`${path}/${COLLISION_NODE}`, '', { collision_enabled: 'false' })
  }
  scene.add(parallax, 'type="Node"', { script: scene.script(ROOM_PARALLAX_SCRIPT) })
  return { name: `${fileNameFor(name)}.tscn`, content: scene.text() }
}
