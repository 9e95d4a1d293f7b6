import { create } from 'zustand'
import { Cancelled } from '#shared/base/problems'
import { fromOutcome } from '#shared/ipc/outcome'
import type { Argument, Bridge, RequestName, MainEvent, Replies } from '#shared/ipc/requests'

declare global {
  interface Window {
    framefall: Bridge
  }
}

interface RunningJob {
  callId: number
  label: string
  /** From 0 to 1; absent until the job knows how much there is to do. */
  fraction?: number
}

export const useJobs = create<{ jobs: RunningJob[] }>(() => ({ jobs: [] }))

let nextCallId = 0

/** Asks the main process. It throws what the handler threw: an `InputError`, or `Cancelled`. */
export async function call<Name extends RequestName>(name: Name, argument: Argument<Name>): Promise<Replies[Name]> {
  return fromOutcome(await window.framefall.call(nextCallId++, name, argument))
}

/** A call that shows in the status bar, with its progress and a way to cancel it. */
export async function runJob<Name extends RequestName>(
  label: string,
  name: Name,
  argument: Argument<Name>,
  signal?: AbortSignal,
): Promise<Replies[Name]> {
  if (signal?.aborted) throw new Cancelled()
  const callId = nextCallId
  signal?.addEventListener('abort', () => window.framefall.cancel(callId))
  changeJobs((jobs) => [...jobs, { callId, label }])
  try {
    return await call(name, argument)
  } finally {
    changeJobs((jobs) => jobs.filter((job) => job.callId !== callId))
  }
}

export function onMainEvent<Type extends MainEvent['type']>(
  type: Type,
  listener: (event: Extract<MainEvent, { type: Type }>) => void,
): void {
  window.framefall.listen((event) => {
    if (event.type === type) listener(event as Extract<MainEvent, { type: Type }>)
  })
}

export function trackJobProgress(): void {
  onMainEvent('progress', ({ callId, done, total }) => {
    changeJobs((jobs) => jobs.map((job) => (job.callId === callId ? { ...job, fraction: done / (total || 1) } : job)))
  })
}

function changeJobs(change: (jobs: RunningJob[]) => RunningJob[]): void {
  useJobs.setState(({ jobs }) => ({ jobs: change(jobs) }))
}
