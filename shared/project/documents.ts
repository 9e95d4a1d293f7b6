import type { DocumentCodec } from '../document/gate'
import { convertingPaths, isDrawnFrom, listReferences, type Reference, type Role } from '../document/references'
import type { GameMap, Tileset } from '../map/model'
import { mapCodec, tilesetCodec } from '../map/stored/kinds'
import type { Sprite } from '../sprite/model'
import { spriteCodec } from '../sprite/stored/kind'

export interface ContentByKind {
  sprite: Sprite
  map: GameMap
  tileset: Tileset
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

const CODECS: { [Kind in DocumentKind]: DocumentCodec<ContentByKind[Kind]> } = {
  sprite: spriteCodec,
  map: mapCodec,
  tileset: tilesetCodec,
}

export const DOCUMENT_KINDS = Object.keys(CODECS) as DocumentKind[]

export function documentFileName(name: string, kind: DocumentKind): string {
  return `${name}.${kind}.json`
}

export function documentKindOf(file: string): DocumentKind | undefined {
  return DOCUMENT_KINDS.find((kind) => file.toLowerCase().endsWith(documentFileName('', kind)))
}

export function parseDocument<Kind extends DocumentKind>(kind: Kind, text: string, file: string): ContentByKind[Kind] {
  return codecOf(kind).parse(text, file)
}

export function serializeDocument(content: Content, file: string): string {
  return codecOf(content.kind).serialize(content, file)
}

/** Everything that a document points at. */
export function referencesOf(content: Content): Reference[] {
  return listReferences(content, codecOf(content.kind).visitReferences)
}

/** The files and folders that a document is drawn from. */
export function linkedPaths(content: Content): string[] {
  return [...new Set(referencesOf(content).flatMap(({ role, to }) => (isDrawnFrom(role) ? to : [])))]
}

/** The very same document when no path changes. */
export function withPaths<Of extends Content>(content: Of, convert: (path: string, role: Role) => string): Of {
  return codecOf(content.kind).visitReferences(content, convertingPaths(convert)) as Of
}

function codecOf<Kind extends DocumentKind>(kind: Kind): DocumentCodec<ContentByKind[Kind]> {
  return CODECS[kind]
}
