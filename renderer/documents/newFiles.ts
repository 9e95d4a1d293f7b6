// Documents that others must name before they are saved. Each is given a free file at once, and the next save writes it.

import { stemOf } from '#shared/base/names'
import { documentKindOf, type DocumentKind } from '#shared/project/documents'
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
