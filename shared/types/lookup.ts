import weakMemoize from '@emotion/weak-memoize'
import { LIMITS } from '../base/limits'
import { byId } from '../base/collections'
import type { Definition, EnumDefinition, Field, ProjectTypes, TypeDefinition, ValueType } from './model'

/** The most values that a type's defaults may come to, through all of its structs. */
export const MAX_DEFAULT_VALUES = 10_000

const tableByName = weakMemoize((list: Definition[]) => {
  const former = list.flatMap((each) => (each.formerNames ?? []).map((name) => [name, each] as const))
  return new Map([...former, ...list.toReversed().map((each) => [each.name, each] as const)])
})

/** The one that has this name or, failing that, had it. */
export function findDefinition<Of extends Definition>(list: Of[], name: string | undefined): Of | undefined {
  return name === undefined ? undefined : (tableByName(list).get(name) as Of | undefined)
}

const typesById = weakMemoize(({ types }: ProjectTypes) => byId(types))

export function structOf(types: ProjectTypes, holds: ValueType | undefined): TypeDefinition | undefined {
  return holds?.kind === 'struct' ? typesById(types).get(holds.type) : undefined
}

export function enumOf({ enums }: ProjectTypes, holds: ValueType | undefined): EnumDefinition | undefined {
  return holds?.kind === 'enum' ? enums.find(({ id }) => id === holds.enum) : undefined
}

/** What an instance's whole payload holds. */
export function asStruct({ id }: TypeDefinition): ValueType {
  return { kind: 'struct', type: id }
}

/** What is in a list, through any lists in that. */
export function innermost(holds: ValueType): ValueType {
  return holds.kind === 'list' ? innermost(holds.item) : holds
}

/** The fields that hold this type or enum. */
export function fieldsHolding(types: ProjectTypes, id: string): { type: TypeDefinition; field: Field }[] {
  return types.types.flatMap((type) =>
    type.fields.flatMap((field) => {
      const holds = innermost(field.holds)
      return (structOf(types, holds) ?? enumOf(types, holds))?.id === id ? { type, field } : []
    }),
  )
}

/** False where `type` would come to hold itself. */
export function mayHold(types: ProjectTypes, type: TypeDefinition, struct: TypeDefinition): boolean {
  // The set grows meanwhile.
  const holders = new Set([type.id])
  for (const id of holders) for (const holder of fieldsHolding(types, id)) holders.add(holder.type.id)
  return !holders.has(struct.id)
}

/** How many values a type's defaults come to, and how many levels deep. */
interface Extent {
  size: number
  depth: number
}

const ENDLESS: Extent = { size: Infinity, depth: Infinity }

const extentsOf = weakMemoize((_types: ProjectTypes) => new Map<TypeDefinition, Extent>())

/** False for one that holds itself, as a merge may leave it, or is too large. Its defaults are then not filled in. */
export function isBounded(types: ProjectTypes, type: TypeDefinition): boolean {
  const { size, depth } = extentOf(types, type, 1)
  return size <= MAX_DEFAULT_VALUES && depth <= LIMITS.nesting
}

function extentOf(types: ProjectTypes, type: TypeDefinition, level: number): Extent {
  const extents = extentsOf(types)
  const known = extents.get(type)
  if (known || level > LIMITS.nesting) return known ?? ENDLESS
  extents.set(type, ENDLESS)
  const extent = { size: type.fields.length, depth: 1 }
  for (const field of type.fields) {
    const struct = structOf(types, innermost(field.holds))
    if (!struct) continue
    const { size, depth } = extentOf(types, struct, level + 1)
    extent.size += size * Math.max(1, countItems(field.default))
    extent.depth = Math.max(extent.depth, depth + 1)
  }
  extents.set(type, extent)
  return extent
}

/** Counts the structs too, since what one overrules may be a list of more. */
function countItems(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0
  return Object.values(value).reduce((sum: number, each) => sum + countItems(each), Array.isArray(value) ? 0 : 1)
}
