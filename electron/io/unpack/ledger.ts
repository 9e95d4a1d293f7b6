import { createHash } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'pathe'
import { z } from 'zod'
import { writeAtomically } from '../writeAtomically'

/** The fingerprint that each unpacked file had when we wrote it, by name. */
export type Ledger = Map<string, string>

const storedLedger = z.array(z.tuple([z.string(), z.string()]))

/** Without a ledger every file counts as edited, which loses nothing. So a missing or damaged one is no error. */
export async function readLedger(destination: string): Promise<Ledger> {
  try {
    return new Map(storedLedger.parse(JSON.parse(await readFile(ledgerFile(destination), 'utf8'))))
  } catch {
    return new Map()
  }
}

/** A build machine with a read-only home can still unpack; it just cannot update. */
export async function saveLedger(destination: string, ledger: Ledger): Promise<void> {
  await writeAtomically(ledgerFile(destination), JSON.stringify([...ledger])).catch(() => undefined)
}

// With the user's own data: not among the artist's files, and never in git.
function ledgerFile(destination: string): string {
  return join(stateFolder(), 'unpacked', `${createHash('sha256').update(destination).digest('hex').slice(0, 32)}.json`)
}

function stateFolder(): string {
  const { FRAMEFALL_STATE, LOCALAPPDATA, XDG_STATE_HOME } = process.env
  if (FRAMEFALL_STATE) return FRAMEFALL_STATE
  if (process.platform === 'win32') return join(LOCALAPPDATA || homedir(), 'Framefall')
  if (process.platform === 'darwin') return join(homedir(), 'Library/Application Support/Framefall')
  return join(XDG_STATE_HOME || join(homedir(), '.local/state'), 'framefall')
}
