import type { Outcome } from '#shared/ipc/outcome'
import type { JobArgument, JobName } from './jobs'

export interface JobOrder<Name extends JobName = JobName> {
  id: number
  name: Name
  argument: JobArgument<Name>
  /** Shared memory, set to 1 to cancel: a busy worker would never get round to reading a message. */
  cancelled: Int32Array
}

export type JobReport = { id: number; done: number; total: number } | { id: number; outcome: Outcome<unknown> }
