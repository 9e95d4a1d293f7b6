// A document's file has other writers: version control, a text editor, a second window.

import pLimit from 'p-limit'
import { basename } from 'pathe'
import { stemOf } from '#shared/base/names'
import { Cancelled, InputError } from '#shared/base/problems'
import type { Conflict } from '#shared/document/merge'
import { t } from '#shared/messages/translate'
import { descriptorOf, serializeDocument } from '#shared/project/documents'
import type { OpenDocument, Resolution } from '#shared/project/DocumentStore'
import { call, runJob } from '../bridge/call'
import { report, showStatus, type Notice } from '../notices/notices'
import { ask } from '../ui/Dialog'
import { documentStore, Tab } from './Tab'

const MOST_CONFLICTS_NAMED = 5

/** Of each document's file, as it was last read or written. Null when there was none. */
export const fingerprints = new WeakMap<OpenDocument, string | null>()

/** So that an older save never lands on a newer, and none is taken for someone else's. */
const oneAtATime = pLimit(1)

export function recordFingerprint(document: OpenDocument, file: string): Promise<unknown> {
  return oneAtATime(async () => fingerprints.set(document, await call('fingerprint', { file })))
}

/** Whatever someone else has written to its own file is merged in first. */
export async function writeDocument(document: OpenDocument, file: string): Promise<void> {
  if (file === document.file && !(await mergeOrAsk(document))) throw new Cancelled()
  await oneAtATime(async () => {
    const { content } = document
    await runJob(t('app.save'), 'save', { file, text: serializeDocument(content, file) })
    fingerprints.set(document, await call('fingerprint', { file }))
    documentStore.markSaved(document, { name: stemOf(file), file, content })
    report([], conflictTopic(document))
  })
}

/** Merges in what has changed in its file. Conflicts are listed until the user chooses. Resolves to whether the file is there. */
export async function followOwnFile(document: OpenDocument): Promise<boolean> {
  const conflicts = await mergeFile(document)
  if (!conflicts?.length) return conflicts !== undefined
  const offers: Notice['offers'] = [
    { label: 'recovery.keepMine', accept: () => mergeFile(document, 'ours') },
    { label: 'recovery.takeTheirs', accept: () => mergeFile(document, 'theirs') },
  ]
  const values = { conflicts: namesOf(conflicts) }
  report(
    [{ severity: 'warning', file: document.file ?? '', key: 'recovery.conflicts', values, offers }],
    conflictTopic(document),
  )
  return true
}

/** Merges in what has changed in its file, and asks about conflicts. Resolves to false when the user cancels. */
export async function mergeOrAsk(document: OpenDocument): Promise<boolean> {
  const name = basename(document.file ?? '')
  let conflicts: Conflict[] | undefined
  try {
    conflicts = await mergeFile(document)
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    return (
      (await ask({ title: t('tileset.cannotRead', { name }), text: error.message, choices: ['app.overwrite'] })) !==
      null
    )
  }
  if (!conflicts?.length) return true
  const answer = await ask({
    title: t('app.changedOutsideTitle', { name }),
    text: t('app.changedOutsideText', { conflicts: namesOf(conflicts) }),
    choices: ['recovery.takeTheirs', 'recovery.keepMine'],
  })
  if (answer !== null) await mergeFile(document, answer === 'recovery.keepMine' ? 'ours' : 'theirs')
  return answer !== null
}

/** Resolves to whether it has a file to go back to. */
export async function revertToFile(document: OpenDocument): Promise<boolean> {
  return (await mergeFile(document, 'file')) !== undefined
}

export function conflictTopic({ id }: OpenDocument): string {
  return `conflicts ${id}`
}

/** Resolves to the conflicts that kept it from merging, or to undefined when there is no file. */
function mergeFile(document: OpenDocument, resolution?: Resolution): Promise<Conflict[] | undefined> {
  return oneAtATime(async () => {
    const {
      file,
      content: { kind },
    } = document
    const fingerprint = file && (await call('fingerprint', { file }))
    if (!file || !fingerprint) return undefined
    if (resolution === 'file' || fingerprint !== fingerprints.get(document)) {
      const [stored] = (await call('importFile', { file })).documents
      if (stored?.file !== file || stored.content.kind !== kind) {
        throw new InputError(file, 'files.wrongFormat', { format: descriptorOf(kind).format })
      }
      const before = document.content
      const conflicts = documentStore.mergeFile(document, stored.content, resolution)
      if (conflicts.length > 0) return conflicts
      fingerprints.set(document, fingerprint)
      const isNews = document.content !== before && !resolution && Tab.of(document)
      if (isNews)
        showStatus(t(documentStore.isDirty(document) ? 'app.merged' : 'app.reloaded', { name: basename(file) }))
    }
    report([], conflictTopic(document))
    return []
  })
}

function namesOf(conflicts: Conflict[]): string {
  const names = conflicts
    .slice(0, MOST_CONFLICTS_NAMED)
    .map(({ path }) => path.join(' › ') || t('recovery.wholeDocument'))
  return [...names, ...(conflicts.length > names.length ? [`+${conflicts.length - names.length}`] : [])].join('; ')
}
