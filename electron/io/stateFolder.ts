import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { attempt } from 'es-toolkit'
import { dirname, join } from 'pathe'
import type { z } from 'zod'

/** The user's own data that the window and the command line share: not among the artist's files, and never in git. */
export function stateFolder(): string {
  const { FRAMEFALL_STATE, LOCALAPPDATA, XDG_STATE_HOME } = process.env
  if (FRAMEFALL_STATE) return FRAMEFALL_STATE
  if (process.platform === 'win32') return join(LOCALAPPDATA || homedir(), 'Framefall')
  if (process.platform === 'darwin') return join(homedir(), 'Library/Application Support/Framefall')
  return join(XDG_STATE_HOME || join(homedir(), '.local/state'), 'framefall')
}

/** What we stored for ourselves. Undefined when it is missing or damaged, which is never worth an error. */
export function readState<Value>(file: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(file, 'utf8')))
  } catch {
    return undefined
  }
}

/** For what is written often, and costs only time if it is damaged or cannot be kept. So it is not flushed. */
export function saveStateQuickly(file: string, value: object): void {
  attempt(() => {
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, value instanceof Uint8Array ? value : JSON.stringify(value))
  })
}
