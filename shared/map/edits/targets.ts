// The references from one object to another: doors, and fields that hold an object.

import { mapKeeping, patched } from '../../base/patching'
import { mapTargets, type ObjectTarget } from '../../types/links'
import { doorTargetOf, withDoorTarget } from '../behaviors'
import type { Annotated, MapObject, Property } from '../model'

type Retarget = (target: ObjectTarget) => ObjectTarget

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
