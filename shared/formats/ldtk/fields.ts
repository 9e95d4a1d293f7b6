// The values of an entity's or a level's fields.

import { dirname } from 'pathe'
import type { Point } from '../../base/geometry'
import { resolve } from '../../base/paths'
import { isRecord } from '../../base/text/parseJson'
import type { Notes } from '../../convert/notes'
import { updateInstance } from '../../map/instances'
import type { Annotated } from '../../map/model'
import type { JsonValue } from '../../runtime/spriteData'
import { fileLink } from '../../types/links'
import { findDefinition } from '../../types/lookup'
import type { ProjectTypes, ValueType } from '../../types/model'
import { withoutDefaults } from '../../types/resolve'
import { blankValue, fits } from '../../types/values'
import type { LoadedProject } from './readProject'
import type { LdtkField } from './schema'

export interface FieldContext {
  project: LoadedProject
  types: ProjectTypes
  notes: Notes
  /** The point that a cell of the owner's layer stands for. */
  pointAt: (column: number, row: number) => Point
  /** Undefined for an entity that is not among those imported. */
  referenceTo: (iid: string) => JsonValue | undefined
}

/** With only the values that differ from their defaults. A null is no value. */
export function annotationsOf(type: string, fields: LdtkField[], context: FieldContext): Annotated {
  const { types, notes } = context
  const definition = findDefinition(types.types, type)
  const entries = fields.flatMap(({ __identifier: name, __value: written }) => {
    if (written === null) return []
    const holds = findDefinition(definition?.fields ?? [], name)?.holds
    const lose = (): void => notes.add('ldtk.lostValues', `${type}.${name}`)
    const value = holds ? toValue(written, holds, context, lose) : written
    return value === undefined ? [] : [[name, value] as const]
  })
  return updateInstance({ type }, types, () => withoutDefaults({ type, payload: Object.fromEntries(entries) }, types))
}

function toValue(written: JsonValue, holds: ValueType, context: FieldContext, lose: () => void): JsonValue | undefined {
  if (Array.isArray(written) && holds.kind === 'path')
    return written.flatMap((each) => toValue(each, { kind: 'point' }, context, lose) ?? [])
  if (Array.isArray(written) && holds.kind === 'list') {
    // Games go by an item's place, so one that is lost leaves a blank.
    const blank = holds.nullable ? null : blankValue(holds.item, context.types)
    return written.map((each) => (each === null ? blank : (toValue(each, holds.item, context, lose) ?? blank)))
  }
  const value = inOurForm(written, holds, context)
  if (value !== undefined && fits(value, holds, context.types)) return value
  lose()
  return undefined
}

function inOurForm(written: JsonValue, { kind }: ValueType, context: FieldContext): JsonValue | undefined {
  const { project, pointAt, referenceTo } = context
  if (kind === 'file' && typeof written === 'string') {
    const writtenIn = dirname(project.file)
    return fileLink(written ? { value: resolve(writtenIn, written), asWritten: written, writtenIn } : { value: '' })
  }
  if (!isRecord(written)) return written
  const { cx, cy, entityIid } = written
  if (kind === 'point') return typeof cx === 'number' && typeof cy === 'number' ? { ...pointAt(cx, cy) } : undefined
  if (kind === 'reference') return typeof entityIid === 'string' ? referenceTo(entityIid) : undefined
  return kind === 'struct' ? tileValue(written, project) : undefined
}

/** A rectangle of a tileset, in pixels. */
export function tileValue(
  { tilesetUid, x, y, w, h }: Record<string, unknown>,
  { defs }: LoadedProject,
): JsonValue | undefined {
  const tileset = defs.tilesets.find(({ uid }) => uid === tilesetUid)?.identifier
  const isNumber = (value: unknown): value is number => Number.isFinite(value)
  const isWhole = tileset !== undefined && isNumber(x) && isNumber(y) && isNumber(w) && isNumber(h)
  return isWhole ? { tileset, x, y, width: w, height: h } : undefined
}
