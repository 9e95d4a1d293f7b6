import pLimit from 'p-limit'
import { basename } from 'pathe'
import { Cancelled } from '#shared/base/problems'
import { unsavedTilesets } from '#shared/map/edits/tilesets'
import { t } from '#shared/messages/translate'
import { serializeDocument, type Content } from '#shared/project/documents'
import { call } from '../bridge/call'
import { report, showStatus, type Notice } from '../notices/notices'
import { ask } from '../ui/Dialog'
import type { Tab } from './Tab'

// A document's file has other writers: version control, a text editor, a second window.

/** Of each tab's file, as the tab last read or wrote it. */
const fingerprints = new WeakMap<Tab, string | null>()

/** So that an older save never lands on a newer, and none is taken for someone else's. */
export const inTurn = pLimit(1)

export function knownFingerprint(tab: Tab): string | null {
  return fingerprints.get(tab) ?? null
}

/** For recovered work, which rests on the file as it was back then. */
export function assumeFingerprint(tab: Tab, fingerprint: string | null): void {
  fingerprints.set(tab, fingerprint)
}

/** For a tab that has just been opened. */
export async function meetOwnFile(tab: Tab, file: string): Promise<void> {
  if (!fingerprints.has(tab)) await inTurn(() => noteOwnFile(tab, file))
}

export async function noteOwnFile(tab: Tab, file: string): Promise<void> {
  fingerprints.set(tab, await call('fingerprint', { file }))
  report([], changeTopic(tab))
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

/** A tab with nothing unsaved shows what its file holds now. Any other offers to. */
export function followOwnFile(tab: Tab, file: string): Promise<void> {
  return inTurn(async () => {
    await load(tab, file, () => !tab.isDirty && !tab.isInGesture)
    // A tileset is merged with its file when it is saved.
    if (!tab.isDirty || tab.content.kind === 'tileset' || !(await changedFingerprint(tab, file))) return
    const offers: Notice['offers'] = [{ label: 'recovery.loadIt', accept: () => revertToFile(tab) }]
    report([{ severity: 'warning', file, key: 'recovery.changedOutside', offers }], changeTopic(tab))
  })
}

/** Asks which version to go on with, if the file has changed since the recovered work was done. */
export async function settleRecovered(tab: Tab): Promise<void> {
  const { file } = tab.document
  if (file === null || !(await inTurn(() => changedFingerprint(tab, file)))) return
  const answer = await ask({
    title: t('recovery.changedTitle', { name: basename(file) }),
    text: t('recovery.changedText'),
    choices: ['app.loadChanged', 'recovery.keepMine'],
  })
  if (answer === 'app.loadChanged') await revertToFile(tab)
}

/** Resolves to whether the tab has a file to go back to. */
export function revertToFile(tab: Tab): Promise<boolean> {
  return inTurn(async () => {
    const { file } = tab.document
    const fingerprint = file && (await call('fingerprint', { file }))
    if (file && fingerprint) await takeStored(tab, file, fingerprint, () => true)
    return Boolean(fingerprint)
  })
}

export function changeTopic(tab: Tab): string {
  return `changed ${tab.id}`
}

async function load(tab: Tab, file: string, mayReplace: () => boolean): Promise<void> {
  const fingerprint = mayReplace() && (await changedFingerprint(tab, file))
  if (!fingerprint || !(await takeStored(tab, file, fingerprint, mayReplace))) return
  showStatus(t('app.reloaded', { name: basename(file) }))
}

/** Loading is an undo step, so what the tab held is not lost either. Resolves to whether that changed the tab. */
async function takeStored(tab: Tab, file: string, fingerprint: string, mayReplace: () => boolean): Promise<boolean> {
  const [stored] = (await call('importFile', { file })).documents
  if (!stored || !mayReplace()) return false
  fingerprints.set(tab, fingerprint)
  report([], changeTopic(tab))
  const differs = !isSameDocument(stored.content, tab.content, file)
  if (differs) tab.edit(() => stored.content)
  tab.markSaved(differs ? stored : tab.document)
  return differs
}

/** A map's file says nothing of the edits that it holds to shared tilesets. */
function isSameDocument(stored: Content, shown: Content, file: string): boolean {
  if (shown.kind === 'map' && unsavedTilesets(shown).length > 0) return false
  return serializeDocument(stored, file) === serializeDocument(shown, file)
}

/** Null when the file is as the tab knows it, or is gone. */
async function changedFingerprint(tab: Tab, file: string): Promise<string | null> {
  const now = await call('fingerprint', { file })
  return now === fingerprints.get(tab) ? null : now
}
