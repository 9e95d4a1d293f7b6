// The references from one object to another: doors, and fields that hold an object.

import { mapKeeping, patched } from '../../base/patching'
import { mapTargets, type ObjectTarget } from '../../types/links'
import { doorTargetOf, withDoorTarget } from '../behaviors'
import { mapLayers, mapObjects } from '../layers'
import type { Annotated, GameMap, MapObject, ObjectId, Property } from '../model'

/** Of objects that are pasted into another map. */
export interface Journey {
  from: Whereabouts
  to: Whereabouts
  /** The new id of each object that was cut, rather than copied, by its old one. */
  moved?: Map<ObjectId, ObjectId>
}

/** A map's file, and its world's. */
interface Whereabouts {
  file: string | null
  world: string | undefined
}

type Retarget = (target: ObjectTarget) => ObjectTarget

/** A reference to something that was not copied. It can lead to any room of the world, but not out of that. */
export function seenAfter(journey: Journey | undefined, link: ObjectTarget): ObjectTarget {
  if (!journey || link.value === '') return link
  const { from, to } = journey
  const room = link.room ?? from.file
  if (room !== null && room === to.file) return { value: link.value }
  return room !== null && to.world !== undefined && to.world === from.world
    ? { value: link.value, room }
    : { value: '' }
}

/** The map of `file`, with what referred to the objects that were cut referring to them where they are now. */
export function followMovedObjects(map: GameMap, file: string | null, { from, to, moved }: Journey): GameMap {
  const follow: Retarget = (link) => {
    const value = (link.room ?? file) === from.file ? moved?.get(link.value) : undefined
    if (value === undefined) return link
    return to.file === file || to.file === null ? { value } : { value, room: to.file }
  }
  const withObjects = mapObjects(withRetargetedFields(map, follow), (object) => retargeted(object, follow))
  return mapLayers(withObjects, (layer) => withRetargetedFields(layer, follow))
}

export function retargeted(object: MapObject, retarget: Retarget): MapObject {
  const target = doorTargetOf(object)
  return withRetargetedFields(target ? withDoorTarget(object, retarget(target)) : object, retarget)
}

function withRetargetedFields<Of extends Annotated>(owner: Of, retarget: Retarget): Of {
  function repoint(property: Property): Property {
    if (property.type === 'class') return patched(property, { value: mapKeeping(property.value, repoint) })
    if (property.type === 'json') return patched(property, { value: mapTargets(property.value, retarget) })
    if (property.type !== 'object') return property
    const { value, room } = retarget(property)
    return patched(property, { value, room })
  }
  return patched<Annotated>(owner, { properties: owner.properties && mapKeeping(owner.properties, repoint) }) as Of
}
