import { lstatSync, statSync, watch, type FSWatcher } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { sortBy } from 'es-toolkit'
import { basename, dirname, join } from 'pathe'
import { foldersDownTo, isWithin } from '#shared/base/paths'
import { errorCode } from '../diskError'
import { identityOf } from '../findFolder'
import { isUnlisted } from '../listFiles'
import { realPathOf } from '../realPath'

const OUT_OF_WATCHES = ['ENOSPC', 'EMFILE']

interface Listeners {
  changed(path: string): void
  refused(folder: string, cause: string): void
}

/**
 * Tells at once of every change to a folder's entries. The watching libraries will not do: none hears that a folder
 * above was replaced, chokidar is slow to start, and @parcel/watcher takes a whole tree for the sake of one file.
 */
export class FolderWatcher {
  /** A folder has no watcher while a tree's tells of it. */
  readonly #folders = new Map<string, { isTree: boolean; watcher?: FSWatcher }>()
  /** By each link to a file, where that file really is, and the watcher of the folder there. */
  readonly #links = new Map<string, { target: string; watcher: FSWatcher }>()

  /**
   * Windows and macOS watch a whole tree at once, and Windows renames no folder while one inside it is watched on its
   * own. Linux has no such watch.
   */
  constructor(
    private readonly listeners: Listeners,
    private readonly watchesTrees = process.platform !== 'linux',
  ) {}

  /** What is not a folder, or not there yet, is passed over: its parent tells of it. */
  add(folder: string): void {
    if (!this.#folders.has(folder)) this.#watch(folder, false)
  }

  /** If it is a link to a file, a change to that file counts as its own. Its folder would not tell of that. */
  followLink(path: string): void {
    try {
      if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() || !statSync(path).isFile()) return
      const [target, before] = [realPathOf(path), this.#links.get(path)]
      if (before?.target === target) return
      const watcher = watch(dirname(target), (_, name) => name === basename(target) && this.listeners.changed(path))
      watcher.on('error', () => this.listeners.changed(path))
      this.#links.set(path, { target, watcher })
      before?.watcher.close()
    } catch (error) {
      this.#noteRefusal(path, error)
    }
  }

  /** The folder and all below it that `listFiles` would enter. */
  async addTree(folder: string): Promise<void> {
    if (this.watchesTrees) return this.#watchTree(folder)
    this.add(folder)
    // Whoever lists it says what is wrong.
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => [])
    for (const entry of entries) if (entry.isSymbolicLink()) this.followLink(join(folder, entry.name))
    const below = entries.filter((entry) => entry.isDirectory() && !isUnlisted(entry.name))
    await Promise.all(below.map(({ name }) => this.addTree(join(folder, name))))
  }

  remove(isUnwanted: (folder: string) => boolean): void {
    for (const [folder, { watcher }] of this.#folders) {
      if (!isUnwanted(folder)) continue
      watcher?.close()
      this.#folders.delete(folder)
    }
    for (const [link, { watcher }] of this.#links) {
      if (!isUnwanted(link)) continue
      watcher.close()
      this.#links.delete(link)
    }
    const unwatched = [...this.#folders].filter(([, { watcher }]) => !watcher)
    for (const [folder, { isTree }] of sortBy(unwatched, [([path]) => path.length])) this.#watch(folder, isTree)
  }

  close(): void {
    this.remove(() => true)
  }

  #watchTree(tree: string): void {
    if (this.#folders.get(tree)?.isTree) return
    this.#watch(tree, true)
    if (!this.#folders.has(tree)) return
    for (const [folder, { isTree }] of this.#folders) if (this.#isInTree(folder)) this.#watch(folder, isTree)
  }

  #watch(folder: string, isTree: boolean): void {
    const before = this.#folders.get(folder)?.watcher
    try {
      if (!statSync(folder).isDirectory()) return
      const watcher = this.#isInTree(folder) ? undefined : watch(folder, { recursive: isTree })
      watcher?.on('change', (event, name: string | null) => {
        // After a burst, Windows names nothing: anything in the folder may have changed.
        if (name === null) return this.#onEvent('rename', folder)
        const path = join(folder, name)
        if (path === folder || isListed(folder, dirname(path))) this.#onEvent(event, path)
      })
      // Windows ends the watch of a deleted folder with an error.
      watcher?.on('error', () => this.#onEvent('rename', folder))
      this.#folders.set(folder, { isTree, watcher })
      before?.close()
    } catch (error) {
      this.#noteRefusal(folder, error)
    }
  }

  #noteRefusal(path: string, error: unknown): void {
    const code = errorCode(error) ?? ''
    if (OUT_OF_WATCHES.includes(code)) this.listeners.refused(path, code)
  }

  /** A tree's watcher follows no link. */
  #isInTree(folder: string): boolean {
    const parent = dirname(folder)
    if (!this.watchesTrees || parent === folder || isUnlisted(basename(folder))) return false
    if (lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink()) return false
    return this.#folders.get(parent)?.isTree || this.#isInTree(parent)
  }

  #onEvent(event: string, path: string): void {
    // A folder "changes" with its entries, which are told of themselves.
    if (event === 'change' && (this.#folders.has(path) || (this.watchesTrees && identityOf(path)))) return
    // A watcher follows its folder when that is moved away, and hears nothing of a new one with the name.
    if (this.#folders.has(path)) this.remove((folder) => isWithin(path, folder))
    this.listeners.changed(path)
  }
}

function isListed(tree: string, folder: string): boolean {
  return !foldersDownTo(tree, folder)
    .slice(1)
    .some((each) => isUnlisted(basename(each)))
}
