import { xor } from 'es-toolkit'
import { basename } from 'pathe'
import { isWithin } from '#shared/base/paths'
import type { Host } from '#shared/host/host'
import { isUnlisted } from '../../io/listFiles'
import type { FolderWatcher } from '../../io/watch/FolderWatcher'

/** The files below folders, listed again only when one may have come or gone. */
export class Listings {
  readonly #files = new Map<string, Set<string>>()

  constructor(
    private readonly host: Host,
    private readonly watcher: FolderWatcher,
  ) {}

  async of(folder: string): Promise<string[]> {
    return [...(this.#files.get(folder) ?? (await this.#list(folder)))]
  }

  /** For each folder whose listing these changes altered, the files that came or went. */
  async update(changed: string[]): Promise<Map<string, string[]>> {
    const altered = new Map<string, string[]>()
    for (const [folder, before] of Array.from(this.#files)) {
      if (!(await this.#mayAlter(changed, folder, before))) continue
      const now = await this.#list(folder).catch(() => new Set<string>())
      const differing = xor([...before], [...now])
      if (differing.length > 0) altered.set(folder, differing)
    }
    return altered
  }

  /** The files that have come or gone unheard. */
  async poll(): Promise<string[]> {
    const lists = Array.from(this.#files, async ([folder, before]) =>
      xor([...before], await this.host.listFiles(folder).catch(() => [])),
    )
    return (await Promise.all(lists)).flat()
  }

  async #mayAlter(changed: string[], folder: string, files: Set<string>): Promise<boolean> {
    for (const path of changed) {
      if (isWithin(path, folder)) return true
      if (!isWithin(folder, path) || isUnlisted(basename(path))) continue
      const kind = await this.host.kindOf(path)
      // A save leaves the file in place, and its temporary copy gone.
      const isAsBefore = files.has(path) ? kind === 'file' : !kind && ![...files].some((file) => isWithin(path, file))
      if (!isAsBefore) return true
    }
    return false
  }

  async #list(folder: string): Promise<Set<string>> {
    this.#files.delete(folder)
    await this.watcher.addTree(folder)
    const files = new Set(await this.host.listFiles(folder))
    this.#files.set(folder, files)
    return files
  }
}
