import { isRecord } from '../../../base/text/parseJson'
import type { Reading } from '../../../convert/maps/reading'
import type { TiledProperty } from '../../../convert/tiled/schema'
import type { CustomType } from '../read/projectFiles'

export interface TiledReading extends Reading {
  classes: Classes
}

/** With the file that defines it, which its paths are relative to. */
export type DefinedType = CustomType & { file: string }

/** A project's classes and enums, and what they say of the properties that are read. */
export class Classes {
  /** The first item that was read of each list member, by its class and name. */
  readonly #items = new Map<string, TiledProperty>()

  constructor(readonly all: DefinedType[] = []) {}

  /** The one that a property's `propertytype` names. */
  ofValues(name: string | undefined): DefinedType | undefined {
    return this.all.find((each) => each.name === name && (each.type !== 'class' || each.useAs.includes('property')))
  }

  /**
   * With the `members` of a class or a list. JSON gives a class's as bare values, so only the class knows which are
   * files, colours or objects.
   */
  typed(property: TiledProperty, owner?: string): TiledProperty {
    const { name, type, propertytype, value } = property
    if (type === 'list' && Array.isArray(value)) {
      const items = value.map((item: unknown) => this.typed(asItem(item)))
      const key = JSON.stringify([owner, name])
      if (items[0] && !this.#items.has(key)) this.#items.set(key, items[0])
      return { ...property, members: items }
    }
    if (type !== 'class') return property
    const declared = this.ofValues(propertytype)?.members ?? []
    const members =
      property.members ??
      Object.entries(isRecord(value) ? value : {}).map(([member, own]) => {
        const usual = declared.find((each) => each.name === member)
        return usual && typeof usual.value === typeof own ? { ...usual, value: own } : typedByValue(member, own)
      })
    return { ...property, members: members.map((member) => this.typed(member, propertytype)) }
  }

  /** Tiled's lists may hold anything, so only an item says what one is meant for. */
  itemOf(owner: string, member: string): TiledProperty | undefined {
    return this.#items.get(JSON.stringify([owner, member]))
  }
}

function typedByValue(name: string, value: unknown): TiledProperty {
  if (typeof value === 'number') return { name, type: Number.isInteger(value) ? 'int' : 'float', value }
  if (typeof value === 'boolean') return { name, type: 'bool', value }
  if (Array.isArray(value)) return { name, type: 'list', value }
  return { name, type: isRecord(value) ? 'class' : 'string', value }
}

/** A project spells it `propertyType`, and a map `propertytype`. */
function asItem(item: unknown): TiledProperty {
  if (!isRecord(item) || typeof item.type !== 'string') return typedByValue('', item)
  const named = item.propertytype ?? item.propertyType
  return { ...item, name: '', type: item.type, propertytype: typeof named === 'string' ? named : undefined }
}
