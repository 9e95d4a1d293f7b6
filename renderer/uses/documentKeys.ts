import { relative } from '#shared/base/paths'
import type { NamedDocument } from '#shared/project/documents'
import type { OpenDocument } from '#shared/project/openDocument'
import type { DocumentKey } from '#shared/uses/subject'
import { documentStore } from '../documents/Tab'
import { isInWorkspace, workspaceFolder } from '../workspace/workspace'

export function keyOf(document: NamedDocument | OpenDocument): DocumentKey {
  return document.file ?? ('id' in document ? document.id : '')
}

/** From the workspace's folder. A document that has no file yet goes by its name. */
export function shownPath(key: DocumentKey): string {
  const unsaved = documentStore.documents.find(({ id }) => id === key)
  return unsaved?.name ?? (isInWorkspace(key) ? relative(workspaceFolder() ?? '', key) : key)
}
