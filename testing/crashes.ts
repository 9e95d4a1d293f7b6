import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { onTestFinished, vi } from 'vitest'
import { stemOf } from '#shared/base/names'
import { documentKindOf, parseDocument } from '#shared/project/documents'
import { fingerprintOf } from '../electron/io/fingerprint'
import { commitOf, RecoveryStore } from '../electron/io/recovery/RecoveryStore'
import { fingerprintAfter, finishRewrites, rewriteTogether } from '../electron/io/rewrites'
import { temporaryFolder } from './files'

/** The main process's part in saving and recovery, on a real disk, with every state that a kill could leave that in. */
export async function crashingDisk() {
  // Only a power cut loses what is not flushed, and flushing would take most of the time.
  const handle = await open(import.meta.filename)
  const flush = vi.spyOn(Object.getPrototypeOf(handle), 'sync').mockResolvedValue(undefined)
  onTestFinished(() => flush.mockRestore())
  await handle.close()

  const root = temporaryFolder()
  const [folder, journals] = [`${root}/game`, `${root}/recovery`]
  mkdirSync(folder)
  const store = new RecoveryStore(journals)
  const moments: string[] = []

  function read(file: string) {
    const text = readFileSync(file, 'utf8')
    const [content, fingerprint] = [parseDocument(documentKindOf(file), text, file), fingerprintAfter({ text })]
    return { name: stemOf(file), file, content, fingerprint, revision: fingerprint }
  }

  function noteMoment() {
    moments.push(temporaryFolder())
    cpSync(root, moments.at(-1), { recursive: true })
  }

  // One at a time, so that nothing is being written while the disk is copied.
  let last: Promise<unknown> = Promise.resolve()
  const writing = (write) => (argument) => (last = last.then(() => write(argument).finally(noteMoment)))

  const handlers = {
    readWorkspace() {
      const names = readdirSync(folder).filter(documentKindOf)
      return { documents: names.map((name) => read(`${folder}/${name}`)), problems: [] }
    },
    importFile: ({ file }) => ({ documents: [read(file)], problems: [] }),
    fingerprint: ({ file }) => fingerprintOf(file),
    keepWork: writing((entry) => store.append(entry)),
    forgetWork: writing(({ id }) => store.forget(id)),
    saveTogether: writing(async ({ files, jointEdit }) => {
      const rewrites = [...files, commitOf(jointEdit, journals)]
      await rewriteTogether(rewrites, journals, (done, total) => (done === total ? noteMoment() : undefined))
    }),
  }

  /** What the next start would find after each kill since this was last asked. */
  async function afterEachKill<Found>(look: (work) => Found | Promise<Found>): Promise<Found[]> {
    await last
    noteMoment()
    const found: Found[] = []
    const restore = (moment: string) => {
      rmSync(root, { recursive: true })
      cpSync(moment, root, { recursive: true })
    }
    for (const moment of moments) {
      restore(moment)
      await finishRewrites(journals)
      found.push(await look((await new RecoveryStore(journals).recover()).work))
    }
    restore(moments.splice(0).at(-1))
    return found
  }

  return { folder, handlers, read, afterEachKill }
}
