import { readdirSync, statSync, watch, type FSWatcher } from 'node:fs'
import { join } from 'pathe'
import { isWithin } from '#shared/base/paths'
import { errorCode } from '../../io/diskError'
import { isUnlisted } from '../../io/listFiles'

const OUT_OF_WATCHES = ['ENOSPC', 'EMFILE']

interface Listeners {
  changed(path: string): void
  refused(folder: string, cause: string): void
}

/**
 * Tells at once of every change to a folder's entries. The window's `PathWatcher` will not do here: chokidar starts
 * late, holds a watch for each file, and drops a change that closely follows another, which may be the end of a save.
 */
export class FolderWatcher {
  readonly #watchers = new Map<string, FSWatcher>()

  constructor(private readonly listeners: Listeners) {}

  /** What is not a folder, or not there yet, is passed over: its parent tells of it. */
  add(folder: string): void {
    if (this.#watchers.has(folder)) return
    try {
      if (!statSync(folder).isDirectory()) return
      const watcher = watch(folder, (event, name) => this.#hear(event, join(folder, name ?? '')))
      // Windows ends the watch of a deleted folder with an error.
      watcher.on('error', () => this.#hear('rename', folder))
      this.#watchers.set(folder, watcher)
    } catch (error) {
      const code = errorCode(error) ?? ''
      if (OUT_OF_WATCHES.includes(code)) this.listeners.refused(folder, code)
    }
  }

  /** The folder and all below it that `listFiles` would enter. */
  addTree(folder: string): void {
    this.add(folder)
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        if (entry.isDirectory() && !isUnlisted(entry.name)) this.addTree(join(folder, entry.name))
      }
    } catch {
      // Listing it for the export says what is wrong.
    }
  }

  close(): void {
    for (const watcher of this.#watchers.values()) watcher.close()
    this.#watchers.clear()
  }

  #hear(event: 'rename' | 'change', path: string): void {
    if (this.#watchers.has(path)) {
      // A folder "changes" with its entries, which its own watcher tells of.
      if (event === 'change') return
      this.#dropWithin(path)
    }
    this.listeners.changed(path)
  }

  /** A watcher follows its folder when that is moved away, and hears nothing of a new one with the name. */
  #dropWithin(root: string): void {
    for (const [folder, watcher] of this.#watchers) {
      if (!isWithin(root, folder)) continue
      watcher.close()
      this.#watchers.delete(folder)
    }
  }
}
