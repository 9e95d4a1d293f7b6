import '#shared/base/noCycles'
import { parentPort } from 'node:worker_threads'
import { Cancelled } from '#shared/base/problems'
import { isRecord } from '#shared/base/text/parseJson'
import { toOutcome } from '#shared/ipc/outcome'
import { createNodeHost } from '../io/nodeHost'
import { JOBS, type JobName } from './jobs'
import type { JobOrder, JobReport } from './messages'
import { forgetSharedDecode, sharingDecodes } from './sharedDecodes'

const PROGRESS_INTERVAL_MS = 50
const IDLE_MS = 3000

function report(message: JobReport, transfer: ArrayBuffer[] = []): void {
  parentPort?.postMessage(message, transfer)
}

async function run<Name extends JobName>({ id, name, argument, cancelled }: JobOrder<Name>): Promise<void> {
  let reportedAtMs = -Infinity
  const host = createNodeHost((done, total) => {
    if (Atomics.load(cancelled, 0) === 1) throw new Cancelled()
    if (performance.now() - reportedAtMs < PROGRESS_INTERVAL_MS) return
    reportedAtMs = performance.now()
    report({ id, done, total })
  })
  const outcome = await toOutcome<unknown>(() => JOBS[name](argument, sharingDecodes(host)))
  report({ id, outcome }, outcome.status === 'done' ? pixelMemoryOf(outcome.value) : [])
}

function pixelMemoryOf(result: unknown): ArrayBuffer[] {
  return isRecord(result) && result.data instanceof Uint8Array ? [result.data.buffer as ArrayBuffer] : []
}

// An idle thread never collects its garbage by itself, and a large sheet or map leaves hundreds of megabytes.
async function collectGarbage(): Promise<void> {
  forgetSharedDecode()
  const session = new (await import('node:inspector')).Session()
  session.connect()
  session.post('HeapProfiler.collectGarbage', () => setImmediate(() => session.disconnect()))
}

const idleTimer = setTimeout(() => void collectGarbage(), IDLE_MS)

parentPort?.on('message', (order: JobOrder) => {
  idleTimer.refresh()
  void run(order).then(() => idleTimer.refresh())
})
