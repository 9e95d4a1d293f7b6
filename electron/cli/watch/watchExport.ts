import { basename } from 'pathe'
import { Cancelled, warning } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import { describeCounts, type ExportSummary } from '#shared/pipeline/export/results'
import { MANIFEST_NAME } from '../../io/export/manifest'
import { Changes } from '../../io/watch/Changes'
import { FolderWatcher } from '../../io/watch/FolderWatcher'
import { exportSources, NOTHING_WRITTEN, toJson, type ExportCall } from '../sources/exportSources'
import { Scratch } from '../sources/Scratch'
import { createExportHost } from '../sources/source'
import { SIGNALS } from '../terminal/interruptions'
import type { Terminal } from '../terminal/Terminal'
import { RememberedSteps } from './RememberedSteps'

/** Long enough for the writes of one save to arrive together. A save that takes longer is exported again at its end. */
const QUIET_MS = 10

/** Exports, and again after every save, until it is interrupted. Resolves to whether there was anywhere to export to. */
export async function watchExport(call: ExportCall, terminal: Terminal): Promise<boolean> {
  const stop = new AbortController()
  const interrupt = (): void => stop.abort()
  // Once only, so that a second Ctrl+C ends even a write that hangs.
  for (const signal of SIGNALS) process.once(signal, interrupt)

  const changes = new Changes(stop.signal, QUIET_MS)
  const unwatched = new Map<string, string>()
  const watcher = new FolderWatcher({
    changed: (path) => changes.add(path),
    refused: (folder, cause) => unwatched.set(cause, folder),
  })
  const showProgress = terminal.progress(t('cli.exporting'))
  const host = createExportHost(call.flags.out, (done, total) => {
    if (stop.signal.aborted) throw new Cancelled()
    showProgress(done, total)
  })
  const steps = new RememberedSteps(host, watcher)
  const scratch = new Scratch()
  const context = { terminal, scratch, host: steps.host, steps }
  let outputs = new Set<string>()
  const isForeign = (path: string): boolean => !outputs.has(path) && basename(path) !== MANIFEST_NAME

  async function exportOnce(isFirst: boolean): Promise<boolean> {
    const startMs = performance.now()
    steps.startExport()
    const summary = await exportSources(call, context)
    if (!summary && isFirst) return false
    terminal.report(Array.from(unwatched, ([cause, folder]) => warning(folder, 'export.cannotWatch', { cause })))
    unwatched.clear()
    if (summary && !terminal.failed) steps.dropUnneeded()
    if (summary?.files.length) outputs = new Set([...summary.files, ...summary.removed])
    print(summary ?? NOTHING_WRITTEN, Math.round(performance.now() - startMs), terminal)
    return true
  }

  try {
    if (!(await exportOnce(true))) return false
    while (!stop.signal.aborted) {
      const causes = await steps.takeIn(await changes.next())
      if (!stop.signal.aborted && causes.some(isForeign)) await exportOnce(false)
    }
  } catch (error) {
    if (!(error instanceof Cancelled)) throw error
    terminal.report([])
    terminal.forgetProblems()
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt)
    watcher.close()
    await scratch.remove()
  }
  return true
}

function print(summary: ExportSummary, ms: number, terminal: Terminal): void {
  const values = { time: new Date().toTimeString().slice(0, 8), ms, counts: describeCounts(summary) }
  const key = !terminal.failed
    ? 'export.watchDone'
    : summary.files.length > 0
      ? 'export.watchPartly'
      : 'export.watchFailed'
  terminal.finish({ ...toJson(summary), ms }, [t(key, values)])
  terminal.forgetProblems()
}
