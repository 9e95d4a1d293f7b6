import { isDeepStrictEqual } from 'node:util'
import type { Worker } from 'node:worker_threads'
import { Cancelled, toProblem } from '#shared/base/problems'
import { fromOutcome, type Outcome } from '#shared/ipc/outcome'
import type { JobArgument, JobName, JobResult } from './jobs'
import type { JobOrder, JobReport } from './messages'
// oxlint-disable-next-line import/default -- the bundler makes this export
import createWorker from './worker?nodeWorker'

export interface JobControl {
  signal: AbortSignal
  progress(done: number, total: number): void
}

interface Job {
  order: JobOrder
  outcome: Promise<Outcome<unknown>>
}

interface Waiting {
  control?: JobControl
  finish(outcome: Outcome<unknown>): void
}

/** How long a cancelled job has to stop by itself. After that it is reported as cancelled, and its result ignored. */
const GRACE_MS = 200
/** After this long, the files that a job read ahead of time may have changed. */
const AHEAD_MS = 10_000

/** Runs jobs on one worker thread. If the thread dies, its jobs fail and the next job starts another. */
export class JobRunner {
  readonly #pending = new Map<number, Waiting>()
  #worker: Worker | null = this.#startWorker()
  #nextId = 0
  #ahead: Job | undefined

  async run<Name extends JobName>(
    name: Name,
    argument: JobArgument<Name>,
    control?: JobControl,
  ): Promise<JobResult<Name>> {
    if (control?.signal.aborted) throw new Cancelled()
    const job = this.#takeAhead(name, argument) ?? this.#begin(name, argument)
    const waiting = this.#pending.get(job.order.id)
    if (waiting) waiting.control = control
    control?.signal.addEventListener('abort', () => this.#cancel(job.order))
    return fromOutcome(await job.outcome) as JobResult<Name>
  }

  /** Begins a job that only reads, for a `run` of the same job that is about to come. */
  runAhead<Name extends JobName>(name: Name, argument: JobArgument<Name>): void {
    this.#ahead = this.#begin(name, argument)
    setTimeout(() => (this.#ahead = undefined), AHEAD_MS).unref()
  }

  #takeAhead(name: JobName, argument: unknown): Job | undefined {
    const job = this.#ahead
    if (job?.order.name !== name || !isDeepStrictEqual(job.order.argument, argument)) return undefined
    this.#ahead = undefined
    return job
  }

  #begin<Name extends JobName>(name: Name, argument: JobArgument<Name>): Job {
    const order: JobOrder = { id: this.#nextId++, name, argument, cancelled: new Int32Array(new SharedArrayBuffer(4)) }
    this.#worker ??= this.#startWorker()
    this.#worker.postMessage(order)
    const outcome = new Promise<Outcome<unknown>>((finish) => this.#pending.set(order.id, { finish }))
    return { order, outcome: outcome.finally(() => this.#pending.delete(order.id)) }
  }

  #cancel({ id, cancelled }: JobOrder): void {
    Atomics.store(cancelled, 0, 1)
    setTimeout(() => this.#pending.get(id)?.finish({ status: 'cancelled' }), GRACE_MS)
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
