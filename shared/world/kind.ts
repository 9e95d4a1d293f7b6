import { uniqBy } from 'es-toolkit'
import { z } from 'zod'
import { byId } from '../base/collections'
import { mapKeeping, patched } from '../base/patching'
import { because } from '../base/text/causes'
import { COMMON_RULES, storedTargets } from '../document/commonFields'
import { visitTargets } from '../document/exportTarget'
import { id, path } from '../document/fields'
import type { KindDescriptor, Parts } from '../document/gate'
import { listBy, mergeDeep, mergeValue, type Merge, type Rules } from '../document/merge'
import type { VisitReferences } from '../document/references'
import { keepsUnknownKeys } from '../document/unknownKeys'
import { WORLD_REACH, type Room, type World } from './model'
import { nameOfRoom, withMaps } from './rooms'

export const worldPosition = z.int().min(-WORLD_REACH).max(WORLD_REACH)
export const worldGrid = z.object({ width: worldPosition.min(1), height: worldPosition.min(1) })

const room = z.object({
  id,
  file: path,
  x: worldPosition,
  y: worldPosition,
  depth: z.int().optional(),
  ...keepsUnknownKeys,
})

const stored = z.object({
  start: id.optional(),
  grid: worldGrid.optional(),
  exports: storedTargets,
  rooms: z
    .array(room)
    .refine((rooms) => byId(rooms).size === rooms.length, because('causes.idTwice'))
    .refine((rooms) => uniqBy(rooms, ({ file }) => file).length === rooms.length, because('causes.mapTwice')),
  ...keepsUnknownKeys,
})

/** `NAME.world.json`. */
const schema = z.codec(stored, z.custom<World>(), {
  decode: (world): World => ({ kind: 'world', ...world }),
  encode: (world) => world,
})

/** The maps that it holds are documents of their own, and answer for their own references. */
const visitReferences: VisitReferences<World> = (world, visit) =>
  patched(world, {
    exports: visitTargets(world.exports, visit),
    rooms: mapKeeping(world.rooms, (each) =>
      patched(each, { file: visit({ role: 'room', to: each.file, place: { room: each.id } }).to }),
    ),
  })

const RULES: Rules = {
  ...COMMON_RULES,
  grid: mergeValue,
  rooms: listBy<Room>((each) => each.id, mergeDeep, nameOfRoom),
}

const merge: Merge<World> = (versions, at) => {
  const merged = mergeDeep(versions, { ...at, rules: RULES })
  // Each side may have added the same map.
  return { ...merged, rooms: uniqBy(merged.rooms, ({ file }) => file) }
}

const ROOMS: Parts<World> = {
  filesOf: ({ rooms }) => rooms.map(({ file }) => file),
  resolve: withMaps,
  split(world, before) {
    const held = new Map(before?.rooms.map(({ file, map }) => [file, map]))
    return world.rooms.flatMap(({ file, map }) =>
      map ? { file, content: map, isEdited: before !== undefined && map !== held.get(file) } : [],
    )
  },
}

export const worldKind: KindDescriptor<World> = {
  format: 'framefall.world-document',
  migrations: [],
  schema,
  listedKeys: ['exports', 'rooms'],
  visitReferences,
  merge,
  parts: ROOMS,
  canBePart: true,
  withoutBulk: (world) => withMaps(world, () => undefined),
}
