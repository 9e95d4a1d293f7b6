// The order of a list's items, by their keys, when two people have added and moved some.

import { intersection, isEqual } from 'es-toolkit'
import type { Item, Versions } from './merge'

/** These items change places among themselves. */
export function inOrderOf(keys: string[], items: Item[]): string[] {
  const queue = intersection([...new Set(items.map(({ id }) => String(id)))], keys)
  const moved = new Set(queue)
  let turn = 0
  return keys.map((key) => (moved.has(key) ? (queue[turn++] ?? key) : key))
}

/** The fewest keys whose moving turns one order into the other: those outside a longest increasing subsequence. */
export function movedKeys(before: string[], after: string[]): string[] {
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

/** Each version's order of the keys that all three have. */
export function commonKeys({ base, ours, theirs }: Versions<string[]>): Versions<string[]> {
  const common = intersection(intersection(base, ours), theirs)
  return { base: common, ours: intersection(ours, common), theirs: intersection(theirs, common) }
}

/** Our keys with their new ones among them, in their order unless we chose another. */
export function interleave(keys: Versions<string[]>): string[] {
  const orders = commonKeys(keys)
  const queue = isEqual(orders.base, orders.ours) ? orders.theirs : orders.ours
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
