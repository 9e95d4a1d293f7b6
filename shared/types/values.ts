// What each kind of field may hold.

import { clamp } from 'es-toolkit'
import type { Point } from '../base/geometry'
import type { JsonValue, Payload } from '../runtime/spriteData'
import { isValueOf } from './enums'
import { fileLink, isStruct, linkedFile, linkedObject, mapMembers, objectLink } from './links'
import { enumOf, findDefinition, structOf } from './lookup'
import type { Field, ProjectTypes, ValueType } from './model'

export function isPoint(value: JsonValue | undefined): value is Payload & Point {
  return isStruct(value) && Object.keys(value).length === 2 && [value.x, value.y].every(Number.isFinite)
}

export function isColor(value: JsonValue): boolean {
  return typeof value === 'string' && /^#([\da-f]{2}){3,4}$/i.test(value)
}

/** Judges a list or a struct by itself alone, and not by what is in it. */
export function fits(value: JsonValue, holds: ValueType, types: ProjectTypes): boolean {
  switch (holds.kind) {
    case 'number': {
      const { integer, min = -Infinity, max = Infinity } = holds
      return typeof value === 'number' && value >= min && value <= max && (!integer || Number.isInteger(value))
    }
    case 'text':
      return typeof value === 'string'
    case 'bool':
      return typeof value === 'boolean'
    case 'color':
      return value === '' || isColor(value)
    case 'enum': {
      const choices = enumOf(types, holds)
      return choices !== undefined && isValueOf(value, choices)
    }
    case 'point':
      return isPoint(value)
    case 'path':
      return Array.isArray(value) && value.every(isPoint)
    case 'file':
      return linkedFile(value) !== undefined
    case 'reference':
      return linkedObject(value) !== undefined
    case 'list':
      return Array.isArray(value)
    case 'struct':
      return isStruct(value)
  }
}

/** Zero, or nothing, in that kind. */
export function blankValue(holds: ValueType, types: ProjectTypes): JsonValue {
  switch (holds.kind) {
    case 'number':
      return withinLimits(0, holds)
    case 'text':
    case 'color':
      return ''
    case 'bool':
      return false
    case 'enum': {
      const choices = enumOf(types, holds)
      return choices?.flags ? '' : (choices?.values[0]?.name ?? '')
    }
    case 'point':
      return { x: 0, y: 0 }
    case 'path':
    case 'list':
      return []
    case 'file':
      return fileLink({ value: '' })
    case 'reference':
      return objectLink('')
    case 'struct':
      return {}
  }
}

export function withinLimits(number: number, holds: Extract<ValueType, { kind: 'number' }>): number {
  const { integer, min = -Infinity, max = Infinity } = holds
  return integer ? clamp(Math.round(number), Math.ceil(min), Math.floor(max)) : clamp(number, min, max)
}

/** The value in another kind, where nothing is lost by that: 5 and "5", or a thing and a list of just that. */
export function converted(value: JsonValue, holds: ValueType, types: ProjectTypes): JsonValue | undefined {
  if (fits(value, holds, types)) return value
  if (holds.kind === 'list') return converted(value, holds.item, types) === undefined ? undefined : [value]
  if (Array.isArray(value))
    return value.length === 1 && value[0] !== undefined ? converted(value[0], holds, types) : undefined
  return equivalentsOf(value).find((other) => fits(other, holds, types))
}

function equivalentsOf(value: Exclude<JsonValue, JsonValue[]>): JsonValue[] {
  if (typeof value === 'object') return [[value]]
  if (typeof value === 'boolean') return [String(value), Number(value)]
  if (typeof value === 'number') return [String(value), ...(value === 0 || value === 1 ? [value === 1] : [])]
  return [Number(value), true, false].filter((other) => String(other) === value && !/^-?Inf/.test(value))
}

/** Where a value is. */
export interface Slot {
  /** Undefined for a member that its struct has no field for. */
  holds: ValueType | undefined
  /** The field that it is the value of, or an item in. */
  field?: Field
  /** The members' names and the items' places that lead to it. */
  path: string[]
}

/** Gives back the value, another, or undefined to remove it. */
export type ValueVisitor = (value: JsonValue, slot: Slot) => JsonValue | undefined

/** Visits a value, and then what is in the result. Whatever comes back unchanged keeps its identity, all the way up. */
export function mapValue(
  original: JsonValue,
  slot: Slot,
  types: ProjectTypes,
  visit: ValueVisitor,
): JsonValue | undefined {
  const value = visit(original, slot)
  const { holds, path } = slot
  if (holds?.kind === 'list' && Array.isArray(value)) {
    const items = value.map((item, index) =>
      item === null && holds.nullable
        ? item
        : mapValue(item, { ...slot, holds: holds.item, path: [...path, String(index)] }, types, visit),
    )
    return items.every((item, index) => item === value[index]) ? value : items.filter((item) => item !== undefined)
  }
  const struct = structOf(types, holds)
  if (!struct || !isStruct(value)) return value
  return mapMembers(value, (member, name) => {
    const field = findDefinition(struct.fields, name)
    // Beside a value under the field's own name, one under its former name does not count.
    const isOwn = field && (field.name === name || !Object.hasOwn(value, field.name))
    const inner = isOwn ? { holds: field.holds, field } : { holds: undefined, field }
    return mapValue(member, { ...inner, path: [...path, name] }, types, visit)
  })
}
