import { z } from 'zod'
import { byId } from '../base/collections'
import { patched } from '../base/patching'
import { COMMON_RULES } from '../document/commonFields'
import { colorKey, id, jsonValue } from '../document/fields'
import type { KindDescriptor } from '../document/gate'
import {
  idAt,
  keepUsed,
  mapVersions,
  mergeDeep,
  mergeValue,
  variantBy,
  withDistinctNames,
  within,
  type Conflict,
  type Merge,
  type Rules,
} from '../document/merge'
import { visitingIn, type VisitReferences } from '../document/references'
import { keepsUnknownKeys } from '../document/unknownKeys'
import { mapFields } from './edits'
import { visitLinks } from './links'
import { innermost } from './lookup'
import { SIMPLE_KINDS, type Definition, type ProjectTypes, type ValueType } from './model'

const name = z.string().min(1)
const definition = { id, name, formerNames: z.array(name).optional(), ...keepsUnknownKeys }

function listOf<Item extends z.ZodType<{ id: string }>>(item: Item): z.ZodArray<Item> {
  return z.array(item).refine((list) => byId<{ id: string }>(list).size === list.length, 'an id is used twice')
}

const valueType: z.ZodType<ValueType> = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('number'),
    integer: z.boolean().optional(),
    min: z.number().optional(),
    max: z.number().optional(),
  }),
  z.object({ kind: z.enum(SIMPLE_KINDS) }),
  z.object({ kind: z.literal('enum'), enum: id }),
  z.object({ kind: z.literal('struct'), type: id }),
  z.object({ kind: z.literal('list'), item: z.lazy(() => valueType) }),
])

const field = z.object({ ...definition, holds: valueType, default: jsonValue.optional() })

export const storedTypes = z.object({
  types: listOf(z.object({ ...definition, color: colorKey, icon: z.string().optional(), fields: listOf(field) })),
  enums: listOf(z.object({ ...definition, values: listOf(z.object(definition)) })),
  ...keepsUnknownKeys,
})

/** `NAME.types.json`. */
const schema = z.codec(storedTypes, z.custom<ProjectTypes>(), {
  decode: (stored): ProjectTypes => ({ kind: 'types', ...stored }),
  encode: (types) => types,
})

const visitReferences: VisitReferences<ProjectTypes> = (types, visit) =>
  mapFields(types, (each, type) =>
    patched(each, {
      default:
        each.default &&
        visitLinks(each.default, `${type.name}.${each.name}`, visitingIn({ definition: type.id }, visit)),
    }),
  )

/** Instances go by name. */
const mergeNamed: Merge<Definition[]> = (versions, at) => withDistinctNames(mergeDeep(versions, at), versions, at)

const RULES: Rules = {
  ...COMMON_RULES,
  types: mergeNamed,
  enums: mergeNamed,
  fields: mergeNamed,
  values: mergeNamed,
  holds: variantBy<ValueType>('kind'),
  item: variantBy<ValueType>('kind'),
  default: mergeValue,
}

const merge: Merge<ProjectTypes> = (versions, at) => {
  const merged = mergeDeep(versions, { ...at, rules: RULES })
  const held = merged.types.flatMap(({ fields }) => fields.map(({ holds }) => innermost(holds)))
  const used = held.flatMap((holds) => (holds.kind === 'struct' ? holds.type : holds.kind === 'enum' ? holds.enum : []))
  return {
    ...merged,
    types: keepUsed(
      merged.types,
      mapVersions(versions, ({ types }) => types),
      used,
      within(at, 'types'),
    ),
    enums: keepUsed(
      merged.enums,
      mapVersions(versions, ({ enums }) => enums),
      used,
      within(at, 'enums'),
    ),
  }
}

/** A field that still holds what is deleted is then reported, for the user to give it another kind. */
function takeSide(types: ProjectTypes, { path, heldBack }: Conflict): ProjectTypes | undefined {
  if (!heldBack || path.length !== 2) return undefined
  const isKept = (each: Definition): boolean => each.id !== idAt(path, 1)
  return { ...types, types: types.types.filter(isKept), enums: types.enums.filter(isKept) }
}

export const typesKind: KindDescriptor<ProjectTypes> = {
  format: 'framefall.types-document',
  migrations: [],
  schema,
  listedKeys: ['fields', 'values'],
  visitReferences,
  merge,
  takeSide,
}
