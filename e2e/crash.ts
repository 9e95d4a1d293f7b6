import { cpSync, existsSync, rmSync } from 'node:fs'
import { RecoveryStore } from '../electron/io/recovery/RecoveryStore'
import type { Framefall } from './app'

/** The unsaved work that is on the disk, by name. It reads a copy, since recovering clears the folder of drafts. */
export async function keptIn(scratch: string) {
  const [folder, copy] = [`${scratch}/user-data/recovery`, `${scratch}/recovery-copy`]
  rmSync(copy, { recursive: true, force: true })
  if (existsSync(folder)) cpSync(folder, copy, { recursive: true, filter: (file) => !file.endsWith('.draft') })
  const { work } = await new RecoveryStore(copy).recover()
  return Object.fromEntries(work.map(({ name, content }) => [name, content]))
}

export const processIdOf = (app: Framefall) => app.electron.evaluate(() => process.pid)

export async function kill(app: Framefall) {
  const id = await processIdOf(app)
  const closed = app.electron.waitForEvent('close')
  process.kill(id, 'SIGKILL')
  await closed
}
