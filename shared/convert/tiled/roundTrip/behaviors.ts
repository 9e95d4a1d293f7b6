// Behaviours as properties that Tiled keeps and can edit: `framefall:behavior` has the kind, and `framefall:behavior.KEY` each setting.

import { dirname } from 'pathe'
import { derivedId } from '../../../base/ids'
import { patched } from '../../../base/patching'
import { withProperty } from '../../../map/edits/properties'
import { followMovedObjects } from '../../../map/edits/targets'
import { allObjects, mapObjects } from '../../../map/layers'
import type { GameMap, MapObject, ObjectId, Property } from '../../../map/model'
import { plannedFile } from '../../../project/documents'
import { compileBehavior } from '../../../types/behavior'
import { behaviorKeys, type BehaviorSettings } from '../../../types/behaviorModel'
import { labelOf, type Notes } from '../../notes'
import { isOwnProperty, OWN, valueOf } from './ownProperties'

type Key = keyof BehaviorSettings

/** Tiled has no plain property for these, so they are JSON text. */
const AS_JSON: Key[] = ['body', 'path', 'after']

const nameOf = (key: string): string => (key === 'kind' ? OWN.behavior : `${OWN.behavior}.${key}`)

/** A room's objects also say their ids, by which the doors of other rooms know them. */
export function embedBehaviors(map: GameMap): GameMap {
  const isRoom = map.world !== undefined || allObjects(map).some(({ behavior }) => behavior?.room)
  return mapObjects(map, (object) => {
    if (!isRoom && !object.behavior) return object
    const behavior: BehaviorSettings = compileBehavior(object.behavior) ?? {}
    const properties = Object.entries(behavior).map(([key, value]): Property => {
      const name = nameOf(key)
      if (typeof value === 'boolean') return { name, type: 'bool', value }
      if (typeof value === 'number') return { name, type: 'float', value }
      if (typeof value !== 'string') return { name, type: 'string', value: JSON.stringify(value) }
      return { name, type: key === 'to' && !behavior.room ? 'object' : 'string', value }
    })
    if (isRoom) properties.push({ name: OWN.id, type: 'string', value: object.id })
    return properties.reduce((owner, property) => withProperty(owner, property), object)
  })
}

/** The inverse, for a map that may have been edited in Tiled since. A setting that does not fit is noted, and left out. */
export function restoreBehaviors(map: GameMap, notes: Notes): GameMap {
  const hasOurs = ({ properties }: MapObject): boolean => properties?.some(isOwnProperty) ?? false
  if (!allObjects(map).some(hasOurs)) return map
  return mapObjects(withOwnIds(map), (object) => {
    const settings = Object.entries(behaviorKeys.shape).flatMap(([key, schema]) => {
      const said = valueOf(object, nameOf(key))
      if (said === undefined) return []
      const { success, data } = schema.safeParse(AS_JSON.includes(key as Key) ? fromJson(said) : said)
      if (!success) notes.add('tiled.oddValues', `${labelOf(object)}.${nameOf(key)}`)
      return success ? [[key, data] as const] : []
    })
    const behavior: BehaviorSettings = Object.fromEntries(settings)
    if (behavior.room) behavior.room = plannedFile(dirname(notes.file), behavior.room, 'map')
    return { ...withoutOurs(object), ...(settings.length > 0 && { behavior }) }
  })
}

/** An object that was duplicated in Tiled says its original's id, and keeps its own. */
function withOwnIds(map: GameMap): GameMap {
  const objects = allObjects(map).toSorted((a, b) => (a.tiledId ?? 0) - (b.tiledId ?? 0))
  const claims = new Map<ObjectId, MapObject>()
  for (const object of objects) {
    const id = valueOf(object, OWN.id)
    if (typeof id === 'string' && id !== '' && !claims.has(id)) claims.set(id, object)
  }
  if (claims.size === 0) return map
  const moved = new Map(Array.from(claims, ([id, object]) => [object.id, id]))
  for (const { id } of objects) if (!moved.has(id) && claims.has(id)) moved.set(id, derivedId('unclaimed', id))
  const here = { file: null, world: undefined }
  return mapObjects(followMovedObjects(map, null, { from: here, to: here, moved }), (object) =>
    patched(object, { id: moved.get(object.id) ?? object.id }),
  )
}

function withoutOurs(object: MapObject): MapObject {
  const ours = [OWN.id, ...Object.keys(behaviorKeys.shape).map(nameOf)]
  const properties = object.properties?.filter(({ name }) => !ours.includes(name))
  if (properties?.length === object.properties?.length) return object
  return { ...object, properties: properties?.length ? properties : undefined }
}

function fromJson(text: unknown): unknown {
  try {
    return JSON.parse(String(text))
  } catch {
    return undefined
  }
}
