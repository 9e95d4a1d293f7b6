// Tiled's external tilesets and its project's types are imported once. Every later import adds to those documents.

import { basename } from 'pathe'
import { foldName } from '../../../base/names'
import { warning, type Problem } from '../../../base/problems'
import type { Tileset } from '../../../map/model'
import { documentKindOf, plannedFile, withPaths, type Content, type NamedDocument } from '../../../project/documents'
import type { ProjectTypes } from '../../../types/model'
import type { Imported } from '../../format'
import { withImportedTypes } from './importedTypes'
import { SharedTileset, withSharedMarks, withSharedTilesets, type SharedFor } from './SharedTileset'

/** A document that has, or has been promised, a file. */
export interface EarlierDocument {
  file: string
  content: Content
}

/** Whether it is a tileset or types that have just come from Tiled, and so may have come before. */
export function isShareable({ file, content }: NamedDocument): boolean {
  return file === null && importedFileOf(content) !== undefined
}

/** Whether a file is of a kind that an import may add to. */
export function isShareableFile(file: string): boolean {
  const kind = documentKindOf(file)
  return kind === 'tileset' || kind === 'types'
}

export function importedFileOf(content: Content): string | undefined {
  return content.kind === 'tileset' || content.kind === 'types' ? content.importedFrom?.file : undefined
}

/** Those of an import's documents that are among the `earlier` ones come back merged into them, with their files. */
export function joinEarlier(imported: NamedDocument[], earlier: EarlierDocument[]): Imported {
  const homes = new Map<NamedDocument, EarlierDocument>()
  for (const document of imported.filter(isShareable)) {
    const free = earlier.filter((each) => ![...homes.values()].includes(each))
    const home = homeOf(document.content, free)
    if (home) homes.set(document, home)
  }
  if (homes.size === 0) return { documents: imported, problems: [] }

  const files = new Map([...homes].map(([{ name, content }, { file }]) => [plannedFile('', name, content.kind), file]))
  const linked = <Of extends Content>(content: Of): Of =>
    withPaths(content, (path, role) => ((role === 'tileset' || role === 'types') && files.get(basename(path))) || path)

  const tilesets = new Map<string | undefined, SharedTileset>()
  const types = new Map<string, ProjectTypes>()
  const problems: Problem[] = []
  for (const [{ content }, { file, content: own }] of homes) {
    const [source, clashes] = [importedFileOf(content) ?? '', [] as string[]]
    if (content.kind === 'tileset' && own.kind === 'tileset') {
      const shared = new SharedTileset(source, linked(content), own)
      shared.takeMarks(content)
      tilesets.set(file, shared)
      clashes.push(...shared.clashes)
    } else if (content.kind === 'types' && own.kind === 'types') {
      const followed = withImportedTypes(source, content, own)
      types.set(file, followed.types)
      clashes.push(...followed.clashes)
    }
    if (clashes.length > 0)
      problems.push(warning(file, 'tiledProject.keptYours', { source, items: clashes.join(', ') }))
  }

  const sharedFor: SharedFor = ({ shared }) => tilesets.get(shared?.file)
  const marked = imported.map((document) => {
    const content = linked(document.content)
    const file = homes.get(document)?.file ?? document.file
    return { ...document, file, content: content.kind === 'map' ? withSharedMarks(content, sharedFor) : content }
  })
  const documents = marked.map(({ content, ...named }) => ({
    ...named,
    content:
      content.kind === 'map'
        ? withSharedTilesets(content, sharedFor)
        : (tilesets.get(named.file ?? '')?.tileset ?? types.get(named.file ?? '') ?? content),
  }))
  return { documents, problems }
}

/** The document that came from the same file or, failing that, one of the user's own that stands for the same. */
function homeOf(fresh: Content, earlier: EarlierDocument[]): EarlierDocument | undefined {
  const ofKind = earlier.filter(({ content }) => content.kind === fresh.kind)
  const isSameSource = ({ content }: EarlierDocument): boolean =>
    foldName(importedFileOf(content) ?? '') === foldName(importedFileOf(fresh) ?? '')
  const standsForIt = ({ content }: EarlierDocument): boolean =>
    importedFileOf(content) === undefined &&
    (content.kind !== 'tileset' || (fresh.kind === 'tileset' && isAlike(content, fresh)))
  return ofKind.find(isSameSource) ?? ofKind.find(standsForIt)
}

function isAlike(a: Tileset, b: Tileset): boolean {
  const sameKeys = ['name', 'tileWidth', 'tileHeight', 'margin', 'spacing'] as const
  return a.image !== undefined && a.image.file === b.image?.file && sameKeys.every((key) => a[key] === b[key])
}
