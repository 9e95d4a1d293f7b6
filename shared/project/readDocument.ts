import { dirname } from 'pathe'
import { decodeText } from '../base/text/decodeText'
import { isDrawnFrom } from '../document/references'
import type { Host } from '../host/host'
import { Spelling } from '../host/spelling'
import { parseDocument, withPaths, type Content, type ContentByKind, type DocumentKind } from './documents'

/** A saved document, with its links spelt as on this disk. */
export async function readDocument<Kind extends DocumentKind>(
  kind: Kind,
  file: string,
  host: Host,
  bytes?: Uint8Array,
): Promise<ContentByKind[Kind]> {
  const text = decodeText(bytes ?? (await host.read(file)), file)
  return withDiskSpelling(parseDocument(kind, text, file), file, host)
}

/** The very same object when every link is spelt rightly. */
export function withDiskSpelling<Of extends Content>(content: Of, file: string, host: Host): Of {
  const spelling = new Spelling(dirname(file), host)
  return withPaths(content, (path, role) => (isDrawnFrom(role) ? spelling.of(path) : path))
}
