// Edits to the definitions alone. `changes.ts` has those that instances must follow.

import { namesOf } from '../base/collections'
import { uniqueName } from '../base/names'
import { changeById, mapKeeping, patched } from '../base/patching'
import type { JsonValue } from '../runtime/spriteData'
import { fieldsHolding } from './lookup'
import type { Definition, EnumDefinition, Field, PointsMode, ProjectTypes, TypeDefinition, ValueType } from './model'
import { blankValue, converted, mapValue, withinLimits, type ValueVisitor } from './values'

/** Easy to tell apart on a map, and light enough for a dark icon. */
export const TYPE_COLORS = ['#f0564f', '#4f9dff', '#f2d94e', '#3fb950', '#b072f5', '#f2994a', '#38c9c0', '#ff8ac2']

const PLACEHOLDER = /^new(Type|Field|Enum|Value)( \d+)?$/

/** Types and enums share one set of names, as they do in a game's code. */
export function definitionsOf({ types, enums }: ProjectTypes): (TypeDefinition | EnumDefinition)[] {
  return [...types, ...enums]
}

/** Former names count, since instances may still go by them. */
export function takenNames(types: ProjectTypes): string[] {
  return definitionsOf(types).flatMap(({ name, formerNames = [] }) => [name, ...formerNames])
}

/** The definition with this id, and the others that may not share its name. */
export function findWithSiblings(types: ProjectTypes, id: string): [Definition | undefined, Definition[]] {
  const lists = [
    definitionsOf(types),
    ...types.types.map(({ fields }) => fields),
    ...types.enums.map(({ values }) => values),
  ]
  const list: Definition[] = lists.find((each) => each.some((definition) => definition.id === id)) ?? []
  return [list.find((each) => each.id === id), list.filter((each) => each.id !== id)]
}

function freeName(wanted: string, siblings: Definition[]): string {
  return uniqueName(wanted, namesOf(siblings))
}

export function nextColor({ types }: ProjectTypes): string {
  const uses = TYPE_COLORS.map((color) => types.filter((type) => type.color === color).length)
  return TYPE_COLORS[uses.indexOf(Math.min(...uses))] ?? '#ffffff'
}

export function addType(types: ProjectTypes, id: string): ProjectTypes {
  const type = { id, name: freeName('newType', definitionsOf(types)), color: nextColor(types), fields: [] }
  return { ...types, types: [...types.types, type] }
}

/** With one value, since a field of an enum with none could hold nothing. */
export function addEnum(types: ProjectTypes, id: string, valueId: string): ProjectTypes {
  const added = { id, name: freeName('newEnum', definitionsOf(types)), values: [{ id: valueId, name: 'newValue' }] }
  return { ...types, enums: [...types.enums, added] }
}

export function addField(types: ProjectTypes, typeId: string, id: string): ProjectTypes {
  return updateType(types, typeId, (type) => {
    const field: Field = { id, name: freeName('newField', type.fields), holds: { kind: 'number' }, default: 0 }
    return { ...type, fields: [...type.fields, field] }
  })
}

export function addEnumValue(types: ProjectTypes, enumId: string, id: string): ProjectTypes {
  const add = (each: EnumDefinition): EnumDefinition => ({
    ...each,
    values: [...each.values, { id, name: freeName('newValue', each.values) }],
  })
  return patched(types, { enums: changeById(types.enums, enumId, add) })
}

export function setEnumOptions(
  types: ProjectTypes,
  id: string,
  options: Pick<EnumDefinition, 'flags' | 'numbered'>,
): ProjectTypes {
  return patched(types, { enums: changeById(types.enums, id, (each) => patched(each, options)) })
}

/** How a type's objects look, are placed and act. */
export type Appearance = Partial<Omit<TypeDefinition, keyof Definition | 'fields'>>

export function setAppearance(types: ProjectTypes, id: string, looks: Appearance): ProjectTypes {
  return updateType(types, id, (type) => patched(type, looks))
}

export function setPointsMode(types: ProjectTypes, fieldId: string, mode: PointsMode): ProjectTypes {
  const points = mode === 'follow' ? undefined : mode
  return mapFields(types, (field) => (field.id === fieldId ? patched(field, { points }) : field))
}

/** Undefined makes the field optional. */
export function setDefault(types: ProjectTypes, fieldId: string, value: JsonValue | undefined): ProjectTypes {
  return mapFields(types, (field) => (field.id === fieldId ? patched(field, { default: value }) : field))
}

/** The default becomes the nearest that fits. */
export function setValueType(types: ProjectTypes, fieldId: string, holds: ValueType): ProjectTypes {
  const nearest: ValueVisitor = (value, slot) => {
    if (slot.field?.id !== fieldId || !slot.holds) return value
    if (slot.holds.kind === 'number' && typeof value === 'number') return withinLimits(value, slot.holds)
    return converted(value, slot.holds, types) ?? blankValue(slot.holds, types)
  }
  return mapFields(types, (original) => {
    if (original.id !== fieldId) return original
    const field = { ...original, holds }
    if (field.default === undefined) return field
    // A zero that nobody chose should not live on as "0".
    const isBlank = JSON.stringify(field.default) === JSON.stringify(blankValue(original.holds, types))
    const kept = isBlank && original.holds.kind !== holds.kind ? blankValue(holds, types) : field.default
    return { ...field, default: mapValue(kept, { holds, field, path: [] }, types, nearest) }
  })
}

/** Keeps the old name as a former name, and removes both from its siblings' former names. Refuses a name that a sibling has. */
export function renameDefinition(types: ProjectTypes, id: string, name: string): ProjectTypes {
  const [renamed, siblings] = findWithSiblings(types, id)
  if (!renamed || renamed.name === name || siblings.some((sibling) => sibling.name === name)) return types
  return mapLists(types, (list) =>
    mapKeeping(list, (each) => {
      if (each.id === id) return withFormerNames({ ...each, name }, [...(each.formerNames ?? []), each.name])
      const isSibling = siblings.some((sibling) => sibling.id === each.id)
      return isSibling
        ? withFormerNames(
            each,
            each.formerNames?.filter((old) => old !== name && old !== renamed.name),
          )
        : each
    }),
  )
}

/** Drops former names such as `newType`, which nothing outside the workspace uses. */
export function forgetPlaceholders(types: ProjectTypes): ProjectTypes {
  const forget = <Of extends Definition>(each: Of): Of =>
    withFormerNames(
      each,
      each.formerNames?.filter((name) => !PLACEHOLDER.test(name)),
    )
  return mapLists(types, (list) => mapKeeping(list, forget))
}

export function forgetFormerNames(types: ProjectTypes, id: string): ProjectTypes {
  return mapLists(types, (list) => mapKeeping(list, (each) => (each.id === id ? withFormerNames(each, []) : each)))
}

function withFormerNames<Of extends Definition>(definition: Of, names: string[] = []): Of {
  const kept = [...new Set(names)].filter((name) => name !== definition.name)
  if (kept.join('\n') === (definition.formerNames ?? []).join('\n')) return definition
  return { ...definition, formerNames: kept.length > 0 ? kept : undefined }
}

/** A type, an enum, a field or an enum's value. One that a field holds stays. */
export function removeDefinition(types: ProjectTypes, id: string): ProjectTypes {
  if (fieldsHolding(types, id).length > 0) return types
  // What other defaults said of a struct's field goes with it.
  const bare = mapDefaults(types, (value, { field, path }) => (field?.id === id && path.length > 0 ? undefined : value))
  return mapLists(bare, (list) => (list.some((each) => each.id === id) ? list.filter((each) => each.id !== id) : list))
}

export function moveDefinition(types: ProjectTypes, id: string, step: 1 | -1): ProjectTypes {
  return mapLists(types, (list) => {
    const index = list.findIndex((each) => each.id === id)
    const [moved, other] = [list[index], list[index + step]]
    return moved && other ? list.with(index, other).with(index + step, moved) : list
  })
}

/** Visits every default, and all that is in it. */
export function mapDefaults(types: ProjectTypes, visit: ValueVisitor): ProjectTypes {
  return mapFields(types, (field) =>
    field.default === undefined
      ? field
      : patched(field, { default: mapValue(field.default, { holds: field.holds, field, path: [] }, types, visit) }),
  )
}

export function mapFields(types: ProjectTypes, change: (field: Field, type: TypeDefinition) => Field): ProjectTypes {
  const changeType = (type: TypeDefinition): TypeDefinition =>
    patched(type, { fields: mapKeeping(type.fields, (field) => change(field, type)) })
  return patched(types, { types: mapKeeping(types.types, changeType) })
}

function updateType(types: ProjectTypes, id: string, change: (type: TypeDefinition) => TypeDefinition): ProjectTypes {
  return patched(types, { types: changeById(types.types, id, change) })
}

/** Passes the types, the enums, each type's fields and each enum's values through `change`. */
function mapLists(types: ProjectTypes, change: <Of extends Definition>(list: Of[]) => Of[]): ProjectTypes {
  return patched(types, {
    types: change(mapKeeping(types.types, (type) => patched(type, { fields: change(type.fields) }))),
    enums: change(mapKeeping(types.enums, (each) => patched(each, { values: change(each.values) }))),
  })
}
