import { app } from 'electron'
import pLimit from 'p-limit'
import { join } from 'pathe'
import type { z } from 'zod'
import { readState } from '../io/stateFolder'
import { writeAtomically } from '../io/writeAtomically'

const inTurn = pLimit(1)

export function userDataPath(name: string): string {
  return join(app.getPath('userData'), name)
}

/** For what is only a convenience, so that a damaged file counts as none. */
export function recall<Value>(name: string, schema: z.ZodType<Value>): Value | undefined {
  return readState(userDataPath(name), schema)
}

/** A disk that refuses a convenience is no reason to stop the work that called for it. */
export function remember(name: string, value: unknown): Promise<void> {
  return inTurn(() => writeAtomically(userDataPath(name), JSON.stringify(value))).catch(console.warn)
}
