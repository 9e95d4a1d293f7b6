import { memoize } from 'es-toolkit'
import { basename, dirname } from 'pathe'
import { foldName } from '#shared/base/names'
import { holdsEverything, isWithin, splitPath } from '#shared/base/paths'
import { isUnlisted, linksIn } from '../listFiles'
import { realPathOf } from '../realPath'
import { Changes } from './Changes'
import { FolderWatcher } from './FolderWatcher'

// A paint program saves in several steps, and an artist exports many frames at once.
const QUIET_MS = 150

/** Watches a changing set of files and folders, which need not exist yet, and reports each burst of changes once. */
export class PathWatcher {
  readonly #stop = new AbortController()
  readonly #changes = new Changes(this.#stop.signal, QUIET_MS)
  readonly #folders: FolderWatcher
  /** By their folded paths, since the system may spell one otherwise. */
  #roots = new Map<string, string>()
  /** Known to need no watch of their own, until something changes. There may be tens of thousands. */
  readonly #heard = new Set<string>()

  constructor(onChange: (paths: string[]) => void, watchesTrees?: boolean) {
    const changed = (path: string): void => this.#onEvent(path)
    // It still opens; it only stops reloading by itself.
    const refused = (folder: string, cause: string): void => console.warn(`Cannot watch ${folder}: ${cause}`)
    this.#folders = new FolderWatcher({ changed, refused }, watchesTrees)
    void this.#report(onChange)
  }

  /** Resolves once a change to any of them would be seen. */
  async watchOnly(wanted: string[]): Promise<void> {
    const [before, paths] = [this.#roots, this.#needingOwnWatch(wanted)]
    this.#roots = new Map(paths.map((path) => [foldName(path), path]))
    const above = new Set([...this.#roots.keys()].flatMap(ancestorsOf))
    this.#folders.remove((folder) => !above.has(foldName(folder)) && !this.#covers(folder))
    await this.#watch(paths.filter((path) => before.get(foldName(path)) !== path))
  }

  close(): void {
    this.#stop.abort()
    this.#folders.close()
  }

  /** A tree's watch tells of all the rest. It follows no link, and passes over what is left out of listings. */
  #needingOwnWatch(wanted: string[]): string[] {
    const all = new Set(wanted)
    if ([...this.#roots.values()].some((root) => !all.has(root))) this.#heard.clear()
    const linksOf = memoize(linksIn)
    const isInTree = memoize((folder: string): boolean => all.has(folder) || isHeard(folder))
    const isHeard = (path: string): boolean => {
      const [folder, name] = splitPath(path)
      return folder !== path && isInTree(folder) && !isUnlisted(name) && !linksOf(folder).has(name)
    }
    for (const path of wanted) if (!this.#heard.has(path) && isHeard(path)) this.#heard.add(path)
    return wanted.filter((path) => !this.#heard.has(path))
  }

  /** Only the folder above can tell that one was moved or replaced, so all those above are watched too. */
  async #watch(paths: string[]): Promise<void> {
    for (const folder of new Set(paths.flatMap(ancestorsOf))) this.#folders.add(folder)
    for (const path of paths) this.#folders.followLink(path)
    await Promise.all(paths.filter((path) => !linksToEverything(path)).map((path) => this.#folders.addTree(path)))
  }

  #onEvent(path: string): void {
    const folded = foldName(path)
    const changed = [...this.#roots].flatMap(([key, root]) => (isWithin(folded, key) ? root : []))
    if (!this.#roots.has(folded) && this.#covers(path)) changed.push(path)
    if (changed.length > 0) this.#heard.clear()
    // Any of them may be a new folder. Were it told of before it is watched, a file that came in between would be missed.
    void this.#watch(changed).then(() => changed.forEach((each) => this.#changes.add(each)))
  }

  /** Whether it is one of the paths, or what `listFiles` would find below one. */
  #covers(path: string): boolean {
    if (this.#roots.has(foldName(path))) return true
    return path !== dirname(path) && !isUnlisted(basename(path)) && this.#covers(dirname(path))
  }

  async #report(onChange: (paths: string[]) => void): Promise<void> {
    for (let paths = await this.#changes.next(); !this.#stop.signal.aborted; paths = await this.#changes.next()) {
      onChange(paths)
    }
  }
}

function linksToEverything(path: string): boolean {
  return !holdsEverything(path) && holdsEverything(realPathOf(path))
}

/** From the top down, so that none can be made unheard between two watches. */
function ancestorsOf(path: string): string[] {
  const parent = dirname(path)
  return parent === path ? [] : [...ancestorsOf(parent), parent]
}
