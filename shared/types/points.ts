// The places on a map that an instance's point and path fields name. A default is the same for every instance, so only
// the values that it stores count.

import type { Point } from '../base/geometry'
import type { JsonValue } from '../runtime/spriteData'
import { isStruct, mapMembers, memberOf } from './links'
import type { Field, Instance, ProjectTypes, ValueType } from './model'
import { mapPayload, withCurrentNames, withPayload } from './resolve'
import { isPoint } from './values'

/** The members' names and the items' places that lead to a value in a payload. */
export type ValuePath = string[]

/** A point, or a path, wherever it is in lists and structs. */
export interface PointField {
  kind: 'point' | 'path'
  points: { at: Point; path: ValuePath }[]
}

export function holdsPlaces(holds: ValueType | undefined, field: Field | undefined): boolean {
  return (holds?.kind === 'point' || holds?.kind === 'path') && field?.points !== 'numbers'
}

/** Under today's names. */
export function pointFieldsOf(instance: Instance, types: ProjectTypes): PointField[] {
  const found: PointField[] = []
  mapPayload(withCurrentNames(instance, types), types, (value, { holds, field, path }) => {
    if (!holdsPlaces(holds, field)) return value
    if (holds?.kind === 'point' && isPoint(value)) found.push({ kind: 'point', points: [{ at: value, path }] })
    if (holds?.kind === 'path' && Array.isArray(value) && value.every(isPoint))
      found.push({ kind: 'path', points: value.map((at, index) => ({ at, path: [...path, String(index)] })) })
    return value
  })
  return found
}

/** Passes the points that follow their object through `move`. */
export function movePoints(instance: Instance, types: ProjectTypes, move: (point: Point) => Point): Instance {
  const moved = (value: JsonValue): JsonValue => (isPoint(value) ? { ...move(value) } : value)
  return mapPayload(instance, types, (value, { holds, field }) => {
    if (!holdsPlaces(holds, field) || field?.points === 'stay') return value
    return Array.isArray(value) ? value.map(moved) : moved(value)
  })
}

/** Moves the point at `path` or, when `inserts`, adds one before it. With no place to go, it is removed. */
export function setPoint(
  original: Instance,
  types: ProjectTypes,
  path: ValuePath,
  to: Point | undefined,
  inserts = false,
): Instance {
  function set(value: JsonValue | undefined, [key, ...rest]: ValuePath): JsonValue | undefined {
    if (key === undefined) return to && { x: to.x, y: to.y }
    if (!Array.isArray(value)) {
      const member = set(memberOf(value, key), rest)
      return isStruct(value) ? mapMembers(value, (other, name) => (name === key ? member : other)) : value
    }
    const item = set(value[Number(key)], rest)
    return value.toSpliced(Number(key), inserts && rest.length === 0 ? 0 : 1, ...(item === undefined ? [] : [item]))
  }
  const instance = withCurrentNames(original, types)
  const payload = set(instance.payload, path)
  return isStruct(payload) ? withPayload(instance, payload) : original
}
