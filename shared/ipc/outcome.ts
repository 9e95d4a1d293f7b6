import { Cancelled, InputError, toProblem, type Problem } from '../base/problems'

export async function toOutcome<Value>(work: () => Value | Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { status: 'done', value: await work() }
  } catch (error) {
    return error instanceof Cancelled ? { status: 'cancelled' } : { status: 'failed', problem: toProblem(error, '') }
  }
}

export function fromOutcome<Value>(outcome: Outcome<Value>): Value {
  if (outcome.status === 'done') return outcome.value
  if (outcome.status === 'cancelled') throw new Cancelled()
  throw InputError.from(outcome.problem)
}

/** Errors lose their class between processes, so a call's end travels as data. */
export type Outcome<Value> =
  { status: 'done'; value: Value } | { status: 'failed'; problem: Problem } | { status: 'cancelled' }
