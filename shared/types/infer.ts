// Definitions for the free-text types and payloads that are in use.

import { sortBy } from 'es-toolkit'
import { groupBy, mostCommon } from '../base/collections'
import { derivedId } from '../base/ids'
import { uniqueName } from '../base/names'
import { patched } from '../base/patching'
import { behaviorOf } from '../runtime/rooms'
import type { JsonValue, Payload } from '../runtime/spriteData'
import type { TypesChange } from './changes'
import { definitionsOf, nextColor, takenNames } from './edits'
import { isStruct, linkedFile, linkedObject, memberOf } from './links'
import { findDefinition, innermost } from './lookup'
import type { Declaration, Field, Instance, ProjectTypes, Site, ValueType } from './model'
import { holdsPlaces } from './points'
import { withoutDefaults } from './resolve'
import { isColor, isPoint } from './values'

export interface SitedInstance {
  instance: Instance
  site: Site
}

/** A value in use, and how a map declared it or what is in it. */
interface Sample<Value = JsonValue> {
  value: Value
  declared: Site['declared']
}

/** The name of the type that an instance has or, for a notify or a box with none, would get. */
function wantedName({ instance, site }: SitedInstance): string | undefined {
  return instance.type || (site.role === 'notify' || site.role === 'box' ? site.name : undefined)
}

/** A goal object means something with no definition. */
function isBuiltIn({ instance: { type = '' }, site }: SitedInstance): boolean {
  return site.role === 'object' && behaviorOf({ type, name: '', x: 0, y: 0 }) !== undefined
}

/**
 * The free-text types, and the names of the notifies and boxes that have a payload and no type: those among `only`, or
 * else all but the built-in ones.
 */
export function undefinedNames(types: ProjectTypes, uses: SitedInstance[], only?: string[]): string[] {
  const names = uses.flatMap((use) => {
    const name = use.instance.type || use.instance.payload ? wantedName(use) : undefined
    return name !== undefined && (only?.includes(name) ?? !isBuiltIn(use)) ? name : []
  })
  return [...new Set(names)].filter((name) => !findDefinition(definitionsOf(types), name))
}

/**
 * Defines these names so that every instance means what it did. A field that all of them have takes their commonest
 * value as its default, and any other is optional. A property whose values are of different kinds stays free.
 */
export function defineFromUse(before: ProjectTypes, uses: SitedInstance[], names: string[]): TypesChange {
  const wanted = new Set(names)
  const inference = new Inference(before, names)
  for (const use of uses) {
    const name = wantedName(use)
    if (name !== undefined && wanted.has(name))
      inference.add(name, { value: use.instance.payload ?? {}, declared: use.site.declared })
  }
  const onMaps = new Set(uses.filter(({ site }) => site.role === 'object').map(wantedName))
  const types = inference.finish((name) => onMaps.has(name))
  return {
    types,
    carry(instance, site) {
      const type = wantedName({ instance, site })
      if (type === undefined || !wanted.has(type)) return instance
      const typed = patched(instance, { type })
      return site.isFromArt ? typed : withoutDefaults(typed, types)
    },
  }
}

class Inference {
  /** By the name of their type. The members that are structs are here too, under that of theirs. */
  readonly #samples = new Map<string, Sample<Payload>[]>()
  readonly #enumValues = new Map<string, Set<string>>()
  /** The types that exist, or whose fields are worked out. A nested struct is never one of these, so no type holds itself. */
  readonly #taken: Set<string>

  constructor(
    private readonly before: ProjectTypes,
    private readonly wanted: string[],
  ) {
    this.#taken = new Set(takenNames(before))
  }

  add(name: string, sample: Sample<Payload>): void {
    const samples = this.#samples.get(name) ?? []
    this.#samples.set(name, samples)
    samples.push(sample)
  }

  finish(isOnMaps: (name: string) => boolean): ProjectTypes {
    // The list of names grows meanwhile, by the structs that are found.
    const kinds = new Map<string, Map<string, ValueType>>()
    for (const name of this.#samples.keys()) kinds.set(name, this.#kindsOf(name))

    const enums = Array.from(this.#enumValues, ([name, values]) => ({
      id: this.#idOf(name),
      name,
      values: Array.from(values, (value) => ({ id: this.#idOf(name, value), name: value })),
    }))
    let types = { ...this.before, enums: [...this.before.enums, ...enums] }
    for (const [name, held] of kinds) {
      const fields = Array.from(held, ([key, holds]) => this.#field(name, key, holds))
      const type = {
        id: this.#idOf(name),
        name,
        color: nextColor(types),
        ...(!isOnMaps(name) && { inPalette: false }),
        fields,
      }
      types = { ...types, types: [...types.types, type] }
    }
    return types
  }

  #kindsOf(name: string): Map<string, ValueType> {
    this.#taken.add(name)
    // The fullest first, since they give the fields their order.
    const fullestFirst = sortBy(this.#samples.get(name) ?? [], [({ value }) => -Object.keys(value).length])
    const members = fullestFirst.flatMap(({ value, declared }) =>
      Object.entries(value).map(([key, member]) => ({
        key,
        value: member,
        declared: declared && ((path: string[]) => declared([key, ...path])),
      })),
    )
    const kinds = new Map<string, ValueType>()
    for (const [key, samples] of groupBy(members, (member) => member.key)) {
      const holds = key !== '' && this.#kindOf(samples, `${name} ${key}`)
      if (holds) kinds.set(key, holds)
    }
    return kinds
  }

  /** `place` names a struct that has no name of its own. */
  #kindOf(samples: Sample[], place: string): ValueType | undefined {
    const values = samples.map(({ value }) => value)
    const declarations = samples.map(({ declared }) => declared?.([]))
    const isDeclared = (type: string): boolean => declarations.some((each) => each?.type === type)
    const [customType, ...others] = new Set(declarations.map((each) => each?.customType))
    const ownName = others.length === 0 && customType && !this.#taken.has(customType) ? customType : undefined

    if (values.every((value) => typeof value === 'boolean')) return { kind: 'bool' }
    if (values.every((value) => typeof value === 'number')) {
      const isWhole = isDeclared('int') && !isDeclared('float') && values.every(Number.isInteger)
      return isWhole ? { kind: 'number', integer: true } : { kind: 'number' }
    }
    if (values.every((value) => typeof value === 'string')) {
      const areColors = isDeclared('color') ? values.every((each) => !each || isColor(each)) : values.every(isColor)
      if (areColors && !isDeclared('string')) return { kind: 'color' }
      if (!ownName || values.includes('') || this.#samples.has(ownName)) return { kind: 'text' }
      this.#enumValues.set(ownName, new Set([...(this.#enumValues.get(ownName) ?? []), ...values]))
      return { kind: 'enum', enum: this.#idOf(ownName) }
    }
    if (values.every((value) => linkedFile(value))) return { kind: 'file' }
    if (values.every((value) => linkedObject(value) !== undefined)) return { kind: 'reference' }
    if (values.every(isPoint) && !isDeclared('class')) return { kind: 'point' }
    if (values.every((value) => Array.isArray(value))) {
      const items = values.flat().map((value) => ({ value, declared: undefined }))
      const item = items.length > 0 ? this.#kindOf(items, place) : { kind: 'text' as const }
      return item?.kind === 'point' ? { kind: 'path' } : item && { kind: 'list', item }
    }
    if (!values.every(isStruct)) return undefined
    const name =
      ownName && !this.#enumValues.has(ownName)
        ? ownName
        : uniqueName(place, [...this.#taken, ...this.wanted, ...this.#samples.keys(), ...this.#enumValues.keys()])
    values.forEach((value, index) => this.add(name, { value, declared: samples[index]?.declared }))
    return { kind: 'struct', type: this.#idOf(name) }
  }

  #field(type: string, name: string, holds: ValueType): Field {
    const samples = this.#samples.get(type) ?? []
    const values = samples.map(({ value }) => memberOf(value, name))
    const field: Field = { id: this.#idOf(type, name), name, holds }
    // Nothing says that they are places, and moving an object has not changed them so far.
    if (holdsPlaces(innermost(holds), field)) field.points = 'numbers'
    // A default is exported as its field declares it, which must be how every instance did.
    if (!samples.every(({ declared }) => this.#isDeclaredAs(holds, declared?.([name])))) return field
    // An object's id means nothing on another map.
    if (values.some((value) => value === undefined || linkedObject(value))) return field
    return { ...field, default: holds.kind === 'struct' ? {} : mostCommon(values, (value) => JSON.stringify(value)) }
  }

  #isDeclaredAs(holds: ValueType, declared: Declaration | undefined): boolean {
    if (!declared) return true
    const definition = holds.kind === 'enum' ? holds.enum : holds.kind === 'struct' ? holds.type : undefined
    if (definition !== (declared.customType && this.#idOf(declared.customType))) return false
    if (holds.kind === 'number') return declared.type === (holds.integer ? 'int' : 'float')
    return holds.kind !== 'text' || declared.type === 'string'
  }

  /** Derived, so that two branches that define the same names agree. A renamed one may have had this name once. */
  #idOf(...names: string[]): string {
    return derivedId(...names, definitionsOf(this.before).length)
  }
}
