// Documents that others must name before they are saved. Each is given a free file at once, and the next save writes it.

import { fileNameFor, foldName, stemOf } from '#shared/base/names'
import { t } from '#shared/messages/translate'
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

/** Says what is wrong with a name for a new document, or for the one in `ownFile`, if anything is. */
export function nameFault(typed: string, ownFile?: string): string | undefined {
  const name = typed.trim()
  if (name === '') return t('app.needsName')
  if (fileNameFor(name) !== name.normalize()) return t('move.badName', { name })
  const isTaken = takenFiles().some((file) => file !== ownFile && foldName(stemOf(file)) === foldName(name))
  return isTaken ? t('world.nameTaken', { name }) : undefined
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
