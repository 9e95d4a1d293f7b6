import { basename } from 'pathe'
import { isError, warning } from '#shared/base/problems'
import { MANIFEST_NAME } from '#shared/document/exportTarget'
import type { Host } from '#shared/host/host'
import type { ExportRun } from '#shared/pipeline/export/results'
import type { ConfirmFolder } from '../../io/allowedFolders'
import { Changes } from '../../io/watch/Changes'
import { FolderWatcher } from '../../io/watch/FolderWatcher'
import { exportSources, type ExportCall } from '../exportSources'
import { Scratch } from '../Scratch'
import { RememberedSteps } from './RememberedSteps'

/** Long enough for the writes of one save to arrive together. A save that takes longer is exported again at its end. */
const QUIET_MS = 10
const LEAST_POLL_MS = 2000
/** So that polling many files, or a slow drive, takes no more than this share of the time. */
const POLLING_SHARE = 0.03

/** An export that is repeated whenever a file that it rests on changes, until `stop` is signalled. */
export class WatchedExport {
  readonly #changes: Changes
  readonly #watcher: FolderWatcher
  readonly #scratch = new Scratch()
  readonly #steps: RememberedSteps
  /** A folder for each reason that the system gave for not watching one. */
  readonly #unwatched = new Map<string, string>()
  #outputs = new Set<string>()
  #pollMs = LEAST_POLL_MS
  #pollAtMs = 0

  constructor(
    private readonly call: ExportCall,
    host: Host,
    private readonly stop: AbortSignal,
  ) {
    this.#changes = new Changes(stop, QUIET_MS)
    this.#watcher = new FolderWatcher({
      changed: (path) => this.#changes.add(path),
      refused: (folder, cause) => this.#unwatched.set(cause, folder),
    })
    this.#steps = new RememberedSteps(host, this.#watcher)
  }

  async run(confirm?: ConfirmFolder): Promise<ExportRun> {
    const steps = this.#steps
    steps.startExport()
    const context = { host: steps.host, scratch: this.#scratch, steps, confirm }
    const { summary, problems } = await exportSources(this.call, context)
    if (summary && !problems.some(isError)) steps.dropUnneeded()
    if (summary?.files.length) this.#outputs = new Set([...summary.files, ...summary.removed])
    const missed = Array.from(this.#unwatched, ([cause, folder]) => warning(folder, 'export.cannotWatch', { cause }))
    this.#unwatched.clear()
    return { summary, problems: [...problems, ...missed] }
  }

  /** Waits until it should be run again. False once it has been stopped. */
  async becomesOutdated(): Promise<boolean> {
    const isForeign = (path: string): boolean => !this.#outputs.has(path) && basename(path) !== MANIFEST_NAME
    this.#pollAtMs = performance.now() + this.#pollMs
    while (!this.stop.aborted) {
      const changed = await this.#changes.next(Math.max(0, this.#pollAtMs - performance.now()))
      if ((await this.#steps.takeIn(changed)).some(isForeign)) break
      if (performance.now() >= this.#pollAtMs) await this.#poll()
    }
    return !this.stop.aborted
  }

  async #poll(): Promise<void> {
    const startMs = performance.now()
    for (const path of await this.#steps.poll()) this.#changes.add(path)
    this.#pollMs = Math.max(LEAST_POLL_MS, (performance.now() - startMs) / POLLING_SHARE)
    this.#pollAtMs = performance.now() + this.#pollMs
  }

  async close(): Promise<void> {
    this.#watcher.close()
    await this.#scratch.remove()
  }
}
