import { isDeepStrictEqual } from 'node:util'
import { isWithin } from '#shared/base/paths'

/** What lies behind a `WorkCache`'s `recall` and `reuse`: the parts of an import that outlive a change to one of its files. */
export class ImportMemory {
  /** By file, then by topic. */
  readonly #readings = new Map<string, Map<string, Promise<unknown>>>()
  readonly #results = new Map<string, { inputs: unknown[]; result: unknown }>()

  recall<Result>(file: string, topic: string, work: () => Promise<Result>): Promise<Result> {
    const topics = this.#readings.get(file) ?? new Map<string, Promise<unknown>>()
    const reading = topics.get(topic) ?? work()
    this.#readings.set(file, topics.set(topic, reading))
    return reading as Promise<Result>
  }

  reuse<Result>(name: string, inputs: unknown[], work: () => Result): Result {
    const known = this.#results.get(name)
    const result = known && isDeepStrictEqual(known.inputs, inputs) ? (known.result as Result) : work()
    this.#results.set(name, { inputs, result })
    return result
  }

  /** A path may be a file's, or a folder's above it. */
  forget(changed: string[]): void {
    for (const path of changed) {
      if (this.#readings.delete(path)) continue
      for (const file of this.#readings.keys()) if (isWithin(path, file)) this.#readings.delete(file)
    }
  }
}
