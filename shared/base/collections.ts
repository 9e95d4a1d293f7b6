/** `Map.groupBy`, which Node 20 lacks. */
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

export function byId<Item extends { id: string }>(items: readonly Item[]): Map<string, Item> {
  return new Map(items.map((item) => [item.id, item]))
}

/** Maps in order, with at most `limit` calls under way. After a failure it starts no more. */
export async function mapConcurrently<Item, Result>(
  items: Iterable<Item> | AsyncIterable<Item>,
  limit: number,
  convert: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = []
  const queue = (async function* (): AsyncGenerator<[number, Item]> {
    let index = 0
    for await (const item of items) yield [index++, item]
  })()
  async function work(): Promise<void> {
    for await (const [index, item] of queue) results[index] = await convert(item)
  }
  await Promise.all(Array.from({ length: limit }, work))
  return results
}

/** Of several that are equally common, the first. Items are alike when their keys are. */
export function commonest<Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => unknown = (item) => item,
): Item | undefined {
  let largest: Item[] = []
  for (const group of groupBy(items, keyOf).values()) if (group.length > largest.length) largest = group
  return largest[0]
}

/** Computes once for each object, and forgets when the object is gone. */
export function oncePer<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, { value: Value }>()
  return (key) => {
    let entry = known.get(key)
    if (!entry) known.set(key, (entry = { value: compute(key) }))
    return entry.value
  }
}
