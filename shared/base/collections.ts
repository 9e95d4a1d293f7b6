import { group } from 'd3-array'
import { maxBy } from 'es-toolkit'

/** `Map.groupBy`, which Node 20 lacks. No group is empty, which the library's own types do not say. */
export const groupBy = group as unknown as <Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
) => Map<Key, [Item, ...Item[]]>

export function byId<Item extends { id: string }>(items: readonly Item[]): Map<string, Item> {
  return new Map(items.map((item) => [item.id, item]))
}

export function idsOf(items: readonly { id: string }[]): string[] {
  return items.map(({ id }) => id)
}

export function namesOf(items: readonly { name: string }[]): string[] {
  return items.map(({ name }) => name)
}

/** Of several that are equally common, the first. Items are alike when their keys are. */
export function mostCommon<Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => unknown = (item) => item,
): Item | undefined {
  return maxBy([...groupBy(items, keyOf).values()], ({ length }) => length)?.[0]
}

/** By identity, in order. */
export function haveSameItems(one: ArrayLike<unknown>, other: ArrayLike<unknown>): boolean {
  if (one === other) return true
  if (one.length !== other.length) return false
  for (let index = 0; index < one.length; index++) if (one[index] !== other[index]) return false
  return true
}
