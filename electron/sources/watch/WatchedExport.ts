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

/** An export that is repeated whenever a file that it rests on changes, until `stop` is signalled. */
export class WatchedExport {
  readonly #changes: Changes
  readonly #watcher: FolderWatcher
  readonly #scratch = new Scratch()
  readonly #steps: RememberedSteps
  /** A folder for each reason that the system gave for not watching one. */
  readonly #unwatched = new Map<string, string>()
  #outputs = new Set<string>()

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
    while (!this.stop.aborted) {
      const causes = await this.#steps.takeIn(await this.#changes.next())
      if (causes.some(isForeign)) break
    }
    return !this.stop.aborted
  }

  async close(): Promise<void> {
    this.#watcher.close()
    await this.#scratch.remove()
  }
}
