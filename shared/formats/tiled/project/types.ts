// Tiled's classes and enums as the project's types.

import { sortBy, uniqBy } from 'es-toolkit'
import { derivedId } from '../../../base/ids'
import { uniqueName } from '../../../base/names'
import type { TiledProperty } from '../../../convert/tiled/schema'
import { UNKNOWN_ITEM } from '../../../convert/tiled/sharing/importedTypes'
import { toPayload } from '../../../map/instances'
import { mapDefaults } from '../../../types/edits'
import { mapTargets, memberOf } from '../../../types/links'
import { innermost, isBounded } from '../../../types/lookup'
import {
  TYPE_USES,
  type EnumDefinition,
  type Field,
  type ProjectTypes,
  type TypeDefinition,
  type TypeUse,
  type ValueType,
} from '../../../types/model'
import type { DefinedType, TiledReading } from '../import/Classes'
import { importAnnotations } from '../import/objects'
import { asInTiled } from './values'

const TILED_GREY = '#a0a0a4'

const USE_AS: Partial<Record<TypeUse, string>> = { terrainSet: 'wangset', terrain: 'wangcolor' }

const KINDS = new Map<string, ValueType>([
  ['int', { kind: 'number', integer: true }],
  ['float', { kind: 'number' }],
  ['bool', { kind: 'bool' }],
  ['color', { kind: 'color' }],
  ['file', { kind: 'file' }],
  ['object', { kind: 'reference' }],
])

export function toTypes(reading: TiledReading): ProjectTypes {
  const { classes, notes } = reading
  const defined = classes.all.filter(({ name, type }) => name !== '' && (type === 'class' || type === 'enum'))
  // Tiled lets two have one name if they are used for different things. Games know an object by its class's.
  const unique = distinctNames()
  const byRank = sortBy(defined, [(each) => Number(each.type !== 'class' || !usesOf(each).includes('object'))])
  const names = new Map(byRank.map((each) => [each, unique(each.name)]))
  for (const [{ name }, given] of names) if (name !== given) notes.add('tiledProject.renamed', `${name} (${given})`)
  const named = (each: DefinedType): { id: string; name: string } => {
    const name = names.get(each) ?? each.name
    return { id: derivedId(each.type, name), name }
  }

  function valueTypeOf({ type, propertytype }: TiledProperty, item?: TiledProperty): ValueType | undefined {
    if (type === 'list') return { kind: 'list', item: (item && valueTypeOf(item)) ?? UNKNOWN_ITEM }
    const custom = classes.ofValues(propertytype)
    if (custom?.type === 'class') return { kind: 'struct', type: named(custom).id }
    if (custom?.type === 'enum') return { kind: 'enum', enum: named(custom).id }
    return type === 'class' ? undefined : (KINDS.get(type) ?? { kind: 'text' })
  }

  function toField(member: TiledProperty, owner: DefinedType): Field[] {
    const { name } = member
    const { properties = [] } = importAnnotations(
      { class: owner.name, properties: [member] },
      { ...reading, file: owner.file },
    )
    const holds = valueTypeOf(member, classes.itemOf(owner.name, name))
    if (!holds) notes.add('tiledProject.lostMembers', `${owner.name}.${name}`)
    else if (member.propertytype && !classes.ofValues(member.propertytype))
      notes.add('tiledProject.lostEnums', `${owner.name}.${name} (${member.propertytype})`)
    // A class belongs to no map, so it cannot name an object.
    const usual = mapTargets(memberOf(toPayload(properties), name) ?? '', () => ({ value: '' }))
    return holds ? [{ id: derivedId(named(owner).id, name), name, holds, default: usual }] : []
  }

  function toType(each: DefinedType): TypeDefinition {
    const uses = usesOf(each)
    const members = uniqBy(each.members, ({ name }) => name).filter(({ name }) => name !== '')
    return {
      ...named(each),
      color: /^#([\da-f]{2}){3,4}$/i.test(each.color ?? '') ? `#${each.color?.slice(-6).toLowerCase()}` : TILED_GREY,
      inPalette: uses.includes('object'),
      ...(uses.length < TYPE_USES.length && { usedFor: uses }),
      isOpen: true,
      fields: members.flatMap((member) => toField(member, each)),
    }
  }

  function toEnum(each: DefinedType): EnumDefinition {
    const { id, name } = named(each)
    return {
      id,
      name,
      ...(each.valuesAsFlags && { flags: true }),
      ...(each.storageType === 'int' && { numbered: true }),
      values: each.values.map(distinctNames()).map((value) => ({ id: derivedId(id, value), name: value })),
    }
  }

  const all: ProjectTypes = {
    kind: 'types',
    types: defined.filter(({ type }) => type === 'class').map(toType),
    enums: defined.filter(({ type }) => type === 'enum').map(toEnum),
  }
  const types = {
    ...all,
    types: all.types.map((type) => (isBounded(all, type) ? type : withoutStructs(type, reading))),
  }
  return mapDefaults(types, asInTiled(types))
}

function usesOf({ useAs }: DefinedType): TypeUse[] {
  return TYPE_USES.filter((use) => useAs.includes(USE_AS[use] ?? use))
}

/** Unlike a file's name, `up` is not `UP` here. */
function distinctNames(): (wanted: string) => string {
  const given = new Set([''])
  return (wanted) => {
    const name = given.has(wanted) ? uniqueName(wanted || '_', given) : wanted
    given.add(name)
    return name
  }
}

/** Of a class that holds itself, which Tiled does not allow either. */
function withoutStructs(type: TypeDefinition, { notes }: TiledReading): TypeDefinition {
  const isStruct = ({ holds }: Field): boolean => innermost(holds).kind === 'struct'
  for (const { name } of type.fields.filter(isStruct)) notes.add('tiledProject.lostMembers', `${type.name}.${name}`)
  return { ...type, fields: type.fields.filter((field) => !isStruct(field)) }
}
