import { unknownName } from './checks.js'

export const fold = (name: string): string => name.normalize('NFC').toLowerCase()

/** As a `NameTable` would, for a list that is asked once. */
export function findNamed<Item extends { name: string }>(items: readonly Item[], name: string): Item | undefined {
  return items.find((item) => item.name === name) ?? items.find((item) => fold(item.name) === fold(name))
}

/** Finds things by name, whatever its case and however its Hangul is composed. */
export class NameTable<Value> {
  readonly #what: string
  readonly #exact = new Map<string, Value>()
  readonly #folded = new Map<string, Value>()

  constructor(what: string, entries: [name: string, value: Value][]) {
    this.#what = what
    for (const [name, value] of entries) {
      if (!this.#exact.has(name)) this.#exact.set(name, value)
      if (!this.#folded.has(fold(name))) this.#folded.set(fold(name), value)
    }
  }

  find(name: string): Value | undefined {
    return this.#exact.get(name) ?? (typeof name === 'string' ? this.#folded.get(fold(name)) : undefined)
  }

  get(name: string): Value {
    const value = this.find(name)
    if (value === undefined) throw unknownName(this.#what, name, this.#exact.keys())
    return value
  }
}
