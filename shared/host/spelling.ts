import { memoize } from 'es-toolkit'
import { groupBy } from '../base/collections'
import { foldName } from '../base/names'
import { childOf, isWithin, splitPath } from '../base/paths'
import type { Host } from './host'

/**
 * Gives paths the spelling that the disk has. One stored on Windows or macOS may differ from it, at any step, in letter
 * case or in how Hangul is composed. It remembers folders, so make a new one for each reading.
 */
export class Spelling {
  readonly #listing = memoize((folder: string) => groupBy(this.host.namesIn(folder).sort(), this.fold))
  readonly #found = new Map<string, string[]>()

  /** `base` is the folder that the paths were written from, which is spelt rightly already. */
  constructor(
    private readonly base: string,
    private readonly host: Pick<Host, 'namesIn'>,
    private readonly fold = foldName,
  ) {}

  /** What does not exist stays as it was written. */
  of(path: string): string {
    const [found] = this.#matches(path)
    if (found !== undefined) return found
    const [folder, name] = splitPath(path)
    return childOf(this.of(folder), name)
  }

  /** Several, where a team's history has left both `art` and `Art`. The nearest spelling is first. */
  #matches(path: string): string[] {
    const known = this.#found.get(path)
    if (known) return known
    const [parent, wanted] = splitPath(path)
    if (isWithin(path, this.base) || parent === path) return [path]
    const distance = (name: string): number => Number(name !== wanted) + Number(name.normalize() !== wanted.normalize())
    const found = this.#matches(parent).flatMap((folder) =>
      (this.#listing(folder).get(this.fold(wanted)) ?? [])
        .toSorted((a, b) => distance(a) - distance(b))
        .map((name) => childOf(folder, name)),
    )
    this.#found.set(path, found)
    return found
  }
}

/** The first that is a file; failing that, one that differs only in case or in how Hangul is composed. */
export async function firstExisting(candidates: string[], folder: string, host: Host): Promise<string | undefined> {
  for (const file of candidates) if ((await host.kindOf(file)) === 'file') return file
  const spelling = new Spelling(folder, host)
  for (const file of candidates.map((path) => spelling.of(path))) if ((await host.kindOf(file)) === 'file') return file
  return undefined
}
