import { basename } from 'pathe'
import { serializeDocument } from '#shared/documents/document'
import { t } from '#shared/messages/translate'
import { Cancelled } from '#shared/problems'
import { call } from '../bridge/call'
import { showStatus } from '../notices/notices'
import { ask } from '../ui/ask'
import type { Tab } from './Tab'

// A document's file has other writers: version control, a text editor, a second window.

/** Of each tab's file, as the tab last read or wrote it. */
const fingerprints = new WeakMap<Tab, string | null>()
let lastTurn: Promise<unknown> = Promise.resolve()

/** Runs one after another, so that an older save never lands on a newer, and none is taken for someone else's. */
export function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const turn = lastTurn.then(work, work)
  lastTurn = turn
  return turn
}

export async function noteOwnFile(tab: Tab, file: string): Promise<void> {
  fingerprints.set(tab, await call('fingerprint', { file }))
}

/** Asks before a save would replace what someone else has written. */
export async function confirmOverwrite(tab: Tab, file: string): Promise<void> {
  if (!(await inTurn(() => changedFingerprint(tab, file)))) return
  const answer = await ask({
    title: t('app.changedOutsideTitle', { name: basename(file) }),
    text: t('app.changedOutsideText'),
    choices: ['app.overwrite', 'app.loadChanged'],
  })
  if (answer === 'app.overwrite') return
  if (answer === 'app.loadChanged') await inTurn(() => load(tab, file, () => true))
  throw new Cancelled()
}

/** A tab with nothing unsaved shows what its file holds now. */
export function followOwnFile(tab: Tab, file: string): Promise<void> {
  return inTurn(() => load(tab, file, () => !tab.isDirty && !tab.isInGesture))
}

/** Loading is an undo step, so what the tab held is not lost either. */
async function load(tab: Tab, file: string, mayReplace: () => boolean): Promise<void> {
  const fingerprint = mayReplace() && (await changedFingerprint(tab, file))
  if (!fingerprint) return
  const [stored] = (await call('importFile', { file })).documents
  if (!stored || !mayReplace()) return
  fingerprints.set(tab, fingerprint)
  if (serializeDocument(stored.content, file) === serializeDocument(tab.content, file))
    return tab.markSaved(tab.document)
  tab.edit(() => stored.content)
  tab.markSaved(stored)
  showStatus(t('app.reloaded', { name: basename(file) }))
}

/** Null when the file is as the tab knows it, or is gone. */
async function changedFingerprint(tab: Tab, file: string): Promise<string | null> {
  const now = await call('fingerprint', { file })
  return now === fingerprints.get(tab) ? null : now
}
