import { mapCodec, tilesetCodec } from '../map/codec'
import type { GameMap, Tileset } from '../map/model'
import { spriteCodec } from '../sprite/codec'
import type { Sprite } from '../sprite/model'
import type { DocumentCodec } from './gate'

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

export function linkedPaths(content: Content): string[] {
  return [...new Set(codecOf(content.kind).linkedPaths(content))]
}

export function relinked<Kind extends DocumentKind>(
  kind: Kind,
  content: ContentByKind[Kind],
  convert: (path: string) => string,
): ContentByKind[Kind] {
  return codecOf(kind).relinked(content, convert)
}

function codecOf<Kind extends DocumentKind>(kind: Kind): DocumentCodec<ContentByKind[Kind]> {
  return CODECS[kind]
}
