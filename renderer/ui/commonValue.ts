/** What a field shows for a selection: the value that they all have, or undefined when they differ. */
export function commonValue<Item, Value>(items: readonly Item[], read: (item: Item) => Value): Value | undefined {
  const [first, ...rest] = items.map(read)
  return rest.every((value) => value === first) ? first : undefined
}
