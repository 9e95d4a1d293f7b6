import type { Worker } from 'node:worker_threads'
import type { Outcome } from '#shared/ipc'
import { fromOutcome } from '#shared/outcome'
import { toProblem } from '#shared/problems'
import type { JobArgument, JobName, JobResult } from './jobs'
import type { JobOrder, JobReport } from './messages'
// oxlint-disable-next-line import/default -- the bundler makes this export
import createWorker from './worker?nodeWorker'

export interface JobControl {
  signal: AbortSignal
  progress(done: number, total: number): void
}

interface PendingJob {
  control?: JobControl
  finish(outcome: Outcome<unknown>): void
}

/** Runs jobs on one worker thread. If the thread dies, its jobs fail and the next job starts another. */
export class JobRunner {
  readonly #pending = new Map<number, PendingJob>()
  #worker: Worker | null = this.#startWorker()
  #nextId = 0

  async run<Name extends JobName>(
    name: Name,
    argument: JobArgument<Name>,
    control?: JobControl,
  ): Promise<JobResult<Name>> {
    const order: JobOrder = { id: this.#nextId++, name, argument, cancelled: new Int32Array(new SharedArrayBuffer(4)) }
    control?.signal.addEventListener('abort', () => Atomics.store(order.cancelled, 0, 1))
    const outcome = await new Promise<Outcome<unknown>>((finish) => {
      this.#pending.set(order.id, { control, finish })
      this.#worker ??= this.#startWorker()
      this.#worker.postMessage(order)
    })
    this.#pending.delete(order.id)
    return fromOutcome(outcome) as JobResult<Name>
  }

  #startWorker(): Worker {
    const worker = createWorker({})
    worker.on('message', (report: JobReport) => {
      const job = this.#pending.get(report.id)
      if ('outcome' in report) job?.finish(report.outcome)
      else job?.control?.progress(report.done, report.total)
    })
    worker.on('error', (error) => {
      this.#worker = null
      for (const job of this.#pending.values()) job.finish({ status: 'failed', problem: toProblem(error, '') })
    })
    worker.unref()
    return worker
  }
}
