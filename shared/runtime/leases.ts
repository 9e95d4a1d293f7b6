interface Entry<Value> {
  holders: number
  loading: Promise<Value>
  loaded?: { value: Value }
}

/** Loads each key once, however many hold it, and frees it when the last lets go. A failed load is not remembered. */
export class Leases<Value> {
  readonly #entries = new Map<string, Entry<Value>>()
  readonly #load: (key: string) => Value | Promise<Value>
  readonly #free: (value: Value, key: string) => void

  constructor(load: (key: string) => Value | Promise<Value>, free: (value: Value, key: string) => void) {
    this.#load = load
    this.#free = free
  }

  get held(): string[] {
    return [...this.#entries].filter(([, { holders }]) => holders > 0).map(([key]) => key)
  }

  acquire(key: string): Promise<Value> {
    const entry = this.#entries.get(key) ?? this.#start(key)
    entry.holders++
    return entry.loading
  }

  /** False if nothing holds the key. */
  release(key: string): boolean {
    const entry = this.#entries.get(key)
    if (!entry || entry.holders === 0) return false
    entry.holders--
    this.#freeIfUnheld(key, entry)
    return true
  }

  #start(key: string): Entry<Value> {
    const loading = new Promise<Value>((resolve) => resolve(this.#load(key))).then(
      (value) => {
        entry.loaded = { value }
        this.#freeIfUnheld(key, entry)
        return value
      },
      (error: unknown) => {
        this.#entries.delete(key)
        throw error
      },
    )
    const entry: Entry<Value> = { holders: 0, loading }
    this.#entries.set(key, entry)
    return entry
  }

  #freeIfUnheld(key: string, { holders, loaded }: Entry<Value>): void {
    if (holders > 0 || !loaded) return
    this.#entries.delete(key)
    this.#free(loaded.value, key)
  }
}
