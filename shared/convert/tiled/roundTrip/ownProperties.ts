import type { Annotated, Property } from '../../../map/model'

// What Tiled has no place for travels in properties with these names. They are written only where a guess would be wrong.
const PREFIX = 'framefall:'
export const OWN = {
  /** On a layer that an export adds: `collision` or `spawn`. */
  role: `${PREFIX}role`,
  /** On a tile: its `CollisionKind`. */
  mark: `${PREFIX}collision`,
  /** On a tile layer: its switch. */
  collides: `${PREFIX}collides`,
  /** On a map that goes out in chunks: a class with its rectangle. */
  bounds: `${PREFIX}bounds`,
  /** On a map: a class with its body settings. */
  body: `${PREFIX}body`,
}

export function withProperty<Of extends Annotated>(owner: Of, property: Property): Of {
  return { ...owner, properties: [...(owner.properties ?? []).filter(({ name }) => name !== property.name), property] }
}

export function withoutOwnProperties<Of extends Annotated>(owner: Of): Of {
  const properties = owner.properties?.filter(({ name }) => !name.startsWith(PREFIX))
  return { ...owner, properties: properties?.length ? properties : undefined }
}

export function valueOf({ properties }: Annotated, name: string): Property['value'] | undefined {
  return properties?.find((property) => property.name === name)?.value
}

export function settingsAsClass(name: string, settings: Record<string, number | boolean | undefined>): Property {
  const members = Object.entries(settings).flatMap(([member, value]): Property[] => {
    if (value === undefined) return []
    return [typeof value === 'boolean' ? { name: member, type: 'bool', value } : { name: member, type: 'float', value }]
  })
  return { name, type: 'class', value: members }
}

export function membersOf(owner: Annotated, name: string): Record<string, unknown> | undefined {
  const members = valueOf(owner, name)
  return Array.isArray(members) ? Object.fromEntries(members.map((member) => [member.name, member.value])) : undefined
}
