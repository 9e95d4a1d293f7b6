import { hashWords } from './hash'

const encoder = new TextEncoder()

/** For what the user makes. Random, since two git branches would share a counter. */
export function newId(): string {
  return hashWords(crypto.getRandomValues(new Uint32Array(2)))
}

/** For what is imported, so that importing twice gives the same bytes. Pass names, never absolute paths. */
export function derivedId(...parts: (string | number)[]): string {
  return hashWords(new Uint32Array(encoder.encode(JSON.stringify(parts))))
}

/** Ids for the named things of one owner. They count namesakes rather than places, so they outlive an insertion. */
export function withDerivedIds<Item extends { name: string }>(
  items: Item[],
  ...owner: string[]
): (Item & { id: string })[] {
  const namesakes = new Map<string, number>()
  return items.map((item) => {
    const ordinal = namesakes.get(item.name) ?? 0
    namesakes.set(item.name, ordinal + 1)
    return { id: derivedId(...owner, item.name, ordinal), ...item }
  })
}
