// Documents are immutable, so two revisions share whatever an edit left alone, and comparing them costs what it changed.

type Key = string | number
type Container = Record<string, unknown> | unknown[] | Map<Key, unknown>

/** Replaces `count` items of an array by those that were at `sources`; -1 makes room for a new one. */
interface Splice {
  start: number
  count: number
  sources: number[]
}

export type Change = { path: Key[] } & ({ put: unknown } | { remove: true } | { splice: Splice })

/** What turns one value into the other. Each chunk of a grid is a change of its own, so none is large. */
export function* changesBetween(before: unknown, after: unknown, path: Key[] = []): Generator<Change> {
  if (isSame(before, after)) return
  if (before instanceof Map && after instanceof Map) yield* entryChanges(before, after, path)
  else if (Array.isArray(before) && Array.isArray(after)) yield* itemChanges(before, after, path)
  else if (isObject(before) && isObject(after) && (keepsKeyOrder(before, after) || holdsMap(after))) {
    yield* entryChanges(new Map(Object.entries(before)), new Map(Object.entries(after)), path)
  } else if (holdsMap(after)) {
    const empty = after instanceof Map ? new Map() : Array.isArray(after) ? [] : {}
    yield { path, put: empty }
    yield* changesBetween(empty, after, path)
  } else yield { path, put: after }
}

/** Leaves `value` as it was. */
export function withChanges(value: unknown, changes: Iterable<Change>): unknown {
  const copies = new WeakSet<object>()
  function apply(node: unknown, change: Change, depth: number): unknown {
    const key = change.path[depth]
    if (key === undefined) return 'splice' in change ? spliced(node, change.splice) : 'put' in change && change.put
    const copy = copies.has(node as Container) ? (node as Container) : copyOf(node)
    copies.add(copy)
    if ('remove' in change && depth === change.path.length - 1) remove(copy, key)
    else write(copy, key, apply(copy instanceof Map ? copy.get(key) : Reflect.get(copy, key), change, depth + 1))
    return copy
  }
  for (const change of changes) value = apply(value, change, 0)
  return value
}

function* entryChanges(before: Map<Key, unknown>, after: Map<Key, unknown>, path: Key[]): Generator<Change> {
  for (const key of before.keys()) if (!after.has(key)) yield { path: [...path, key], remove: true }
  for (const [key, value] of after) {
    if (before.get(key) !== value) yield* changesBetween(before.get(key), value, [...path, key])
  }
}

/** Items are followed by their ids, so that a layer that moves up the list takes no cells with it. */
function* itemChanges(before: unknown[], after: unknown[], path: Key[]): Generator<Change> {
  const unclaimed = new Map(before.map((item, index) => [idOf(item) ?? index, index]))
  const sources = after.map((item, index) => {
    const id = idOf(item) ?? index
    const source = unclaimed.get(id) ?? -1
    unclaimed.delete(id)
    return source
  })
  const shortest = Math.min(before.length, after.length)
  let [start, tail] = [0, 0]
  while (start < shortest && sources[start] === start) start++
  while (start + tail < shortest && sources.at(-1 - tail) === before.length - 1 - tail) tail++
  const splice = { start, count: before.length - start - tail, sources: sources.slice(start, after.length - tail) }
  if (splice.count > 0 || splice.sources.length > 0) yield { path, splice }
  for (const [index, source] of sources.entries()) {
    if (before[source] !== after[index]) yield* changesBetween(before[source], after[index], [...path, index])
  }
}

function isSame(a: unknown, b: unknown): boolean {
  if (a === b || !(a instanceof Uint32Array && b instanceof Uint32Array)) return a === b
  // A document that comes back from another process has the same cells in new chunks.
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false
  return a.length === b.length
}

/** A payload's keys are in the order that the user gave them. */
function keepsKeyOrder(before: object, after: object): boolean {
  const keys = Object.keys(after)
  const kept = Object.keys(before).filter((key) => Object.hasOwn(after, key))
  return kept.every((key, index) => key === keys[index])
}

function holdsMap(value: unknown): boolean {
  return value instanceof Map || ((Array.isArray(value) || isObject(value)) && Object.values(value).some(holdsMap))
}

function isObject(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]'
}

function idOf(item: unknown): string | undefined {
  return isObject(item) && typeof item.id === 'string' ? item.id : undefined
}

function spliced(node: unknown, { start, count, sources }: Splice): unknown[] {
  const items = node as unknown[]
  return [...items.slice(0, start), ...sources.map((source) => items[source]), ...items.slice(start + count)]
}

function copyOf(node: unknown): Container {
  if (node instanceof Map) return new Map(node)
  if (Array.isArray(node)) return [...node]
  if (isObject(node)) return { ...node }
  throw new TypeError('These changes were made to another value')
}

function write(container: Container, key: Key, value: unknown): void {
  if (container instanceof Map) container.set(key, value)
  // Assignment would take a key named `__proto__` for the prototype.
  else Object.defineProperty(container, key, { value, enumerable: true, writable: true, configurable: true })
}

function remove(container: Container, key: Key): void {
  if (container instanceof Map) container.delete(key)
  else Reflect.deleteProperty(container, key)
}
