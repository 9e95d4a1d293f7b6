import { dirname } from 'pathe'
import { linkedPaths, parseDocument, relinked, type ContentByKind, type DocumentKind } from '../../documents/document'
import { decodeText } from '../../text/decodeText'
import type { Host } from '../host'
import { Spelling } from '../paths/spelling'

/** A saved document, with its links spelt as on this disk. */
export async function readDocument<Kind extends DocumentKind>(
  kind: Kind,
  file: string,
  host: Host,
  bytes?: Uint8Array,
): Promise<ContentByKind[Kind]> {
  const text = decodeText(bytes ?? (await host.read(file)), file)
  return withDiskSpelling(kind, parseDocument(kind, text, file), file, host)
}

/** The very same object when every link is spelt rightly. */
export function withDiskSpelling<Kind extends DocumentKind>(
  kind: Kind,
  content: ContentByKind[Kind],
  file: string,
  host: Host,
): ContentByKind[Kind] {
  const spelling = new Spelling(dirname(file), host)
  const isRight = linkedPaths(content).every((path) => spelling.of(path) === path)
  return isRight ? content : relinked(kind, content, (path) => spelling.of(path))
}
