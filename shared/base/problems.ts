import { t, type MessageKey, type MessageValues } from '../messages/translate'

/** Something to tell the user about a file. Plain data, so it crosses processes and is translated where it is shown. */
export interface Problem {
  severity: 'error' | 'warning'
  file: string
  key: MessageKey
  values?: MessageValues
}

export function warning(file: string, key: MessageKey, values?: MessageValues): Problem {
  return { severity: 'warning', file, key, values }
}

export function failure(file: string, key: MessageKey, values?: MessageValues): Problem {
  return { severity: 'error', file, key, values }
}

export function isError({ severity }: Problem): boolean {
  return severity === 'error'
}

export function describeProblem({ file, key, values }: Problem): string {
  return file === '' ? t(key, values) : `${file}: ${t(key, values)}`
}

/** A fault in the user's files rather than in our code. Its message gives the cause and the way out. */
export class InputError extends Error {
  readonly problem: Problem

  constructor(file: string, key: MessageKey, values?: MessageValues) {
    const problem = failure(file, key, values)
    super(describeProblem(problem))
    this.problem = problem
  }

  /** Makes an error again of one that has been kept or sent as data. */
  static from({ file, key, values }: Problem): InputError {
    return new InputError(file, key, values)
  }
}

/** Thrown through a job when the user stops it. It is nobody's fault, so it is never reported. */
export class Cancelled extends Error {}

/** One of its values that is the same in every language, such as a name or a path. */
export function plainValueOf(problem: Problem | undefined, name: string): string {
  const value = problem?.values?.[name] ?? ''
  return typeof value === 'object' ? '' : String(value)
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** The problem behind whatever was thrown while working on `file`. A cancellation is passed on. */
export function toProblem(error: unknown, file: string): Problem {
  if (error instanceof Cancelled) throw error
  if (error instanceof InputError) return error.problem
  return failure(file, 'files.unexpected', { cause: causeOf(error) })
}

/** Reports progress, and throws `Cancelled` once the user has stopped the work. */
export type Progress = (done: number, total: number) => void

/** For work whose failure only means that there is no result. */
export async function unlessFailed<Result>(work: Promise<Result>): Promise<Result | undefined> {
  return work.catch((error: unknown) => {
    if (error instanceof Cancelled) throw error
    return undefined
  })
}
