// Caches and undo go by identity, so an edit that changes nothing must give back the very same object.

/** `original` with these values, or `original` itself when it has them already. */
export function patched<Of extends object>(original: Of, changes: NoInfer<Partial<Of>>): Of {
  // Most calls change nothing, and should then make nothing either.
  if (!differsIn(original, changes)) return original
  const differing = Object.entries(changes).filter(([key, value]) => Reflect.get(original, key) !== value)
  return { ...original, ...Object.fromEntries(differing) }
}

function differsIn<Of>(original: Of, changes: Partial<Of>): boolean {
  for (const key in changes) if (original[key] !== changes[key]) return true
  return false
}

/** Like `map`, but gives the list itself back when no item changes. */
export function mapKeeping<Item>(items: Item[], change: (item: Item) => Item): Item[] {
  const changed = items.map((item) => change(item))
  return changed.every((item, index) => item === items[index]) ? items : changed
}

/** Passes the item with that id through `change`. */
export function changeById<Of extends { id: string }>(items: Of[], id: string, change: (item: Of) => Of): Of[] {
  return mapKeeping(items, (item) => (item.id === id ? change(item) : item))
}
