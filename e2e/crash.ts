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

/** Does something, and kills the app the moment that it has put `count` files or folders in place below `folder`. */
export async function killDuring(app: Framefall, folder: string, count: number, act: () => Promise<unknown>) {
  function lightFuse(below: string, left: number) {
    const fs = process.getBuiltinModule('node:fs')
    const { renameSync } = fs
    fs.renameSync = (from, to) => {
      renameSync(from, to)
      if (String(to).startsWith(below) && --left === 0) process.kill(process.pid, 'SIGKILL')
    }
  }
  await app.electron.evaluate(inEveryThread, `(${lightFuse.toString()})(${JSON.stringify(`${folder}/`)}, ${count})`)
  const closed = app.electron.waitForEvent('close')
  // The app may be gone before it has answered the key or the click.
  await Promise.all([closed, act().catch(() => closed)])
}

/** Runs in the main process. Only the inspector reaches into a worker that has started. */
async function inEveryThread(_electron, expression: string) {
  const events = process.getBuiltinModule('node:events')
  const session = new (process.getBuiltinModule('node:inspector/promises').Session)()
  const workers: string[] = []
  session.connect()
  session.on('NodeWorker.attachedToWorker', ({ params }) => workers.push(params.sessionId))
  await session.post('NodeWorker.enable', { waitForDebuggerOnStart: false })
  await session.post('Runtime.evaluate', { expression })
  for (const sessionId of workers) {
    const answered = events.once(session, 'NodeWorker.receivedMessageFromWorker')
    const message = JSON.stringify({ id: 1, method: 'Runtime.evaluate', params: { expression } })
    await session.post('NodeWorker.sendMessageToWorker', { sessionId, message })
    await answered
  }
}
