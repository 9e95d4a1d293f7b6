import { join } from 'pathe'
import { holdsEverything } from '#shared/base/paths'
import { unlessFailed } from '#shared/base/problems'
import { isShareableFile, type EarlierDocument } from '#shared/convert/tiled/sharing/joinEarlier'
import type { Host } from '#shared/host/host'
import { documentKindOf } from '#shared/project/documents'
import { readDocument } from '#shared/project/readDocument'
import { kindOf, listFiles, namesIn } from './listFiles'

/** The tilesets and types in and below a folder, which an import may add to. Those that lie directly in it come first. */
export async function readEarlier(folder: string, host: Host): Promise<EarlierDocument[]> {
  const below = (await kindOf(folder)) === 'folder' && !holdsEverything(folder) ? await listFiles(folder) : []
  const documents: EarlierDocument[] = []
  for (const file of new Set([...sharedDocumentsIn(folder), ...below.filter(isShareableFile)])) {
    const kind = documentKindOf(file)
    const content = kind && (await unlessFailed(readDocument(kind, file, host)))
    if (content) documents.push({ file, content })
  }
  return documents
}

export function sharedDocumentsIn(folder: string): string[] {
  return namesIn(folder)
    .filter(isShareableFile)
    .sort()
    .map((name) => join(folder, name))
}
