// Tiled's maps come with tilesets and types, which an earlier import may have brought already.

import { basename, join } from 'pathe'
import { stemOf } from '#shared/base/names'
import { unlessFailed } from '#shared/base/problems'
import type { Imported } from '#shared/convert/format'
import {
  isShareable,
  isShareableFile,
  joinEarlier,
  type EarlierDocument,
} from '#shared/convert/tiled/sharing/joinEarlier'
import { namesDocument } from '#shared/document/references'
import { partFilesOf, plannedFile, withPaths, type NamedDocument } from '#shared/project/documents'
import { typesFilesOf } from '#shared/project/instances'
import type { Origin } from '#shared/project/recovery/session'
import { call } from '../bridge/call'
import { isInWorkspace, useWorkspace } from '../workspace/workspace'
import { placeNewDocument } from './newFiles'
import { readReferred } from './referredDocuments'
import { documentStore } from './Tab'

/**
 * Puts an import's documents that name each other into the store, unsaved, and gives those that need a tab. A single map
 * or tileset stays untitled.
 */
export async function takeInLinked(imported: Imported, origin: Origin): Promise<Imported> {
  const isWorld = imported.documents.some(({ file, content }) => file === null && content.kind === 'world')
  const isShared = imported.documents.some(isShareable)
  if (!isWorld && !isShared) return imported

  const [path = ''] = Object.values(origin).flat()
  const source = 'folder' in origin ? join(path, basename(path)) : path
  const earlier = isShared ? await earlierDocuments(source) : []
  const { documents, problems } = joinEarlier(imported.documents, earlier)
  const maps = documents.filter(({ content }) => content.kind === 'map')
  const untitled = isWorld || maps.length > 1 ? undefined : documents[0]
  const files = new Map<string, string>()
  for (const { name, file, content } of documents.filter((each) => each !== untitled)) {
    const reserved = [...files.values()]
    files.set(
      plannedFile('', name, content.kind),
      file ?? (await placeNewDocument(name, content.kind, source, reserved)).file,
    )
  }
  for (const { file } of documents) if (file !== null) await readReferred(file)

  // A part that came in with its holder would be taken for a saved one.
  const partsFirst = documents.toSorted((a, b) => depthOf(a) - depthOf(b))
  const added = new Map(
    partsFirst.map((document): [NamedDocument, NamedDocument] => {
      const file = document.file ?? files.get(plannedFile('', document.name, document.content.kind)) ?? null
      const content = withPaths(
        document.content,
        (path, role) => (namesDocument(role) && files.get(basename(path))) || path,
      )
      if (file === null) return [document, { ...document, content }]
      const named = { name: stemOf(file), file, content }
      return [
        document,
        depthOf(document) > 0 ? documentStore.add(named, { saved: null }) : documentStore.addImported(named),
      ]
    }),
  )
  return {
    documents: shownAmong(documents.flatMap((each) => added.get(each) ?? [])),
    problems: [...imported.problems, ...problems],
  }
}

function depthOf({ content }: NamedDocument): number {
  return content.kind === 'world' ? 2 : Number(content.kind === 'map')
}

/** The first, and those that no other is saved with. */
function shownAmong(documents: NamedDocument[]): NamedDocument[] {
  const needed = new Set(documents.flatMap(({ content }) => [...partFilesOf(content), ...typesFilesOf(content)]))
  return documents.filter(({ file }, index) => index === 0 || !needed.has(file ?? ''))
}

/** The tilesets and types that are open, in the workspace or beside the source, with their unsaved work. */
export async function earlierDocuments(source: string): Promise<EarlierDocument[]> {
  const listed = [
    ...useWorkspace.getState().files,
    ...(isInWorkspace(source) ? [] : await call('sharedDocumentsBeside', { file: source })),
    ...documentStore.documents.flatMap(({ file }) => file ?? []),
  ]
  const documents: EarlierDocument[] = []
  for (const file of new Set(listed.filter(isShareableFile))) {
    const document = documentStore.find(file) ?? (await unlessFailed(call('importFile', { file })))?.documents[0]
    if (document) documents.push({ file, content: document.content })
  }
  return documents
}
