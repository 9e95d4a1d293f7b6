import { pick, unionBy } from 'es-toolkit'
import { namesOf } from '../../../base/collections'
import { uniqueName } from '../../../base/names'
import { PartHashes } from '../../../document/importedFrom'
import { definitionsOf, mapFields } from '../../../types/edits'
import { enumOf, findDefinition, innermost, structOf } from '../../../types/lookup'
import {
  NO_TYPES,
  type Definition,
  type EnumDefinition,
  type Field,
  type ProjectTypes,
  type TypeDefinition,
  type ValueType,
} from '../../../types/model'

/** Stands for the items of a list that has none, of which Tiled does not say the kind. */
export const UNKNOWN_ITEM: ValueType = { kind: 'text' }

/**
 * The types with what is new or changed in `fresh`, which Tiled's `file` gives now. What the user has changed, renamed or
 * deleted stays so, and `clashes` names what both have changed. Nothing is removed, since earlier maps may rest on it.
 */
export function withImportedTypes(
  file: string,
  fresh: ProjectTypes,
  earlier = NO_TYPES,
): { types: ProjectTypes; clashes: string[] } {
  const [hashes, clashes] = [new PartHashes(file, earlier.importedFrom), new Set<string>()]
  const ownIds = new Map([...idsAmong(earlier.types, fresh.types), ...idsAmong(earlier.enums, fresh.enums)])
  const theirs = mapFields(fresh, (field) => ({ ...field, holds: withIds(field.holds, ownIds) }))

  function isNewer<Of>(key: string, own: Of | undefined, item: Of, label: string, part: (of: Of) => unknown): boolean {
    const changer = hashes.changedBy(key, own && part(own), part(item))
    if (changer === 'both' && own) clashes.add(label)
    return changer === 'file'
  }

  function followField(own: Field | undefined, field: Field, owner: string): Field | undefined {
    if (own?.holds.kind === 'list' && innermost(field.holds) === UNKNOWN_ITEM) return own
    const body = (each: Field): Partial<Field> => ({ holds: each.holds, default: each.default })
    return isNewer(field.id, own, field, `${owner}.${field.name}`, body) ? { ...field, ...own, ...body(field) } : own
  }

  function followType(own: TypeDefinition | undefined, type: TypeDefinition): TypeDefinition | undefined {
    const isFirst = !hashes.has(type.id)
    const body = ({ color, usedFor }: TypeDefinition): Partial<TypeDefinition> & { color: string } => ({
      color,
      usedFor,
    })
    const head =
      hashes.changedBy(type.id, own && body(own), body(type)) === 'file' ? { ...(own ?? type), ...body(type) } : own
    const fields = followList(own?.fields ?? [], type.fields, (ours, field) => followField(ours, field, type.name))
    // A type of the user's that has a class's name gets that class's instances.
    return head && { ...head, ...(isFirst && { isOpen: true }), fields }
  }

  function followEnum(own: EnumDefinition | undefined, choices: EnumDefinition): EnumDefinition | undefined {
    const body = (each: EnumDefinition): unknown => ({ ...pick(each, ['flags', 'numbered']), values: firstNames(each) })
    const changer = hashes.changedBy(choices.id, own && body(own), body(choices))
    if (!own) return changer === 'file' ? choices : undefined
    if (changer === 'user' || changer === 'nobody') return own
    const values = choices.values.map((value) => counterpart(own.values, value) ?? value)
    if (changer === 'file') {
      const { flags, numbered } = choices
      return { ...own, flags, numbered, values: unionBy(values, own.values, ({ id }) => id) }
    }
    clashes.add(choices.name)
    return { ...own, values: unionBy(own.values, values, ({ id }) => id) }
  }

  const followed = {
    ...earlier,
    types: followList(earlier.types, theirs.types, followType),
    enums: followList(earlier.enums, theirs.enums, followEnum),
  }
  const types = withFreeNames(withHeldDefinitions(followed, theirs), earlier)
  return { types: { ...types, importedFrom: { file, hashes: hashes.hashes } }, clashes: [...clashes] }
}

function counterpart<Of extends Definition>(ours: Of[], { id, name }: Of): Of | undefined {
  return ours.find((each) => each.id === id) ?? findDefinition(ours, name)
}

function idsAmong<Of extends Definition>(ours: Of[], theirs: Of[]): [string, string][] {
  return theirs.map((each) => [each.id, counterpart(ours, each)?.id ?? each.id])
}

function withIds(holds: ValueType, ids: Map<string, string>): ValueType {
  if (holds.kind === 'list') return { ...holds, item: withIds(holds.item, ids) }
  if (holds.kind === 'enum') return { ...holds, enum: ids.get(holds.enum) ?? holds.enum }
  return holds.kind === 'struct' ? { ...holds, type: ids.get(holds.type) ?? holds.type } : holds
}

/** Ours in their places, and then what is new. */
function followList<Of extends Definition>(
  ours: Of[],
  theirs: Of[],
  follow: (own: Of | undefined, item: Of) => Of | undefined,
): Of[] {
  const byId = new Map(ours.map((each) => [each.id, each]))
  for (const item of theirs) {
    const followed = follow(counterpart(ours, item), item)
    if (followed) byId.set(followed.id, followed)
  }
  return [...byId.values()]
}

/** A value that the user has renamed is still Tiled's. */
function firstNames({ values }: EnumDefinition): string[] {
  return values.map(({ name, formerNames }) => formerNames?.[0] ?? name)
}

/** What the user has deleted comes back if a new field holds it. */
function withHeldDefinitions(followed: ProjectTypes, theirs: ProjectTypes): ProjectTypes {
  const [types, enums] = [new Set(followed.types), new Set(followed.enums)]
  // The set grows meanwhile.
  for (const { fields } of types) {
    for (const holds of fields.map((field) => innermost(field.holds))) {
      const [struct, choices] = [structOf(theirs, holds), enumOf(theirs, holds)]
      if (struct && !structOf(followed, holds)) types.add(struct)
      if (choices && !enumOf(followed, holds)) enums.add(choices)
    }
  }
  return { ...followed, types: [...types], enums: [...enums] }
}

/** A new type may have the name of one of the user's enums, or the other way round. */
function withFreeNames(followed: ProjectTypes, earlier: ProjectTypes): ProjectTypes {
  const known = definitionsOf(earlier)
  const free = <Of extends Definition>(each: Of): Of =>
    known.some(({ name }) => name === each.name) && !known.some(({ id }) => id === each.id)
      ? { ...each, name: uniqueName(each.name, namesOf(definitionsOf(followed))), formerNames: [each.name] }
      : each
  return { ...followed, types: followed.types.map(free), enums: followed.enums.map(free) }
}
