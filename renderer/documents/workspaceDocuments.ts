// Every document of the workspace, open or closed, for what must look at them all.

import { union } from 'es-toolkit'
import pLimit from 'p-limit'
import type { Problem } from '#shared/base/problems'
import type { Replies } from '#shared/ipc/requests'
import { t } from '#shared/messages/translate'
import { partFilesOf, type NamedDocument, type SavedDocument } from '#shared/project/documents'
import { isDirty, type OpenDocument } from '#shared/project/openDocument'
import { runJob } from '../bridge/call'
import { isInWorkspace, workspaceFolder } from '../workspace/workspace'
import { documentStore, Tab } from './Tab'

export interface SavedDocuments {
  documents: SavedDocument[]
  /** An error for each that cannot be read. */
  problems: Problem[]
}

export interface DocumentsAsEdited {
  /** Those that have a tab or unsaved work, whether or not they have a file in the workspace. */
  open: OpenDocument[]
  closed: SavedDocument[]
  /** Both. In none of them does a map hold its shared tilesets, which are documents of their own. */
  all: NamedDocument[]
  /** An error for each closed one that cannot be read. */
  problems: Problem[]
}

const readLock = pLimit(1)

/** By their files. Only what has changed since is sent again. */
let received = new Map<string, Required<Replies['readWorkspace']['documents'][number]>>()

/** With their unsaved work. Without a workspace, there are only the open ones. */
export async function workspaceDocuments(): Promise<DocumentsAsEdited> {
  return withOpenDocuments(await readSavedDocuments())
}

export function readSavedDocuments(): Promise<SavedDocuments> {
  return readLock(async () => {
    const folder = workspaceFolder()
    if (folder === undefined) return { documents: [], problems: [] }
    const known = Array.from(received.values(), ({ file, revision }) => ({ file, revision }))
    const reply = await runJob(t('uses.reading'), 'readWorkspace', { folder, known })
    const documents = reply.documents.flatMap(({ content, ...document }) =>
      content ? { ...document, content } : (received.get(document.file) ?? []),
    )
    received = new Map(documents.map((document) => [document.file, document]))
    return { documents, problems: reply.problems }
  })
}

/** What is open now stands in for its file. */
export function withOpenDocuments({ documents, problems }: SavedDocuments): DocumentsAsEdited {
  const inUse = documentStore.documents.filter((document) => Tab.of(document) ?? isDirty(document))
  // A map edits its shared tilesets wherever they are.
  const outside = inUse.flatMap(({ content }) => partFilesOf(content)).filter((file) => !isInWorkspace(file))
  const open = union(
    inUse,
    outside.flatMap((file) => documentStore.find(file) ?? []),
  )
  const openFiles = new Set(open.map(({ file }) => file))
  const isClosed = ({ file }: { file: string }): boolean => !openFiles.has(file)
  const closed = documents.filter(isClosed)
  return { open, closed, all: [...open, ...closed], problems: problems.filter(isClosed) }
}
