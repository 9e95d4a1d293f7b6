// The three-way merge: by id and by field. Where two changes conflict, ours holds and the conflict is recorded.

import { difference, intersection, isEqual, isPlainObject, union } from 'es-toolkit'

/** One thing three times: as it was, and as each side has it now. */
export interface Versions<Value> {
  base: Value
  ours: Value
  theirs: Value
}

/** A change against a deletion, or two different changes to one value. */
export interface Conflict {
  /** Fields, and the names of items, from the top of the document. Empty for the whole of it. */
  path: string[]
  /** Undefined on the side that deleted it. */
  ours: unknown
  theirs: unknown
}

/** Where a merge has got to. */
export interface Place {
  path: string[]
  conflicts: Conflict[]
  rules: Rules
}

export type Merge<Value> = (versions: Versions<Value>, at: Place) => Value

/** How the fields of these names merge, at any depth. Any other merges by `mergeDeep`. */
export type Rules = Record<string, (versions: Versions<never>, at: Place) => unknown>

type Fields = Record<string, unknown>

export function within(at: Place, ...steps: string[]): Place {
  return { ...at, path: [...at.path, ...steps] }
}

export function addConflict({ path, conflicts }: Place, { ours, theirs }: Omit<Conflict, 'path'>): void {
  conflicts.push({ path, ours, theirs })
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
export function mergeChanged<Value>(versions: Versions<Value>, at: Place, merge: Merge<Value>): Value {
  const { base, ours, theirs } = versions
  if (isSame(base, theirs)) return ours
  if (isSame(base, ours)) return theirs
  return isSame(ours, theirs) ? ours : merge(versions, at)
}

/** For a value that counts as one thing. */
export function mergeValue<Value>(versions: Versions<Value>, at = unrecorded()): Value {
  return mergeChanged(versions, at, () => {
    addConflict(at, versions)
    return versions.ours
  })
}

/** Objects merge by field, and lists whose items have ids by id. Anything else counts as one thing. */
export function mergeDeep<Value>(versions: Versions<Value>, at: Place): Value {
  const { base, ours, theirs } = versions
  if (isPlainObject(ours) && isPlainObject(theirs)) {
    const fields = mapVersions(versions, (each): Fields => (isPlainObject(each) ? each : {}))
    const entries = union(Object.keys(ours), Object.keys(theirs)).map((key) => {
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
export function mergeSparse<Value extends object>(versions: Versions<Value | undefined>, at: Place): Value | undefined {
  const merged = mergeDeep(
    mapVersions(versions, (each) => each ?? {}),
    at,
  )
  return Object.keys(merged).length > 0 ? (merged as Value) : undefined
}

/** For data whose keys the user chose, to which the rules for fields do not apply. */
export function mergeFreeForm(versions: Versions<object | undefined>, at: Place): object | undefined {
  return mergeSparse(versions, { ...at, rules: {} })
}

/** For a union, whose fields mean the same only while the field `tag` does. */
export function variantBy<Value extends object>(tag: keyof Value): Merge<Value> {
  return (versions, at) => {
    const tags = new Set(Object.values(versions).flatMap((each?: Value) => each?.[tag] ?? []))
    return (tags.size === 1 ? mergeDeep : mergeValue)(versions, at)
  }
}

/** Merges the items of one key with each other. `mergeItem` has no base for an item that both sides added. */
export function mergeEntries<Key, Item>(
  maps: Versions<ReadonlyMap<Key, Item>>,
  at: Place,
  nameOf: (key: Key, item: Item) => string,
  mergeItem: Merge<Item | undefined> = mergeDeep,
): Map<Key, Item> {
  const merged = new Map<Key, Item>()
  for (const [key, either] of new Map([...maps.theirs, ...maps.ours])) {
    const items = mapVersions(maps, (map) => map.get(key))
    const item = mergeChanged(items, within(at, nameOf(key, either)), mergeItem)
    if (item !== undefined) merged.set(key, item)
  }
  return merged
}

/** For a list whose items `keyOf` tells apart. An absent list is an empty one. */
export function listBy<Item extends object>(
  keyOf: (item: Item) => string,
  mergeItem: Merge<Item> = mergeDeep,
): Merge<Item[] | undefined> {
  return (versions, at) => {
    const lists = mapVersions(versions, (list) => list ?? [])
    const maps = mapVersions(lists, (list) => new Map(list.map((item) => [keyOf(item), item])))
    const hasRepeats = (['base', 'ours', 'theirs'] as const).some((side) => maps[side].size < lists[side].length)
    if (hasRepeats) return mergeValue(versions, at)
    const items = mergeEntries(maps, at, labelOf, (each, place) =>
      each.ours && each.theirs ? mergeItem(each as Versions<Item>, place) : mergeValue(each, place),
    )
    const order = mergeKeyOrder(
      mapVersions(maps, (map) => [...map.keys()]),
      at,
    )
    const merged = order.flatMap((key) => items.get(key) ?? [])
    return merged.length > 0 || (versions.ours && versions.theirs) ? merged : undefined
  }
}

/** What a conflict calls an item. */
export function labelOf(key: string, item: object): string {
  return ('name' in item && typeof item.name === 'string' && item.name) || key
}

/** Puts back each item that one side deleted while the other began to use it, which is a conflict. */
export function keepUsed<Item extends { id: string }>(
  merged: Item[],
  { base, ours, theirs }: Versions<Item[]>,
  used: Iterable<string>,
  at: Place,
): Item[] {
  const [kept, present] = [[...merged], new Set(merged.map(({ id }) => id))]
  for (const id of new Set(used)) {
    if (present.has(id)) continue
    const find = (list: Item[]): Item | undefined => list.find((item) => item.id === id)
    const list = [theirs, ours, base].find(find) ?? []
    const item = find(list)
    if (!item) continue
    kept.splice(list.indexOf(item), 0, item)
    addConflict(within(at, labelOf(id, item)), { ours: find(ours), theirs: find(theirs) })
  }
  return kept
}

/** Our item, with these fields merged. */
export function mergeFields<Item extends object>(versions: Versions<Item>, keys: (keyof Item)[]): Item {
  const merged = { ...versions.ours }
  for (const key of keys) {
    merged[key] = mergeValue(mapVersions(versions, (item) => item[key]))
    if (merged[key] === undefined) delete merged[key]
  }
  return merged
}

/** By id, for a merge in which ours always holds, as against changed art. */
export function mergeList<Item extends { id: string }>(
  lists: Versions<Item[]>,
  mergeItem: (versions: Versions<Item>) => Item = mergeValue,
): Item[] {
  const merge = listBy<Item>(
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
export function mergeKeyOrder(keys: Versions<string[]>, at: Place): string[] {
  const common = commonKeys(keys)
  const moved = mapVersions(common, (order) => movedKeys(common.base, order))
  if (moved.ours.length > 0 && moved.theirs.length > 0 && intersection(moved.ours, moved.theirs).length === 0) {
    // Each side moved different items, which are then placed as if that side had added them.
    const base = difference(keys.base, [...moved.ours, ...moved.theirs])
    return interleave({ base, ours: difference(keys.ours, moved.theirs), theirs: difference(keys.theirs, moved.ours) })
  }
  const isTheirOrder = mergeValue(common, at) !== common.ours
  // New items are placed among those of the side that reordered.
  return isTheirOrder
    ? union(interleave({ ...keys, ours: keys.theirs, theirs: keys.ours }), keys.ours)
    : interleave(keys)
}

/** The fewest keys whose moving turns one order into the other: those outside a longest increasing subsequence. */
function movedKeys(before: string[], after: string[]): string[] {
  type Run = { key: string; place: number; previous: Run | undefined }
  const places = new Map(before.map((key, place) => [key, place]))
  const ends: Run[] = []
  for (const key of after) {
    const place = places.get(key) ?? 0
    const length = ends.findLastIndex((end) => end.place < place) + 1
    ends[length] = { key, place, previous: ends[length - 1] }
  }
  const moved = new Set(after)
  for (let run = ends.at(-1); run; run = run.previous) moved.delete(run.key)
  return [...moved]
}

function commonKeys(keys: Versions<string[]>): Versions<string[]> {
  const { base, ours, theirs } = mapVersions(keys, (list) => new Set(list))
  return mapVersions(keys, (list) => list.filter((key) => base.has(key) && ours.has(key) && theirs.has(key)))
}

function interleave(keys: Versions<string[]>): string[] {
  const queue = mergeValue(commonKeys(keys))
  const [common, base, theirs] = [new Set(queue), new Set(keys.base), new Set(keys.theirs)]
  let turn = 0
  const order = keys.ours.map((key) => (common.has(key) ? (queue[turn++] ?? key) : key))
  const placed = new Set(order)
  let before: string | undefined
  keys.theirs.forEach((key, index) => {
    if (!base.has(key) && !placed.has(key)) {
      const after = keys.theirs.find((other, at) => at > index && placed.has(other))
      order.splice(placeBetween(order, before, after, theirs), 0, key)
      placed.add(key)
    }
    if (placed.has(key)) before = key
  })
  return order
}

function placeBetween(
  order: string[],
  before: string | undefined,
  after: string | undefined,
  theirs: Set<string>,
): number {
  const afterIndex = after === undefined ? order.length : order.indexOf(after)
  if (before === undefined) return afterIndex
  const beforeIndex = order.indexOf(before)
  const isReversed = afterIndex === beforeIndex - 1
  if (isReversed) return beforeIndex
  // What we put after an item, such as its duplicate, stays with it.
  const next = order.findIndex((id, index) => index > beforeIndex && theirs.has(id))
  return next < 0 ? order.length : next
}

function unrecorded(): Place {
  return { path: [], conflicts: [], rules: {} }
}

/** A payload may have a key such as `constructor`, which every object inherits. */
function fieldOf<Value>(fields: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(fields, key) ? fields[key] : undefined
}
