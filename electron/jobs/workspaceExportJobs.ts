import { documentKindOf, serializeDocument } from '#shared/project/documents'
import type { Progress } from '#shared/base/problems'
import type { Host } from '#shared/host/host'
import type { Argument } from '#shared/ipc/requests'
import type { ExportRun } from '#shared/pipeline/export/results'
import { EVERY_TIME, type Steps } from '../io/steps'
import { exportSources } from '../sources/exportSources'
import { Scratch } from '../sources/Scratch'
import { createExportHost } from '../sources/source'
import { WatchedExport } from '../sources/watch/WatchedExport'

/** `framefall export FOLDER`, with the window's unsaved documents in place of their files. */
export async function exportAll({ folder, unsaved, replace }: Argument<'exportAll'>, job: Host): Promise<ExportRun> {
  const documentCount = (await job.listFiles(folder)).filter(documentKindOf).length
  const { steps, progress } = countingSteps(documentCount * STEPS_A_DOCUMENT, job.progress)
  const disk = createExportHost({}, progress)
  const contents = new Map(unsaved.map(({ file, content }) => [file, content]))
  async function read(file: string): Promise<Uint8Array> {
    const content = contents.get(file)
    return content ? Buffer.from(serializeDocument(content, file)) : disk.read(file)
  }
  const context = { host: { ...disk, read }, scratch: new Scratch(), steps }
  return exportSources({ sources: [folder], flags: { replace } }, context)
}

/** One to refresh it, and one to export it. */
const STEPS_A_DOCUMENT = 2

/** Each step has a progress of its own, which would send one bar back and forth. This counts the steps instead. */
function countingSteps(expected: number, report: Progress): { steps: Steps; progress: Progress } {
  let done = 0
  const progress = (): void => report(done, Math.max(expected, done) + 1)
  const run: Steps['run'] = async (_name, _inputs, work) => {
    progress()
    return work().finally(() => done++)
  }
  return { steps: { ...EVERY_TIME, run }, progress }
}

let watching: { watched: WatchedExport; stop: AbortController; job: Host } | undefined

/** One round of `framefall export FOLDER --watch`. The first begins the watch. */
export async function exportWatched({ folder }: Argument<'exportWatched'>, job: Host): Promise<ExportRun> {
  if (!watching) {
    const stop = new AbortController()
    // The host outlives this job, and must hear the cancelling of each later one.
    const host = createExportHost({}, (done, total) => watching?.job.progress(done, total))
    watching = { watched: new WatchedExport({ sources: [folder], flags: {} }, host, stop.signal), stop, job }
  }
  watching.job = job
  const { watched, stop } = watching
  // A round that was under way when the watch was stopped has gone on watching folders.
  return watched.run().finally(() => stop.signal.aborted && watched.close())
}

export async function awaitOutdatedExport(): Promise<boolean> {
  return watching?.watched.becomesOutdated() ?? false
}

export async function stopWatchedExport(): Promise<void> {
  const stopped = watching
  watching = undefined
  stopped?.stop.abort()
  await stopped?.watched.close()
}
