import { InputError, warning, type Problem } from '../base/problems'
import type { MessageKey } from '../messages/translate'

const MAX_LISTED = 100

/** Gathers what there is to tell about one file: one warning for each kind of thing, which lists the things. */
export class Notes {
  readonly #itemsByKey = new Map<MessageKey, Set<string>>()
  readonly #causes: Problem[] = []

  constructor(readonly file: string) {}

  add(key: MessageKey, item = ''): void {
    this.#itemsByKey.set(key, (this.#itemsByKey.get(key) ?? new Set<string>()).add(item))
  }

  /** For a file that the work can go on without: what is wrong with it becomes a warning, and the result undefined. */
  async unlessBad<Result>(work: Promise<Result>, only?: MessageKey): Promise<Result | undefined> {
    return work.catch((error: unknown) => {
      if (!(error instanceof InputError) || (only && error.problem.key !== only)) throw error
      this.#causes.push({ ...error.problem, severity: 'warning' })
      return undefined
    })
  }

  problems(): Problem[] {
    const listings = Array.from(this.#itemsByKey, ([key, items]) => {
      const listed = [...items].slice(0, MAX_LISTED)
      if (items.size > MAX_LISTED) listed.push(`… +${items.size - MAX_LISTED}`)
      return warning(this.file, key, { items: listed.join(', ') })
    })
    return [...this.#causes, ...listings]
  }
}

type Labelled = Partial<Record<'name' | 'type', string> & Record<'tiledId' | 'x' | 'y', number>>

/** An object as Tiled's panel shows it. An id alone tells nobody which is meant, so it comes with a class or a place. */
export function labelOf({ name = '', type, tiledId, x = 0, y = 0 }: Labelled): string {
  if (tiledId === undefined) return name
  const called = name || type
  return called ? `${called} #${tiledId}` : `#${tiledId} (${Math.round(x)}, ${Math.round(y)})`
}
