import { Cancelled, warning } from '#shared/base/problems'
import type { Exported } from '#shared/convert/format'
import { t } from '#shared/messages/translate'
import { exportDocuments } from '#shared/pipeline/export/exportDocuments'
import { describeCounts, type ExportJob, type ExportSummary } from '#shared/pipeline/export/exportJobs'
import { linkedPaths } from '#shared/project/documents'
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
  const context = { terminal, scratch, host: steps.host, steps, exportJob: (job: ExportJob) => exportApart(job, steps) }
  let outputs = new Set<string>()

  async function exportOnce(isFirst: boolean): Promise<boolean> {
    const startMs = performance.now()
    steps.startExport()
    const summary = await exportSources(call, context)
    if (!summary && isFirst) return false
    terminal.report(Array.from(unwatched, ([cause, folder]) => warning(folder, 'export.cannotWatch', { cause })))
    unwatched.clear()
    if (summary && !terminal.failed) {
      steps.dropUnneeded()
      outputs = new Set([...summary.files, ...summary.removed])
    }
    print(summary ?? NOTHING_WRITTEN, Math.round(performance.now() - startMs), terminal)
    return true
  }

  try {
    if (!(await exportOnce(true))) return false
    while (!stop.signal.aborted) {
      const causes = await steps.takeIn(await changes.next())
      if (!stop.signal.aborted && causes.some((path) => !outputs.has(path))) await exportOnce(false)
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

/** A sprite with pages of its own is a step of its own. Maps stay together, since they share images. */
async function exportApart(
  { documents, format, folder, options }: ExportJob,
  steps: RememberedSteps,
): Promise<Exported> {
  const sprites = documents.filter(({ content }) => content.kind === 'sprite')
  const others = documents.filter(({ content }) => content.kind !== 'sprite')
  const parts = [...(options.sharedPages === undefined ? sprites.map((sprite) => [sprite]) : [sprites]), others]
  const results: Exported[] = []
  for (const part of parts.filter(({ length }) => length > 0)) {
    // One copy of the runtime serves them all.
    const own = results.length === 0 ? options : { ...options, runtime: undefined }
    const name = JSON.stringify(['export', folder, format, part.map((each) => [each.file, each.name])])
    const result = await steps.run(name, [part, own], () => {
      steps.dependOn(part.flatMap(({ content }) => linkedPaths(content)))
      return exportDocuments(part, format, steps.host, own)
    })
    results.push(result)
  }
  return { files: results.flatMap(({ files }) => files), problems: results.flatMap(({ problems }) => problems) }
}

function print(summary: ExportSummary, ms: number, terminal: Terminal): void {
  const values = { time: new Date().toTimeString().slice(0, 8), ms, counts: describeCounts(summary) }
  terminal.finish({ ...toJson(summary), ms }, [t(terminal.failed ? 'export.watchFailed' : 'export.watchDone', values)])
  terminal.forgetProblems()
}
