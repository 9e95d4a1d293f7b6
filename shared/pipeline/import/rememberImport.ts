import type { NamedDocument } from '../../project/documents'
import { recordMergeBase } from '../../sprite/reconcile/mergeBase'

/** Readies a document that was just made from the artist's files to follow them. A saved one is left as it is. */
export function rememberImport(document: NamedDocument): NamedDocument {
  const { file, content } = document
  return file === null && content.kind === 'sprite' ? { ...document, content: recordMergeBase(content) } : document
}
