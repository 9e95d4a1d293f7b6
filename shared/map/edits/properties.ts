import { isColor } from '../../types/values'
import { toPayload } from '../instances'
import type { Annotated, Property } from '../model'

export const PROPERTY_TYPES = ['string', 'int', 'float', 'bool', 'color', 'file', 'object', 'class', 'json'] as const

/** A change that can be made to an object, a tile, a layer or a map alike. */
export type AnnotationEdit = <Of extends Annotated>(owner: Of) => Of

export function findProperty({ properties }: Annotated, name: string): Property | undefined {
  return properties?.find((property) => property.name === name)
}

/** Adds a property, or puts it in the place of the one named `replaced`. */
export function withProperty<Of extends Annotated>(owner: Of, property: Property, replaced = property.name): Of {
  const kept = (owner.properties ?? []).filter(({ name }) => name === replaced || name !== property.name)
  const index = kept.findIndex(({ name }) => name === replaced)
  return { ...owner, properties: index < 0 ? [...kept, property] : kept.with(index, property) }
}

export function withoutProperty<Of extends Annotated>(owner: Of, removed: string): Of {
  if (!findProperty(owner, removed)) return owner
  const properties = owner.properties?.filter(({ name }) => name !== removed)
  return { ...owner, properties: properties?.length ? properties : undefined }
}

/** Leaves an owner that lacks the property as it is. */
export function updateProperty(name: string, change: (property: Property) => Property): AnnotationEdit {
  return (owner) => {
    const property = findProperty(owner, name)
    const changed = property && change(property)
    return changed && changed !== property ? withProperty(owner, changed, name) : owner
  }
}

/** Makes an edit to the members of a class property, which is added where it is lacking. */
export function updateMembers(name: string, edit: AnnotationEdit): AnnotationEdit {
  return (owner) => {
    const property = convertProperty(findProperty(owner, name) ?? blankProperty(name, 'class'), 'class')
    const { properties = [] } = edit(membersOf(property))
    return withProperty(owner, { ...property, type: 'class', value: properties })
  }
}

export function membersOf(property: Property | undefined): Annotated {
  return { properties: property?.type === 'class' ? property.value : [] }
}

export function blankProperty(name: string, type: Property['type']): Property {
  return convertProperty({ name, type: 'string', value: '' }, type)
}

/** Keeps as much of the value as the new type can hold. */
export function convertProperty(property: Property, type: Property['type']): Property {
  if (property.type === type) return property
  const { unknownKeys } = property
  return { ...retyped(property, type), ...(unknownKeys && { unknownKeys }) }
}

function retyped(property: Property, type: Property['type']): Property {
  const { name, value } = property
  const text = typeof value === 'object' || property.type === 'object' ? '' : String(value)
  const read = Number(text === 'true' || text)
  const number = Number.isFinite(read) ? read : 0
  if (type === 'string') return { name, type, value: text }
  if (type === 'int') return { name, type, value: Math.round(number) }
  if (type === 'float') return { name, type, value: number }
  if (type === 'bool') return { name, type, value: number !== 0 }
  if (type === 'class') return { name, type, value: [] }
  if (type === 'json') return { name, type, value: value === '' ? [] : Object.values(toPayload([property])) }
  return { name, type, value: type === 'color' && isColor(text) ? text : '' }
}
