import { maxBy } from 'es-toolkit'

/** `Map.groupBy`, which Node 20 lacks. No group is empty. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>()
  for (const item of items) {
    const key = keyOf(item)
    const group = groups.get(key)
    if (group) group.push(item)
    else groups.set(key, [item])
  }
  return groups
}

const MOST_REMEMBERED = 4096

/** Memoizes a pure function of a text. It forgets all once it is full, so it may last as long as the window. */
export function memoizeByText<Result>(work: (text: string) => Result): (text: string) => Result {
  const known = new Map<string, { result: Result }>()
  return (text) => {
    if (known.size === MOST_REMEMBERED) known.clear()
    let entry = known.get(text)
    if (!entry) known.set(text, (entry = { result: work(text) }))
    return entry.result
  }
}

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
