// A document's file has other writers: version control, a text editor, a second window.

import { differenceBy } from 'es-toolkit'
import pLimit from 'p-limit'
import { basename } from 'pathe'
import { stemOf } from '#shared/base/names'
import { Cancelled, InputError } from '#shared/base/problems'
import { conflictsOf, identityOf } from '#shared/document/storedConflicts'
import type { Argument } from '#shared/ipc/requests'
import { t } from '#shared/messages/translate'
import { descriptorOf, serializeDocument, type Content, type NamedDocument } from '#shared/project/documents'
import { isDirty, type Edit, type OpenDocument } from '#shared/project/openDocument'
import { lacksSignatures } from '#shared/pipeline/refresh/signatures'
import { call, runJob } from '../bridge/call'
import { attempt, showStatus } from '../notices/notices'
import { ask } from '../ui/Dialog'
import { documentStore, Tab } from './Tab'

type JointSave = Argument<'saveTogether'>
export type FileToSave = JointSave['files'][number]

/** Of each document's file, as it was last read or written. Null when there was none. */
export const fingerprints = new WeakMap<OpenDocument, string | null>()

/** So that an older save never lands on a newer, and none is taken for someone else's. */
const saveLock = pLimit(1)

/** For work that moves files, during which no document may be saved or read again. */
export function betweenSaves<Result>(work: () => Promise<Result>): Promise<Result> {
  return saveLock(work)
}

export function recordFingerprint(document: OpenDocument, file: string): Promise<unknown> {
  return saveLock(async () => fingerprints.set(document, await call('fingerprint', { file })))
}

/**
 * To its own file, wherever that is by then, after merging in what someone else has written there; or to a `newFile`.
 * `coming` is an edit that it is about to get, and `along` are files that must not be saved without it.
 */
export async function writeDocument(
  document: OpenDocument,
  { newFile, coming, along }: { newFile?: string; coming?: Edit<Content>; along?: JointSave } = {},
): Promise<void> {
  if (newFile === undefined && !(await mergeOrAsk(document))) throw new Cancelled()
  await attempt(() => addSignatures(document))
  await saveLock(async () => {
    const [file, content] = [newFile ?? document.file, coming?.(document.content) ?? document.content]
    if (file === null) return
    fingerprints.set(document, await write(file, serializeDocument(content, file), along))
    documentStore.markSaved(document, { name: stemOf(file), file, content })
  })
}

/** Resolves to the file's new fingerprint. */
async function write(file: string, text: string, along?: JointSave): Promise<string | null> {
  if (!along) return runJob(t('app.save'), 'save', { file, text })
  const files = [{ file, text, fingerprint: await call('fingerprint', { file }) }, ...along.files]
  const [fingerprint = null] = await runJob(t('app.save'), 'saveTogether', { ...along, files })
  return fingerprint
}

/** Lets a sprite learn its drawings. A save may come sooner than the refresh that would do that. */
export async function addSignatures(document: OpenDocument): Promise<void> {
  const { content } = document
  const signed = await signedContent(document)
  if (signed !== content && document.content === content && !documentStore.isInGesture(document))
    documentStore.follow(document, signed)
}

export async function signedContent({ name, file, content }: NamedDocument): Promise<Content> {
  if (!lacksSignatures(content)) return content
  return (await call('refresh', { document: { name, file, content }, onlyToSign: true })).content ?? content
}

/** Merges in what has changed in its file. Resolves to whether the file is there. */
export async function followOwnFile(document: OpenDocument): Promise<boolean> {
  return (await mergeFile(document)) !== 'missing'
}

/** Resolves to whether to go on and save. Not after new conflicts, which the user has yet to see. */
async function mergeOrAsk(document: OpenDocument): Promise<boolean> {
  try {
    return (await mergeFile(document)) !== 'conflicted'
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    const title = t('tileset.cannotRead', { name: basename(document.file ?? '') })
    return (await ask({ title, text: error.message, choices: ['app.overwrite'] })) !== null
  }
}

/** Resolves to whether it has a file to go back to. */
export async function revertToFile(document: OpenDocument): Promise<boolean> {
  return (await mergeFile(document, false)) !== 'missing'
}

function mergeFile(document: OpenDocument, keepsWork = true): Promise<'missing' | 'merged' | 'conflicted'> {
  return saveLock(async () => {
    const {
      file,
      content: { kind },
    } = document
    const fingerprint = file && (await call('fingerprint', { file }))
    if (!file || !fingerprint) return 'missing'
    if (keepsWork && fingerprint === fingerprints.get(document)) return 'merged'
    const [stored] = (await call('importFile', { file })).documents
    if (stored?.file !== file || stored.content.kind !== kind) {
      throw new InputError(file, 'files.wrongFormat', { format: descriptorOf(kind).format })
    }
    const [before, name] = [document.content, basename(file)]
    documentStore.mergeFile(document, stored.content, { keepsWork })
    fingerprints.set(document, fingerprint)
    const known = [before, stored.content].flatMap(conflictsOf)
    if (differenceBy(conflictsOf(document.content), known, identityOf).length > 0) {
      showStatus(t('merge.changedOutside', { name }))
      return 'conflicted'
    }
    const isNews = document.content !== before && keepsWork && Tab.of(document)
    if (isNews) showStatus(t(isDirty(document) ? 'app.merged' : 'app.reloaded', { name }))
    return 'merged'
  })
}
