// Changes to the definitions that the project's instances must follow.

import {
  forgetPlaceholders,
  mapDefaults,
  removeDefinition,
  renameDefinition,
  setAppearance,
  setValueType,
  type Appearance,
} from './edits'
import type { InstanceVisitor, ProjectTypes, ValueType } from './model'
import { mapPayload, renaming, resolveInstance, typeOf, withCurrentNames, withCurrentType } from './resolve'
import { converted, type ValueVisitor } from './values'

export interface TypesChange {
  types: ProjectTypes
  /** What to do to each instance that uses them. It drops no value: one that no longer fits stays as it is. */
  carry: InstanceVisitor
  /** Instances can be updated first: updated ones mean the same under the old types, and others would lose values under the new. */
  isRemoval?: boolean
}

export function rename(before: ProjectTypes, id: string, name: string): TypesChange {
  const named = renameDefinition(before, id, name)
  const types = mapDefaults(named, renaming(named))
  return { types: forgetPlaceholders(types), carry: carryingNames(before, types) }
}

export function changeValueType(before: ProjectTypes, fieldId: string, holds: ValueType): TypesChange {
  const changed = setValueType(before, fieldId, holds)
  const convert: ValueVisitor = (value, slot) =>
    slot.field?.id === fieldId && slot.holds ? (converted(value, slot.holds, changed) ?? value) : value
  const types = mapDefaults(changed, convert)
  return { types, carry: (instance) => mapPayload(instance, types, convert) }
}

/** No value changes. Objects take a new size from the types themselves. */
export function changeAppearance(before: ProjectTypes, id: string, looks: Appearance): TypesChange {
  return { types: setAppearance(before, id, looks), carry: (instance) => instance }
}

/** A field's values are free properties from then on. A type's instances keep all of their values, as free text. */
export function remove(before: ProjectTypes, id: string): TypesChange {
  // Former names go with their definition, so instances must have today's.
  const carryNames = carryingNames(before)
  const types = removeDefinition(before, id)
  return {
    types,
    isRemoval: true,
    carry: (instance, site) =>
      types !== before && typeOf(instance, before)?.id === id
        ? resolveInstance(instance, before)
        : carryNames(instance, site),
  }
}

/** Through each revision in turn, since a later one may give a former name to something else. */
function carryingNames(...revisions: ProjectTypes[]): InstanceVisitor {
  return (instance, { isFromArt }) =>
    revisions.reduce((each, types) => (isFromArt ? withCurrentType : withCurrentNames)(each, types), instance)
}
