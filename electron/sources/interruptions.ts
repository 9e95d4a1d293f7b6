// A handler cannot run during a long computation, so Ctrl+C is left to end the process at once, except while that would
// leave something behind.
import { constants } from 'node:os'
import { setImmediate } from 'node:timers/promises'
import { Cancelled } from '#shared/base/problems'

export const SIGNALS = ['SIGINT', 'SIGTERM'] as const

let holders = 0
let writers = 0
let heard: NodeJS.Signals | undefined

/** Until the returned function is called, a signal ends the process by `process.exit`, whose listeners can tidy up. */
export function holdSignals(): () => Promise<void> {
  // A command that listens itself, as watching does, also decides how to end.
  if (holders === 0 && process.listenerCount('SIGINT') > 0) return async () => undefined
  if (holders++ === 0) for (const signal of SIGNALS) process.once(signal, hear)
  return async () => {
    // A signal that came during a computation is heard only after a whole turn of the event loop.
    await setImmediate()
    await setImmediate()
    if (--holders === 0) for (const signal of SIGNALS) process.off(signal, hear)
    exitIfInterrupted()
  }
}

/** Runs work that writes files. A signal stops it at its next `throwIfInterrupted`, and then ends the process. */
export async function whileWriting<Result>(work: () => Promise<Result>): Promise<Result> {
  const release = holdSignals()
  writers++
  try {
    return await work()
  } finally {
    writers--
    await release()
  }
}

export function throwIfInterrupted(): void {
  if (heard) throw new Cancelled()
}

function hear(signal: NodeJS.Signals): void {
  heard = signal
  exitIfInterrupted()
}

function exitIfInterrupted(): void {
  if (heard && writers === 0) process.exit(128 + constants.signals[heard])
}
