import { dirname, join } from 'pathe'
import { hasExtension } from '../base/extensions'
import { fileNameFor, stemOf } from '../base/names'
import { mergeKeepingBoth, mergeOnce, settle } from '../document/conflicts'
import { convertPaths, parseAs, serializeAs, type KindDescriptor } from '../document/gate'
import type { Conflict, Side } from '../document/merge'
import {
  isDrawnFrom,
  listReferences,
  namesDocument,
  namesShippedSprite,
  type Reference,
  type Role,
} from '../document/references'
import type { StoredConflict } from '../document/storedConflicts'
import { mapKind, tilesetKind } from '../map/stored/kinds'
import type { Sprite } from '../sprite/model'
import { spriteKind } from '../sprite/stored/kind'
import { typesKind } from '../types/kind'
import { worldKind } from '../world/kind'
import { withNeighbours } from '../world/rooms'

/** A map knows nothing of worlds, which lie a level above it. */
const roomKind: typeof mapKind = { ...mapKind, withSurroundings: withNeighbours }

/** A kind is named by the `kind` of its model, and its files are `NAME.KIND.json`. */
const KINDS = { sprite: spriteKind, map: roomKind, tileset: tilesetKind, types: typesKind, world: worldKind }

export type ContentByKind = {
  [Kind in keyof typeof KINDS]: (typeof KINDS)[Kind] extends KindDescriptor<infer Of> ? Of : never
}
export type DocumentKind = keyof ContentByKind
export type Content = ContentByKind[DocumentKind]

/** What a tab edits. Its name is its file's, so renaming the file renames the export. */
export interface NamedDocument<Of extends Content = Content> {
  name: string
  /** Where it is saved; null for one that is new or freshly imported. */
  file: string | null
  content: Of
}

/** A document as its file holds it. */
export interface SavedDocument extends NamedDocument {
  file: string
  /** Of the bytes that it was read from. */
  fingerprint: string
}

export const DOCUMENT_KINDS = Object.keys(KINDS) as DocumentKind[]

export function documentFileName(name: string, kind: DocumentKind): string {
  return `${name}.${kind}.json`
}

/**
 * How the documents of one import name each other, though none has a file yet. Whoever takes them in knows such a link by
 * its last part, so `folder` only has to be the same for all.
 */
export function plannedFile(folder: string, name: string, kind: DocumentKind): string {
  return join(folder, documentFileName(fileNameFor(name), kind))
}

export function documentKindOf(file: string): DocumentKind | undefined {
  if (!hasExtension(file, ['json'])) return undefined
  return DOCUMENT_KINDS.find((kind) => file.toLowerCase().endsWith(documentFileName('', kind)))
}

export function parseDocument<Kind extends DocumentKind>(kind: Kind, text: string, file: string): ContentByKind[Kind] {
  return parseAs(descriptorOf(kind), text, file)
}

export function serializeDocument(content: Content, file: string): string {
  return serializeAs(descriptorOf(content.kind), content, file)
}

/** Everything that a document points at. */
export function referencesOf(content: Content): Reference[] {
  return listReferences(content, descriptorOf(content.kind).visitReferences)
}

/** Every path in it, those that only a merge conflict holds too. */
export function pathsOf(content: Content): string[] {
  const paths = new Set<string>()
  withPaths(content, (path) => {
    paths.add(path)
    return path
  })
  return [...paths]
}

/** The files and folders that a document is drawn from. */
export function linkedPaths(content: Content): string[] {
  return [...new Set(referencesOf(content).flatMap(({ role, to }) => (isDrawnFrom(role) ? to : [])))]
}

/** An export that was opened as a source links documents that do not exist. This is where their exports are. */
export function exportBeside(file: string): string {
  return join(dirname(file), `${stemOf(file)}.json`)
}

/** The files of the sprites that it places, holds or plays. */
export function spritesShippedWith(content: Content): string[] {
  return [...new Set(referencesOf(content).flatMap(({ role, to }) => (namesShippedSprite(role) ? to : [])))]
}

/** The files of the other documents that it is drawn from. */
export function documentsReferredTo(content: Content): string[] {
  return [...new Set(referencesOf(content).flatMap(({ role, to }) => (namesDocument(role) ? to : [])))]
}

/** Of a variant, the sprite that it follows, if that is among the `known`. */
export function originalOf(content: Content, known: (file: string) => Content | undefined): Sprite | undefined {
  const original = content.kind === 'sprite' && content.variantOf ? known(content.variantOf.file) : undefined
  return original?.kind === 'sprite' ? original : undefined
}

/** The files of the documents that are edited together with it. */
export function partFilesOf(content: Content): string[] {
  return descriptorOf(content.kind).parts?.filesOf(content) ?? []
}

/** The very same document when no path changes. */
export function withPaths<Of extends Content>(content: Of, convert: (path: string, role: Role) => string): Of {
  return convertPaths<Content>(descriptorOf(content.kind), content, convert) as Of
}

/** Both sides' changes to `base`, as a valid document. Where they conflict, ours holds: swap the sides for theirs. */
export function mergeDocuments<Of extends Content>(
  base: Of,
  ours: Of,
  theirs: Of,
): { content: Of; conflicts: Conflict[] } {
  const { content, conflicts } = mergeOnce<Content>(descriptorOf(ours.kind), { base, ours, theirs })
  return { content: content as Of, conflicts }
}

/** Two people's changes, as a document that holds its conflicts. There is no `base` when each of them made the file. */
export function mergeBranches<Of extends Content>(base: Of | null, ours: Of, theirs: Of): Of {
  return mergeKeepingBoth<Content>(descriptorOf(ours.kind), base, ours, theirs) as Of
}

/** Takes one side of these conflicts. With no side, they go and the document stays as it is. */
export function settleConflicts<Of extends Content>(content: Of, conflicts: StoredConflict[], side?: Side): Of {
  return settle<Content>(descriptorOf(content.kind), content, conflicts, side) as Of
}

export function descriptorOf<Kind extends DocumentKind>(kind: Kind): KindDescriptor<ContentByKind[Kind]> {
  const descriptors: { [Each in DocumentKind]: KindDescriptor<ContentByKind[Each]> } = KINDS
  return descriptors[kind]
}
