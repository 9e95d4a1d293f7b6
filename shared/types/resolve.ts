// From what an instance stores to what it means, and back.

import { patched } from '../base/patching'
import { isSame } from '../document/merge'
import type { JsonValue, Payload } from '../runtime/spriteData'
import { isValueOf, namesInValue, numberOf } from './enums'
import { isStruct, mapMembers, memberOf } from './links'
import { asStruct, enumOf, findDefinition, isBounded, structOf } from './lookup'
import type { Field, Instance, ProjectTypes, TypeDefinition, ValueType } from './model'
import { mapValue, type ValueVisitor } from './values'

export function typeOf({ type, use }: Instance, types: ProjectTypes | undefined): TypeDefinition | undefined {
  const named = types && findDefinition(types.types, type)
  return use && named?.usedFor?.includes(use) === false ? undefined : named
}

/** Visits an instance's payload, and all that is in it. One whose type is not defined is left alone. */
export function mapPayload<Of extends Instance>(instance: Of, types: ProjectTypes, visit: ValueVisitor): Of {
  const type = typeOf(instance, types)
  if (!type) return instance
  const before = instance.payload ?? {}
  const after = mapValue(before, { holds: asStruct(type), path: [] }, types, visit)
  return after === before ? instance : withPayload(instance, isStruct(after) ? after : {})
}

export function withPayload<Of extends Instance>(instance: Of, payload: Payload): Of {
  const changed = { ...instance, payload: Object.keys(payload).length > 0 ? payload : undefined }
  if (!changed.payload) delete changed.payload
  return changed
}

/** Puts today's names of fields and enum values in place of former ones. */
export function renaming(types: ProjectTypes): ValueVisitor {
  return (value, { holds }) => {
    const choices = enumOf(types, holds)
    if (choices && typeof value === 'string')
      return namesInValue(value, choices)
        .map((name) => findDefinition(choices.values, name)?.name ?? name)
        .join()
    const struct = structOf(types, holds)
    if (!struct || !isStruct(value)) return value
    const taken = new Set(Object.keys(value))
    const entries = Object.entries(value).map(([name, member]) => {
      const current = findDefinition(struct.fields, name)?.name ?? name
      const key = taken.has(current) ? name : current
      taken.add(key)
      return [key, member] as const
    })
    return taken.size === entries.length ? value : Object.fromEntries(entries)
  }
}

export function withCurrentType<Of extends Instance>(instance: Of, types: ProjectTypes): Of {
  return patched<Instance>(instance, { type: typeOf({ type: instance.type }, types)?.name ?? instance.type }) as Of
}

export function withCurrentNames<Of extends Instance>(instance: Of, types: ProjectTypes): Of {
  return mapPayload(withCurrentType(instance, types), types, renaming(types))
}

export function withCurrentValue(value: JsonValue, holds: ValueType, types: ProjectTypes): JsonValue {
  return mapValue(value, { holds, path: [] }, types, renaming(types)) ?? value
}

/** As a game gets it: with its defaults, and with numbers for the values of numbered enums. */
export function resolveInstance<Of extends Instance>(instance: Of, types: ProjectTypes): Of {
  return mapPayload(withDefaults(instance, types), types, (value, { holds }) => {
    const choices = enumOf(types, holds)
    return choices?.numbered && isValueOf(value, choices) ? numberOf(value, choices) : value
  })
}

/** Under today's names, with every default that it does not overrule. */
export function withDefaults<Of extends Instance>(instance: Of, types: ProjectTypes): Of {
  return mapPayload(withCurrentNames(instance, types), types, filling(types))
}

/** The same for one value. Its names must be today's. */
function resolveValue(value: JsonValue, holds: ValueType, types: ProjectTypes): JsonValue {
  return mapValue(value, { holds, path: [] }, types, filling(types)) ?? value
}

/** The fields come first, in their order, and then whatever else the value has. */
function filling(types: ProjectTypes): ValueVisitor {
  return (value, { holds }) => {
    const struct = structOf(types, holds)
    if (!struct || !isStruct(value) || !isBounded(types, struct)) return value
    const members = struct.fields.flatMap((field) => {
      const member = memberOrDefault(value, field, types)
      return member === undefined ? [] : [[field.name, member] as const]
    })
    const names = new Set(members.map(([name]) => name))
    return Object.fromEntries([...members, ...Object.entries(value).filter(([name]) => !names.has(name))])
  }
}

/** What a struct has in a field, over the field's default. The defaults of any struct in that are not filled in. */
export function memberOrDefault(
  struct: JsonValue | undefined,
  field: Field,
  types: ProjectTypes,
): JsonValue | undefined {
  const { holds, name } = field
  // A merge can bring a default that goes by former names.
  const usual = field.default === undefined ? undefined : withCurrentValue(field.default, holds, types)
  return overlay(usual, memberOf(struct, name), holds, types)
}

/** A struct overrules another member by member. Anything else does so whole. */
function overlay(
  under: JsonValue | undefined,
  over: JsonValue | undefined,
  holds: ValueType | undefined,
  types: ProjectTypes,
): JsonValue | undefined {
  const struct = structOf(types, holds)
  if (!struct || !isStruct(under) || !isStruct(over)) return over === undefined ? under : over
  const overruling = mapMembers(over, (member, name) =>
    overlay(memberOf(under, name), member, findDefinition(struct.fields, name)?.holds, types),
  )
  return { ...under, ...overruling }
}

/** Without the values that it would have anyway. Its names must be today's. */
export function withoutDefaults<Of extends Instance>(instance: Of, types: ProjectTypes): Of {
  return mapPayload(instance, types, (value, { holds, path }) =>
    holds && path.length === 0 ? difference(value, resolveValue({}, holds, types), holds, types) : value,
  )
}

/** What must be stored to get `value` where `inherited` would hold otherwise. Undefined when they are the same. */
function difference(
  value: JsonValue,
  inherited: JsonValue | undefined,
  holds: ValueType,
  types: ProjectTypes,
): JsonValue | undefined {
  const struct = structOf(types, holds)
  if (!struct || !isStruct(value) || !isStruct(inherited))
    return isSame(resolveValue(value, holds, types), inherited) ? undefined : value
  const differing = mapMembers(value, (member, name) => {
    const field = findDefinition(struct.fields, name)
    return field ? difference(member, memberOf(inherited, name), field.holds, types) : member
  })
  return Object.keys(differing).length > 0 ? differing : undefined
}

/** The struct with a field set, or without it where `value` is undefined or is what it would inherit. */
export function withMember(
  struct: Payload,
  { name, holds }: Field,
  value: JsonValue | undefined,
  inherited: JsonValue | undefined,
  types: ProjectTypes,
): Payload {
  const usual = inherited === undefined ? undefined : resolveValue(inherited, holds, types)
  const stored = value === undefined ? undefined : difference(value, usual, holds, types)
  return mapMembers({ ...struct, [name]: null }, (member, key) => (key === name ? stored : member))
}
