const FIVE_DIGITS = 36 ** 5

/** A 52-bit fingerprint, as 11 letters and digits. It tells content apart; it is no defence against forgery. */
export function hashWords(words: Uint32Array, seed = 0): string {
  let high = 0x9e3779b9 ^ seed
  let low = 0x85ebca6b ^ words.length
  for (let index = 0; index < words.length; index++) {
    const word = (words[index] ?? 0) | 0
    high = mix(high ^ word, 0x2c1b3c6d)
    low = mix((low + word) | 0, 0x297a2d39)
  }
  const top = mix(high ^ mix(low, 0x2c1b3c6d), 0x297a2d39) >>> 12
  const bottom = mix(low ^ high, 0x2c1b3c6d) >>> 0
  // In two halves, since only small integers are quick to write out.
  const whole = top * 2 ** 32 + bottom
  const leading = Math.floor(whole / FIVE_DIGITS)
  return digitsOf(leading, 6) + digitsOf(whole - leading * FIVE_DIGITS, 5)
}

function digitsOf(value: number, count: number): string {
  return (value | 0).toString(36).padStart(count, '0')
}

function mix(value: number, odd: number): number {
  const product = Math.imul(value ^ (value >>> 15), odd)
  return product ^ (product >>> 13)
}

const encoder = new TextEncoder()
const asciiWords = new Uint32Array(256)

/** For what the user makes. Random, since two git branches would share a counter. */
export function newId(): string {
  return hashWords(crypto.getRandomValues(new Uint32Array(2)))
}

/** For what is imported, so that importing twice gives the same bytes. Pass names, never absolute paths. */
export function derivedId(...parts: (string | number)[]): string {
  const text = JSON.stringify(parts)
  // ASCII is its own UTF-8, and to make a buffer for each of thousands of ids costs more than hashing them.
  if (text.length > asciiWords.length || /[^ -~]/.test(text)) return hashWords(new Uint32Array(encoder.encode(text)))
  for (let at = 0; at < text.length; at++) asciiWords[at] = text.charCodeAt(at)
  return hashWords(asciiWords.subarray(0, text.length))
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
