import { createHash } from 'node:crypto'
import { join } from 'pathe'
import { z } from 'zod'
import { readState, stateFolder } from '../stateFolder'
import { writeAtomically } from '../writeAtomically'

/** The fingerprint that each unpacked file had when we wrote it, by name. During an update: the new, a space, the old. */
export type Ledger = Map<string, string>

const storedLedger = z.array(z.tuple([z.string(), z.string()]))

/** Without a ledger every file counts as edited, which loses nothing. So a missing or damaged one is no error. */
export function readLedger(destination: string): Ledger {
  return new Map(readState(ledgerFile(destination), storedLedger))
}

/** A build machine with a read-only home can still unpack; it just cannot update. */
export async function saveLedger(destination: string, ledger: Ledger): Promise<void> {
  await writeAtomically(ledgerFile(destination), JSON.stringify([...ledger])).catch(() => undefined)
}

function ledgerFile(destination: string): string {
  return join(stateFolder(), 'unpacked', `${createHash('sha256').update(destination).digest('hex').slice(0, 32)}.json`)
}
