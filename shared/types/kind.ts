import { z } from 'zod'
import { byId } from '../base/collections'
import { mapKeeping, patched } from '../base/patching'
import { because } from '../base/text/causes'
import { COMMON_RULES } from '../document/commonFields'
import { colorKey, id, jsonValue, measure, path, pixelRect } from '../document/fields'
import type { KindDescriptor } from '../document/gate'
import { storedImportedFrom, visitImportedFrom } from '../document/importedFrom'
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
import { visitingIn, type ReferenceVisitor, type VisitReferences } from '../document/references'
import { keepsUnknownKeys } from '../document/unknownKeys'
import { mergeBehavior } from './behavior'
import { behaviorSettings } from './behaviorModel'
import { mapFields } from './edits'
import { visitLinks } from './links'
import { innermost } from './lookup'
import {
  LEFT_OUT_OF,
  POINTS_MODES,
  SIMPLE_KINDS,
  TILE_FITS,
  TYPE_USES,
  type Definition,
  type ProjectTypes,
  type TypeArt,
  type TypeDefinition,
  type ValueType,
} from './model'

const name = z.string().min(1)
const definition = { id, name, formerNames: z.array(name).optional(), ...keepsUnknownKeys }

function listOf<Item extends z.ZodType<{ id: string }>>(item: Item): z.ZodArray<Item> {
  return z.array(item).refine((list) => byId<{ id: string }>(list).size === list.length, because('causes.idTwice'))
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
  z.object({ kind: z.literal('list'), item: z.lazy(() => valueType), nullable: z.boolean().optional() }),
])

const field = z.object({
  ...definition,
  holds: valueType,
  default: jsonValue.optional(),
  points: z.enum(POINTS_MODES).optional(),
})

const flag = z.boolean().optional()
const border = z.int().min(0)

const typeArt: z.ZodType<TypeArt> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('sprite'), file: path, animation: z.string().optional() }),
  z.object({
    kind: z.literal('tile'),
    image: z.object({ file: path, width: z.int().min(0), height: z.int().min(0), colorKey: colorKey.optional() }),
    rect: pixelRect,
    fit: z.enum(TILE_FITS).optional(),
    borders: z.tuple([border, border, border, border]).optional(),
    opacity: z.number().min(0).max(1).optional(),
    leftOutOf: z.enum(LEFT_OUT_OF).optional(),
  }),
])

const typeDefinition = z.object({
  ...definition,
  color: colorKey,
  icon: z.string().optional(),
  art: typeArt.optional(),
  size: z.object({ width: measure.min(0), height: measure.min(0) }).optional(),
  pivot: z.object({ x: measure, y: measure }).optional(),
  fixedSize: flag,
  inPalette: flag,
  tags: z.array(z.string()).optional(),
  behavior: behaviorSettings.omit({ to: true, room: true }).optional(),
  usedFor: z.array(z.enum(TYPE_USES)).optional(),
  isOpen: flag,
  fields: listOf(field),
})

export const storedTypes = z.object({
  types: listOf(typeDefinition),
  enums: listOf(z.object({ ...definition, flags: flag, numbered: flag, values: listOf(z.object(definition)) })),
  importedFrom: storedImportedFrom,
  ...keepsUnknownKeys,
})

/** `NAME.types.json`. */
const schema = z.codec(storedTypes, z.custom<ProjectTypes>(), {
  decode: (stored): ProjectTypes => ({ kind: 'types', ...stored }),
  encode: (types) => types,
})

const visitReferences: VisitReferences<ProjectTypes> = (original, visit) => {
  const visitorOf = ({ id }: TypeDefinition): ReferenceVisitor => visitingIn({ definition: id }, visit)
  const types = mapKeeping(original.types, (type) =>
    patched(type, { art: type.art && visitArt(type.art, type.name, visitorOf(type)) }),
  )
  const importedFrom = visitImportedFrom(original.importedFrom, visit)
  return mapFields(patched(original, { types, importedFrom }), (each, type) =>
    patched(each, { default: each.default && visitLinks(each.default, `${type.name}.${each.name}`, visitorOf(type)) }),
  )
}

/** A sprite goes out with the maps that have objects of the type, and not with the types. */
function visitArt(art: TypeArt, holder: string, visit: ReferenceVisitor): TypeArt {
  if (art.kind === 'sprite') {
    const { to, animations } = visit({
      role: 'preview',
      to: art.file,
      holder,
      animations: art.animation ? [art.animation] : [],
    })
    return patched(art, { file: to, animation: animations?.[0] ?? art.animation })
  }
  const { file, width, height } = art.image
  const { to, size } = visit({ role: 'art', to: file, holder, size: { width, height } })
  return patched(art, { image: patched(art.image, { file: to, ...size }) })
}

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
  art: mergeValue,
  pivot: mergeValue,
  behavior: mergeBehavior,
  usedFor: mergeValue,
  tags: mergeValue,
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
