// Documents that others must name before they are saved. Each is given a free file at once, and the next save writes it.

import { basename } from 'pathe'
import { stemOf } from '#shared/base/names'
import { namesDocument } from '#shared/document/references'
import {
  documentKindOf,
  partFilesOf,
  plannedFile,
  withPaths,
  type DocumentKind,
  type NamedDocument,
} from '#shared/project/documents'
import { call } from '../bridge/call'
import { isInWorkspace, useWorkspace, workspaceFolder } from '../workspace/workspace'
import { documentStore } from './Tab'

/** The files that a new document must not have, nor share a name with. */
export function takenFiles(): string[] {
  return [
    ...useWorkspace.getState().files.filter(documentKindOf),
    ...documentStore.documents.flatMap(({ file }) => file ?? []),
  ]
}

/** Beside another file, under this name or a numbered one. `reserved` are those that were given out just now. */
export async function placeNewDocument(
  name: string,
  kind: DocumentKind,
  beside: string,
  reserved: string[] = [],
): Promise<{ name: string; file: string }> {
  const workspace = isInWorkspace(beside) ? workspaceFolder() : undefined
  const file = await call('placeDocument', {
    name,
    kind,
    art: beside,
    workspace,
    taken: [...takenFiles(), ...reserved],
  })
  return { name: stemOf(file), file }
}

/** Puts untitled documents that name each other into the store, unsaved. Resolves to those that need a tab to be saved by. */
export async function addTogether(documents: NamedDocument[], beside: string): Promise<NamedDocument[]> {
  const plannedFor = ({ name, content }: NamedDocument): string => plannedFile('', name, content.kind)
  const files = new Map<string, string>()
  for (const document of documents) {
    const { file } = await placeNewDocument(document.name, document.content.kind, beside, [...files.values()])
    files.set(plannedFor(document), file)
  }
  // A part that came in with its holder would be taken for a saved one.
  const partsFirst = documents.toSorted((a, b) => partFilesOf(a.content).length - partFilesOf(b.content).length)
  const added = partsFirst.map((document) => {
    const file = files.get(plannedFor(document)) ?? ''
    const content = withPaths(
      document.content,
      (path, role) => (namesDocument(role) && files.get(basename(path))) || path,
    )
    return documentStore.add({ name: stemOf(file), file, content }, { saved: null })
  })
  const worlds = added.filter(({ content }) => content.kind === 'world')
  const covered = new Set(worlds.flatMap((world) => documentStore.unsavedWith(world)))
  return [...worlds, ...added.filter((document) => !covered.has(document))]
}
