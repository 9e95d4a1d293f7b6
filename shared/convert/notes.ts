import { warning, type Problem } from '../base/problems'
import type { MessageKey } from '../messages/translate'

const MAX_LISTED = 100

/** Gathers what there is to tell about one file: one warning for each kind of thing, which lists the things. */
export class Notes {
  readonly #itemsByKey = new Map<MessageKey, Set<string>>()

  constructor(readonly file: string) {}

  add(key: MessageKey, item = ''): void {
    this.#itemsByKey.set(key, (this.#itemsByKey.get(key) ?? new Set<string>()).add(item))
  }

  problems(): Problem[] {
    return Array.from(this.#itemsByKey, ([key, items]) => {
      const listed = [...items].slice(0, MAX_LISTED)
      if (items.size > MAX_LISTED) listed.push(`… +${items.size - MAX_LISTED}`)
      return warning(this.file, key, { items: listed.join(', ') })
    })
  }
}

/** An object as Tiled's panel shows it. */
export function labelOf({ name, tiledId }: { name: string; tiledId?: number }): string {
  return tiledId === undefined ? name : `${name} #${tiledId}`.trim()
}
