// Where values do not keep to their type, and where the definitions themselves are unsound.

import { groupBy } from '../base/collections'
import { ellipsize } from '../base/names'
import { failure, type Problem } from '../base/problems'
import type { MessageKey, MessageValues } from '../messages/translate'
import type { JsonValue } from '../runtime/spriteData'
import { isUsableName } from './enums'
import { linkedFile, linkedObject } from './links'
import { enumOf, innermost, isBounded, MAX_DEFAULT_VALUES, structOf } from './lookup'
import type { Definition, Field, Instance, ProjectTypes, ValueType } from './model'
import { mapPayload, typeOf } from './resolve'
import { fits, mapValue, type ValueVisitor } from './values'

/** A value that does not fit its field or, with no `holds`, that has none. */
export interface Fault {
  path: string[]
  value: JsonValue
  holds: ValueType | undefined
  field?: Field
  /** Its type is open, so it is exported as it is. */
  isAllowed?: boolean
}

export function faultsOf(instance: Instance, types: ProjectTypes): Fault[] {
  const faults: Fault[] = []
  mapPayload(instance, types, collecting(faults, types))
  if (!typeOf(instance, types)?.isOpen) return faults
  return faults.flatMap((fault) => (fault.field ? { ...fault, isAllowed: true } : []))
}

function collecting(faults: Fault[], types: ProjectTypes): ValueVisitor {
  return (value, slot) => {
    if (!slot.holds || !fits(value, slot.holds, types)) faults.push({ ...slot, value })
    return value
  }
}

/** A sentence about a value that does not fit. `holder` is what the user calls it. */
export function describeMisfit(
  value: JsonValue,
  holds: ValueType,
  holder: string,
  types: ProjectTypes,
): { key: MessageKey; values: MessageValues } {
  const values = { holder, value: shownValue(value) }
  if (holds.kind === 'enum')
    return { key: 'types.needs_enum', values: { ...values, name: enumOf(types, holds)?.name ?? '' } }
  if (holds.kind !== 'number' || typeof value !== 'number') return { key: `types.needs_${holds.kind}`, values }
  const { min = -Infinity, max = Infinity } = holds
  if (value < min) return { key: 'types.needsAtLeast', values: { ...values, min } }
  return value > max ? { key: 'types.needsAtMost', values: { ...values, max } } : { key: 'types.needsInteger', values }
}

const LONGEST_SHOWN = 60

export function shownValue(value: JsonValue): string {
  const text = JSON.stringify(linkedFile(value)?.value ?? linkedObject(value) ?? value)
  return ellipsize(text, LONGEST_SHOWN)
}

/** The editor makes few of these, but a merge or a text editor can make any. Such a document opens, to be mended. */
export function definitionProblems(types: ProjectTypes, file: string): Problem[] {
  const problems = repeatedNames([...types.types, ...types.enums], '', file)
  for (const choices of types.enums) {
    problems.push(...repeatedNames(choices.values, `${choices.name}.`, file))
    for (const { name } of choices.values.filter((value) => !isUsableName(value.name, choices)))
      problems.push(failure(file, 'types.commaInFlag', { name }))
  }
  for (const type of types.types) {
    problems.push(...repeatedNames(type.fields, `${type.name}.`, file))
    if (!isBounded(types, type))
      problems.push(failure(file, 'types.unbounded', { name: type.name, limit: MAX_DEFAULT_VALUES }))
    for (const field of type.fields) {
      const [holder, inner] = [`${type.name}.${field.name}`, innermost(field.holds)]
      const isLost =
        (inner.kind === 'enum' || inner.kind === 'struct') && !enumOf(types, inner) && !structOf(types, inner)
      if (isLost) problems.push(failure(file, 'types.lostDefinition', { holder }))
      if (isLost || field.default === undefined) continue
      const faults: Fault[] = []
      mapValue(field.default, { holds: field.holds, path: [holder] }, types, collecting(faults, types))
      problems.push(...faults.map((fault) => problemOf({ ...fault, isAllowed: type.isOpen }, [], file, types)))
    }
  }
  return problems
}

/** A value with no field is exported as it is, so it is only a warning. */
export function problemOf(
  { path, value, holds, field, isAllowed }: Fault,
  owner: string[],
  file: string,
  types: ProjectTypes,
): Problem {
  const holder = [...owner, ...path].join('.')
  if (!holds && field) return failure(file, 'types.underTwoNames', { holder, name: field.name })
  return holds
    ? { severity: isAllowed ? 'warning' : 'error', file, ...describeMisfit(value, holds, holder, types) }
    : { severity: 'warning', file, key: 'types.noSuchField', values: { holder } }
}

function repeatedNames(list: Definition[], prefix: string, file: string): Problem[] {
  return [...groupBy(list, ({ name }) => name)].flatMap(([name, namesakes]) =>
    namesakes.length > 1 ? failure(file, 'types.nameTwice', { name: prefix + name }) : [],
  )
}
