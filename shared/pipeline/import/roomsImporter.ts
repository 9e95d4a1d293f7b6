import { dirname, extname, join } from 'pathe'
import { derivedId } from '../../base/ids'
import { fileNameFor, foldName, stemOf } from '../../base/names'
import { InputError, unlessFailed } from '../../base/problems'
import { decodeText } from '../../base/text/decodeText'
import { exportTypeOf, type Imported, type Importer } from '../../convert/format'
import { fromStoredPath, readTagged } from '../../document/gate'
import { exportedRoomsSchema } from '../../formats/framefall/exportedRoomsSchema'
import { exportedMapImporter } from '../../formats/framefall/format'
import { exportedTiledImporter } from '../../formats/tiled/format'
import type { Host } from '../../host/host'
import { Spelling } from '../../host/spelling'
import { plannedFile } from '../../project/documents'
import { ROOMS_TAG } from '../../world/compile'
import type { Room, World } from '../../world/model'

/** Turns an exported world back into a world and its maps. It is no format's own, since the rooms may be in any. */
export const roomsImporter: Importer = {
  accepts: ({ bytes }) => exportTypeOf(bytes) === 'rooms',

  async import({ path, bytes }, host, options) {
    const data = readTagged(decodeText(bytes, path), path, ROOMS_TAG, exportedRoomsSchema)
    const [folder, name] = [dirname(path), stemOf(path)]
    const spelling = new Spelling(folder, host)
    const maps: Imported = { documents: [], problems: [] }
    const rooms = new Map<string, Room>()
    for (const { name: roomName, file, x, y, depth } of data.rooms) {
      const key = foldName(fileNameFor(roomName))
      if (rooms.has(key)) throw new InputError(path, 'world.sameName', { name: roomName })
      const exported = spelling.of(fromStoredPath(file, path))
      const source = { path: exported, bytes: await host.read(exported) }
      const importer = [exportedMapImporter, exportedTiledImporter].find((each) => each.accepts(source))
      const { documents = [], problems = [] } = (await importer?.import(source, host, options)) ?? {}
      const map = documents[0]?.content
      if (map?.kind !== 'map') throw new InputError(path, 'check.wrongKind', { to: exported })
      maps.documents.push({
        name: roomName,
        file: null,
        content: { ...map, world: plannedFile(folder, name, 'world') },
      })
      maps.problems.push(...problems)
      rooms.set(key, { id: derivedId('room', roomName), file: plannedFile(folder, roomName, 'map'), x, y, depth })
      host.progress(rooms.size, data.rooms.length)
    }
    const start = rooms.get(foldName(fileNameFor(data.start)))?.id
    const world: World = { kind: 'world', start, grid: data.grid, rooms: [...rooms.values()] }
    return { ...maps, documents: [{ name, file: null, content: world }, ...maps.documents] }
  },
}

/** An exported room does not name its world, so this looks beside it for one that lists it. `room` is its name there. */
export async function exportedWorldOf(file: string, host: Host): Promise<{ path: string; room: string } | undefined> {
  const folder = dirname(file)
  const spelling = new Spelling(folder, host)
  async function nameIn(path: string): Promise<string | undefined> {
    const bytes = await host.read(path)
    if (exportTypeOf(bytes) !== 'rooms') return undefined
    const { rooms } = readTagged(decodeText(bytes, path), path, ROOMS_TAG, exportedRoomsSchema)
    return rooms.find((room) => spelling.of(fromStoredPath(room.file, path)) === file)?.name
  }
  for (const name of host.namesIn(folder).toSorted()) {
    const path = join(folder, name)
    const room = extname(name) === '.json' ? await unlessFailed(nameIn(path)) : undefined
    if (room !== undefined) return { path, room }
  }
  return undefined
}
