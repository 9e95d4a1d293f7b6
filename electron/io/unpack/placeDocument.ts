import { dirname, join } from 'pathe'
import { fileNameFor, stemOf, uniqueName } from '#shared/base/names'
import { foldersDownTo, isWithin } from '#shared/base/paths'
import type { Argument } from '#shared/ipc/requests'
import { documentFileName, documentKindOf, type DocumentKind } from '#shared/project/documents'
import { namesIn } from '../listFiles'
import { realPathOf } from '../realPath'
import { Ledger } from './ledger'

/** A free file for an untitled document. */
export function placeDocument({ name, kind, art, workspace, taken }: Argument<'placeDocument'>): string {
  return freeFileIn(folderForDocuments(art, workspace), name, kind, taken)
}

export function freeFileIn(folder: string, name: string, kind: DocumentKind, taken: string[] = []): string {
  // Two documents of one name cannot be exported together, wherever they are. Tilesets and types have no exports.
  const scopeOf = (of: DocumentKind): string => (of === 'tileset' || of === 'types' ? of : 'exported')
  const stems = [...namesIn(folder), ...taken].flatMap((file) => {
    const other = documentKindOf(file)
    return other && scopeOf(other) === scopeOf(kind) ? stemOf(file) : []
  })
  return join(folder, documentFileName(uniqueName(fileNameFor(name), stems), kind))
}

/** Beside their art, but inside the open workspace, and never among unpacked files, which are kept out of version control. */
export function folderForDocuments(art: string, workspace: string | undefined): string {
  return workspace === undefined ? dirname(art) : aboveUnpacked(workspace, dirname(art))
}

function aboveUnpacked(workspace: string, folder: string): string {
  const below = foldersDownTo(workspace, folder).slice(1)
  const unpacked = below.find(isUnpacked)
  return unpacked === undefined ? (below.at(-1) ?? workspace) : dirname(unpacked)
}

/** An archive was unpacked into it, or brought it along. */
function isUnpacked(folder: string): boolean {
  const real = realPathOf(folder)
  return new Ledger([real, dirname(real)]).entries().some((entry) => isWithin(real, `${entry.folder}/${entry.name}`))
}
