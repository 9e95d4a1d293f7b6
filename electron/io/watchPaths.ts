import { unwatchFile, watchFile } from 'node:fs'
import { watch, type FSWatcher } from 'chokidar'
import { basename, normalize } from 'pathe'
import { isWithin } from '#shared/base/paths'
import { isUnlisted } from './listFiles'

// A paint program saves in several steps, and an artist exports many frames at once.
const QUIET_MS = 150
const ROOT_CHECK_MS = 1000

/** Watches a changing set of files and folders, and reports each burst of changes once. */
export class PathWatcher {
  readonly #watchers = new Map<string, { watcher: FSWatcher; ready: Promise<void> }>()
  readonly #changed = new Set<string>()
  #timer: NodeJS.Timeout | undefined

  constructor(private readonly onChange: (paths: string[]) => void) {}

  /** Resolves once a change to any of them would be seen. */
  async watchOnly(paths: string[]): Promise<void> {
    const roots = outermost(paths)
    for (const root of roots) if (!this.#watchers.has(root)) this.#keepWatching(root)
    const unwanted = [...this.#watchers].filter(([root]) => !roots.includes(root))
    for (const [root] of unwanted) {
      this.#watchers.delete(root)
      unwatchFile(root)
    }
    await Promise.all(Array.from(this.#watchers.values(), ({ ready }) => ready))
    await Promise.all(unwanted.map(([, { watcher }]) => watcher.close()))
  }

  /** No event tells that a folder above the root was moved or replaced, and the old watcher hears nothing after it. */
  #keepWatching(root: string): void {
    this.#start(root)
    watchFile(root, { interval: ROOT_CHECK_MS, persistent: false }, (now, before) => {
      if (now.ino !== before.ino) void this.#restart(root)
    })
  }

  async #restart(root: string): Promise<void> {
    const old = this.#watchers.get(root)
    await old?.ready
    // Closed first, since watchers of one path share what they listen to.
    await old?.watcher.close()
    if (!old || this.#watchers.get(root) !== old) return
    this.#start(root)
    this.#note(root)
  }

  #start(root: string): void {
    const watcher = watch(root, {
      ignoreInitial: true,
      followSymlinks: false,
      ignored: (path) => normalize(path) !== root && isUnlisted(basename(path)),
    })
    watcher.on('all', (_, path) => this.#note(normalize(path)))
    // A folder that cannot be watched still opens; it only stops reloading by itself.
    watcher.on('error', (error) => console.warn(`Cannot watch ${root}:`, error))
    this.#watchers.set(root, { watcher, ready: new Promise((resolve) => watcher.once('ready', resolve)) })
  }

  #note(path: string): void {
    this.#changed.add(path)
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => {
      const paths = [...this.#changed]
      this.#changed.clear()
      this.onChange(paths)
    }, QUIET_MS)
  }
}

function outermost(paths: string[]): string[] {
  const roots: string[] = []
  for (const path of paths.toSorted((a, b) => a.length - b.length)) {
    if (!roots.some((root) => isWithin(root, path))) roots.push(path)
  }
  return roots
}
