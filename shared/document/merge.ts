// The three-way merge: by id and by field. Where two changes conflict, ours holds and the conflict is recorded.

import { difference, intersection, isEqual, isPlainObject, union } from 'es-toolkit'
import { namesOf } from '../base/collections'
import { foldName, nameAllocator } from '../base/names'
import { commonKeys, inOrderOf, interleave, movedKeys } from './keyOrder'

/** One thing three times: as it was, and as each side has it now. */
export interface Versions<Value> {
  base: Value
  ours: Value
  theirs: Value
}

/** Two people's versions of a file. There is no base when each of them made it. */
export type Sides<Value> = Omit<Versions<Value>, 'base'> & { base: Value | null }

export const SIDES = ['ours', 'theirs'] as const
export type Side = (typeof SIDES)[number]

/** One of a list, with what the user calls it. An id has several parts where one of them is a path. */
export interface Item {
  id: string | string[]
  name: string
}

/** A field, or an item of the list in that field. */
export type PathSegment = string | Item

/** A change against a deletion, or two different changes to one value. */
export interface Conflict {
  /** From the top of the document. Empty for the whole of it. */
  path: PathSegment[]
  /** Each side's value. Neither has one when an item was deleted. */
  ours?: unknown
  theirs?: unknown
  /** The side whose change would take the other's work with it, as a deletion does. */
  heldBack?: Side
  /** The values are these fields of what the path leads to, which make sense only together. */
  fields?: string[]
  /** Both sides gave this name or number, each to a different thing. */
  isClash?: boolean
}

/** The values that were chosen to settle conflicts, as a tree of their paths. */
export interface Choices {
  step?: PathSegment
  chosen?: { value: unknown }
  below: Map<string, Choices>
}

/** Where a merge has got to. */
export interface MergeContext {
  path: PathSegment[]
  conflicts: Conflict[]
  rules: Rules
  /** Those for this place and below. Conflicts are settled by merging a document with itself, given these. */
  choices?: Choices | undefined
}

export type Merge<Value> = (versions: Versions<Value>, at: MergeContext) => Value

/** How the fields of these names merge, at any depth. Any other merges by `mergeDeep`. */
export type Rules = Record<string, (versions: Versions<never>, at: MergeContext) => unknown>

type Fields = Record<string, unknown>

export function keyOfStep(step: PathSegment): string {
  return typeof step === 'string' ? `.${step}` : `#${String(step.id)}`
}

/** The id of the item at this place in a path. */
export function idAt(path: PathSegment[], index: number): string {
  const step = path.at(index)
  return typeof step === 'object' ? String(step.id) : ''
}

export function within(at: MergeContext, ...steps: PathSegment[]): MergeContext {
  const choices = steps.reduce<Choices | undefined>((each, step) => each?.below.get(keyOfStep(step)), at.choices)
  return { ...at, path: [...at.path, ...steps], choices }
}

/** The next steps towards chosen values. The document may have nothing there yet. */
export function chosenSteps({ choices }: MergeContext): PathSegment[] {
  return Array.from(choices?.below.values() ?? []).flatMap(({ step }) => step ?? [])
}

export function addConflict({ path, conflicts }: MergeContext, conflict: Omit<Conflict, 'path'>): void {
  conflicts.push({ path, ...conflict })
}

/** For an item that one side deleted, and the other changed or began to use. */
export function addDeletion(at: MergeContext, { ours }: { ours: unknown }): void {
  addConflict(at, { heldBack: ours === undefined ? 'ours' : 'theirs' })
}

export function otherSide(side: Side): Side {
  return side === 'ours' ? 'theirs' : 'ours'
}

export function swapped<Value>({ base, ours, theirs }: Versions<Value>): Versions<Value> {
  return { base, ours: theirs, theirs: ours }
}

export function mapVersions<From, To>(
  { base, ours, theirs }: Versions<From>,
  convert: (from: From) => To,
): Versions<To> {
  return { base: convert(base), ours: convert(ours), theirs: convert(theirs) }
}

/** Deep equality in which a key that is undefined is not there, as edits leave such keys. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, at) => isSame(item, b[at]))
  if (a instanceof Map) {
    return b instanceof Map && a.size === b.size && [...a].every(([key, value]) => isSame(value, b.get(key)))
  }
  if (!isPlainObject(a) || !isPlainObject(b)) return isEqual(a, b)
  return union(Object.keys(a), Object.keys(b)).every((key) => isSame(fieldOf(a, key), fieldOf(b, key)))
}

/** Takes the side that changed. Only when both did, and differently, is `merge` asked. */
export function mergeChanged<Value>(versions: Versions<Value>, at: MergeContext, merge: Merge<Value>): Value {
  const { base, ours, theirs } = versions
  if (at.choices) return at.choices.chosen ? (at.choices.chosen.value as Value) : merge(versions, at)
  if (isSame(base, theirs)) return ours
  if (isSame(base, ours)) return theirs
  return isSame(ours, theirs) ? ours : merge(versions, at)
}

/** For a value that counts as one thing. */
export function mergeValue<Value>(versions: Versions<Value>, at = unrecorded()): Value {
  return mergeChanged(versions, at, () => {
    addConflict(at, { ours: versions.ours, theirs: versions.theirs })
    return versions.ours
  })
}

/** For what the editor keeps for itself, and works out again: ours holds, and nobody is asked. */
export function mergeQuietly<Value>(versions: Versions<Value>, at: MergeContext): Value {
  return mergeDeep(versions, { ...at, conflicts: [] })
}

/** Merges the parts of a small value, but has one conflict for all of them. */
export function asOneConflict<Value>(merge: Merge<Value>): Merge<Value> {
  return (versions, at) => {
    const apart: MergeContext = { ...at, conflicts: [] }
    const ours = merge(versions, apart)
    if (apart.conflicts.length > 0) addConflict(at, { ours, theirs: merge(swapped(versions), apart) })
    return ours
  }
}

/** For an item of a list, which one side may have deleted. */
export function unlessDeleted<Of>(merge: Merge<Of>): Merge<Of | undefined> {
  return (versions, at) => {
    if (versions.ours && versions.theirs) return merge(versions as Versions<Of>, at)
    addDeletion(at, versions)
    return versions.ours
  }
}

/** Objects merge by field, and lists whose items have ids by id. Anything else counts as one thing. */
export function mergeDeep<Value>(versions: Versions<Value>, at: MergeContext): Value {
  const { base, ours, theirs } = versions
  if (isPlainObject(ours) && isPlainObject(theirs)) {
    const fields = mapVersions(versions, (each): Fields => (isPlainObject(each) ? each : {}))
    const chosen = chosenSteps(at).filter((step) => typeof step === 'string')
    const entries = union(Object.keys(ours), [...Object.keys(theirs), ...chosen]).map((key) => {
      const rule = (fieldOf(at.rules, key) ?? mergeDeep) as Merge<unknown>
      const values = mapVersions(fields, (each) => fieldOf(each, key))
      return [key, mergeChanged(values, within(at, key), rule)]
    })
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Value
  }
  const hasIds = (list: unknown = []): boolean =>
    Array.isArray(list) && list.every((item) => isPlainObject(item) && typeof item.id === 'string')
  if (![base, ours, theirs].every((list) => hasIds(list))) return mergeValue(versions, at)
  return listBy<{ id: string }>(({ id }) => id)(versions as Versions<{ id: string }[]>, at) as Value
}

/** For an object that is left out when it is empty, so that its absence deletes nothing but its fields. */
export function mergeSparse<Value extends object>(
  versions: Versions<Value | undefined>,
  at: MergeContext,
): Value | undefined {
  const merged = mergeDeep(
    mapVersions(versions, (each) => each ?? {}),
    at,
  )
  return Object.keys(merged).length > 0 ? (merged as Value) : undefined
}

/** For data whose keys the user chose, to which the rules for fields do not apply. */
export function mergeFreeForm(versions: Versions<object | undefined>, at: MergeContext): object | undefined {
  const entries = withRenamesFollowed(mapVersions(versions, (each) => Object.entries(each ?? {})))
  return mergeSparse(mapVersions(entries, Object.fromEntries<unknown>), { ...at, rules: {} })
}

/** For values that go by name. A name that one side changed, in its place and with its value, changes in all three. */
export function withRenamesFollowed<Value>(lists: Versions<[string, Value][]>): Versions<[string, Value][]> {
  const names = mapVersions(lists, (list) => new Set(list.map(([name]) => name)))
  const renames = new Map<string, string>()
  for (const side of SIDES) {
    const other = names[otherSide(side)]
    lists.base.forEach(([from, value], index) => {
      const [to = from, now] = lists[side][index] ?? []
      const isRename = !names[side].has(from) && !names.base.has(to) && isSame(value, now)
      if (isRename && other.has(from) && !other.has(to)) renames.set(from, to)
    })
  }
  return mapVersions(lists, (list) => list.map(([name, value]) => [renames.get(name) ?? name, value]))
}

/** For a union, whose fields mean the same only while the field `tag` does. */
export function variantBy<Value extends object>(tag: keyof Value): Merge<Value> {
  return (versions, at) => {
    const tags = new Set(Object.values(versions).flatMap((each?: Value) => each?.[tag] ?? []))
    return (tags.size === 1 ? mergeDeep : mergeValue)(versions, at)
  }
}

/** Merges the items of one key with each other. `mergeItem` has no base for an item that both sides added. */
export function mergeEntries<Key, Of>(
  maps: Versions<ReadonlyMap<Key, Of>>,
  at: MergeContext,
  itemOf: (key: Key) => Item,
  mergeItem: Merge<Of | undefined>,
  moreKeys: Key[] = [],
): Map<Key, Of> {
  const merged = new Map<Key, Of>()
  for (const key of new Set([...maps.theirs.keys(), ...maps.ours.keys(), ...moreKeys])) {
    const items = mapVersions(maps, (map) => map.get(key))
    const item = mergeChanged(items, within(at, itemOf(key)), mergeItem)
    if (item !== undefined) merged.set(key, item)
  }
  return merged
}

/** For a list whose items `idOf` tells apart. An absent list is an empty one. */
export function listBy<Of extends object>(
  idOf: (item: Of) => Item['id'],
  mergeItem: Merge<Of> = mergeDeep,
  nameOf: (item: Of, index: number) => string = labelOf,
): Merge<Of[] | undefined> {
  return (versions, at) => {
    const lists = mapVersions(versions, (list) => list ?? [])
    const maps = mapVersions(lists, (list) => new Map(list.map((item) => [String(idOf(item)), item])))
    const hasRepeats = (['base', ...SIDES] as const).some((side) => maps[side].size < lists[side].length)
    if (hasRepeats) return mergeValue(versions, at)
    const steps = new Map<string, Item>()
    for (const list of [lists.theirs, lists.ours]) {
      list.forEach((item, index) => steps.set(String(idOf(item)), { id: idOf(item), name: nameOf(item, index) }))
    }
    const itemOf = (key: string): Item => steps.get(key) ?? { id: key, name: key }
    const items = mergeEntries(maps, at, itemOf, unlessDeleted(mergeItem))
    const keys = mapVersions(maps, (map) => [...map.keys()])
    const merged = mergeKeyOrder(keys, at, itemOf).flatMap((key) => items.get(key) ?? [])
    return merged.length > 0 || (versions.ours && versions.theirs) ? merged : undefined
  }
}

/** What a conflict calls an item: its name, or else its number. */
export function labelOf(item: object, index: number): string {
  return ('name' in item && typeof item.name === 'string' && item.name) || String(index)
}

/** Puts back each item that one side deleted while the other began to use it, which is a conflict. */
export function keepUsed<Of extends { id: string }>(
  merged: Of[],
  { base, ours, theirs }: Versions<Of[]>,
  used: Iterable<string>,
  at: MergeContext,
  nameOf: (item: Of, index: number) => string = labelOf,
): Of[] {
  const [kept, present] = [[...merged], new Set(merged.map(({ id }) => id))]
  for (const id of new Set(used)) {
    if (present.has(id)) continue
    const find = (list: Of[]): Of | undefined => list.find((item) => item.id === id)
    const list = [theirs, ours, base].find(find) ?? []
    const item = find(list)
    if (!item) continue
    kept.splice(list.indexOf(item), 0, item)
    addDeletion(within(at, { id, name: nameOf(item, list.indexOf(item)) }), { ours: find(ours) })
  }
  return kept
}

/** Where each side gave one name to a different item, theirs gets a number, which is a conflict. */
export function withDistinctNames<Of extends { id: string; name: string }>(
  merged: Of[],
  sides: Versions<{ id: string; name: string }[] | undefined>,
  at: MergeContext,
): Of[] {
  const has = (side: Side, item: Of): boolean =>
    sides[side]?.some(({ id, name }) => id === item.id && name === item.name) ?? false
  const unique = nameAllocator(namesOf(merged))
  return merged.map((item) => {
    const isRival = (other: Of): boolean =>
      other.id !== item.id &&
      foldName(other.name) === foldName(item.name) &&
      !SIDES.some((side) => has(side, item) && has(side, other))
    // A name that has been chosen takes the place of the one that was there.
    const keepsName = has('ours', item) !== (at.choices !== undefined)
    if (keepsName || !merged.some(isRival)) return item
    const name = unique(item.name)
    addConflict(within(at, { id: item.id, name: item.name }, 'name'), { ours: name, theirs: item.name, isClash: true })
    return { ...item, name }
  })
}

/** Our item, with these fields merged. */
export function mergeFields<Of extends object>(versions: Versions<Of>, keys: (keyof Of)[]): Of {
  const merged = { ...versions.ours }
  for (const key of keys) {
    merged[key] = mergeValue(mapVersions(versions, (item) => item[key]))
    if (merged[key] === undefined) delete merged[key]
  }
  return merged
}

/** By id, for a merge in which ours always holds, as against changed art. */
export function mergeList<Of extends { id: string }>(
  lists: Versions<Of[]>,
  mergeItem: (versions: Versions<Of>) => Of = mergeValue,
): Of[] {
  const merge = listBy<Of>(
    ({ id }) => id,
    (versions) => (versions.base ? mergeItem(versions) : versions.ours),
  )
  return merge(lists, unrecorded()) ?? []
}

/** Our ids with their new ones among them, in their order unless we chose another. */
export function mergeOrder(lists: Versions<{ id: string }[]>): string[] {
  return interleave(mapVersions(lists, (list) => list.map(({ id }) => id)))
}

/** The same whichever side is ours, but for what both added in one place. Moving one item two ways is a conflict. */
export function mergeKeyOrder(keys: Versions<string[]>, list: MergeContext, itemOf: (key: string) => Item): string[] {
  const at = within(list, 'order')
  if (at.choices?.chosen) return inOrderOf(keys.ours, at.choices.chosen.value as Item[])
  const common = commonKeys(keys)
  const moved = mapVersions(common, (order) => movedKeys(common.base, order))
  if (moved.ours.length > 0 && moved.theirs.length > 0 && intersection(moved.ours, moved.theirs).length === 0) {
    // Each side moved different items, which are then placed as if that side had added them.
    const base = difference(keys.base, [...moved.ours, ...moved.theirs])
    return interleave({ base, ours: difference(keys.ours, moved.theirs), theirs: difference(keys.theirs, moved.ours) })
  }
  const order = mergeChanged(common, at, ({ ours, theirs }) => {
    const differs = (key: string, index: number): boolean => key !== theirs[index]
    const stretch = (all: string[]): Item[] =>
      all.slice(ours.findIndex(differs), ours.findLastIndex(differs) + 1).map(itemOf)
    addConflict(at, { ours: stretch(ours), theirs: stretch(theirs) })
    return ours
  })
  const isTheirOrder = order !== common.ours
  // New items are placed among those of the side that reordered.
  return isTheirOrder
    ? union(interleave({ ...keys, ours: keys.theirs, theirs: keys.ours }), keys.ours)
    : interleave(keys)
}

export function unrecorded(): MergeContext {
  return { path: [], conflicts: [], rules: {} }
}

/** A payload may have a key such as `constructor`, which every object inherits. */
function fieldOf<Value>(fields: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(fields, key) ? fields[key] : undefined
}
