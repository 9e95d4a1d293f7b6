import { statSync, watch, type FSWatcher } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join } from 'pathe'
import { isWithin } from '#shared/base/paths'
import { errorCode } from '../diskError'
import { isUnlisted } from '../listFiles'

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
  readonly #watchers = new Map<string, FSWatcher>()

  constructor(private readonly listeners: Listeners) {}

  /** What is not a folder, or not there yet, is passed over: its parent tells of it. */
  add(folder: string): void {
    if (this.#watchers.has(folder)) return
    try {
      if (!statSync(folder).isDirectory()) return
      const watcher = watch(folder, (event, name) => this.#onEvent(event, join(folder, name ?? '')))
      // Windows ends the watch of a deleted folder with an error.
      watcher.on('error', () => this.#onEvent('rename', folder))
      this.#watchers.set(folder, watcher)
    } catch (error) {
      const code = errorCode(error) ?? ''
      if (OUT_OF_WATCHES.includes(code)) this.listeners.refused(folder, code)
    }
  }

  /** The folder and all below it that `listFiles` would enter. */
  async addTree(folder: string): Promise<void> {
    this.add(folder)
    // Whoever lists it says what is wrong.
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => [])
    const below = entries.filter((entry) => entry.isDirectory() && !isUnlisted(entry.name))
    await Promise.all(below.map(({ name }) => this.addTree(join(folder, name))))
  }

  remove(isUnwanted: (folder: string) => boolean): void {
    for (const [folder, watcher] of this.#watchers) {
      if (!isUnwanted(folder)) continue
      watcher.close()
      this.#watchers.delete(folder)
    }
  }

  close(): void {
    this.remove(() => true)
  }

  #onEvent(event: 'rename' | 'change', path: string): void {
    if (this.#watchers.has(path)) {
      // A folder "changes" with its entries, which its own watcher tells of.
      if (event === 'change') return
      // A watcher follows its folder when that is moved away, and hears nothing of a new one with the name.
      this.remove((folder) => isWithin(path, folder))
    }
    this.listeners.changed(path)
  }
}
