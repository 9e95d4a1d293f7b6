import { mapMembers, memberOf } from '../types/links'
import type { ProjectTypes } from '../types/model'
import { withDefaults, withPayload } from '../types/resolve'
import { updateInstance, visitAllOwners } from './instances'
import type { Annotated, GameMap, Property, Tileset } from './model'

/**
 * Runs something that reads properties, such as the guess at collision, on instances that have their types' defaults.
 * In the result they store only their own values again.
 */
export function seeingDefaults<Of extends GameMap | Tileset>(
  content: Of,
  types: ProjectTypes,
  change: (resolved: Of) => Of,
): Of {
  const ownValues = new Map<Property[], Annotated>()
  const resolved = withDefaultsSeen(content, types, ownValues)
  const changed = change(resolved)
  if (changed === resolved) return content
  if (ownValues.size === 0) return changed
  return visitAllOwners(changed, (owner) => {
    const own = owner.properties && ownValues.get(owner.properties)
    return own ? { ...owner, properties: own.properties } : owner
  })
}

/** Only to be read. `ownValues` is given each instance as it was, by the properties that it has now. */
export function withDefaultsSeen<Of extends GameMap | Tileset>(
  content: Of,
  types: ProjectTypes,
  ownValues?: Map<Property[], Annotated>,
): Of {
  if (types.types.length + types.enums.length === 0) return content
  return visitAllOwners(content, (owner) => {
    const filled = withTellingDefaults(owner, types)
    if (filled.properties && filled !== owner) ownValues?.set(filled.properties, owner)
    return filled
  })
}

/** An empty text counts as a tag where someone has added it, but says nothing as a default. */
export function withTellingDefaults<Of extends Annotated>(owner: Of, types: ProjectTypes): Of {
  return updateInstance(owner, types, (instance) => {
    const filled = withDefaults(instance, types)
    if (filled === instance) return instance
    const telling = mapMembers(filled.payload ?? {}, (member, name) =>
      member === '' ? memberOf(instance.payload, name) : member,
    )
    return withPayload(filled, telling)
  })
}
