import { stemOf } from '../../base/names'
import { InputError } from '../../base/problems'
import { decodeText, peekText } from '../../base/text/decodeText'
import type { Importer } from '../../convert/format'
import { refreshMap } from '../../convert/maps/refreshMap'
import type { SourceFile } from '../../host/host'
import { DOCUMENT_KINDS, documentKindOf, parseDocument, type Content, type DocumentKind } from '../../project/documents'
import { withDiskSpelling } from '../../project/readDocument'

/** Opens a document that the editor saved. */
export const documentImporter: Importer = {
  accepts: (file) => (documentKindOf(file.path) ?? declaredKindOf(file)) !== undefined,

  async import({ path, bytes }, host) {
    const content = withDiskSpelling(parseSavedDocument({ path, bytes }), path, host)
    const document = { name: stemOf(path), file: path, content }
    if (content.kind !== 'map') return { documents: [document], problems: [] }
    // A map is not whole without its shared tilesets.
    const whole = await refreshMap(content, host)
    return { documents: [{ ...document, content: whole.content }], problems: whole.problems }
  },
}

/** With its links as they are written. */
export function parseSavedDocument({ path, bytes }: SourceFile): Content {
  const kind = declaredKindOf({ path, bytes }) ?? documentKindOf(path)
  if (!kind) throw new InputError(path, 'files.unknownSource')
  return parseDocument(kind, decodeText(bytes, path), path)
}

/** What a document says that it is, whatever it is called. We write that first, but a formatter may sort the keys. */
export function declaredKindOf({ path, bytes }: SourceFile): DocumentKind | undefined {
  const text = documentKindOf(path) ? peekText(bytes, bytes.length) : peekText(bytes)
  const [, declared] = /"format"\s*:\s*"framefall\.(\w+)-document"/.exec(text) ?? []
  return DOCUMENT_KINDS.find((kind) => kind === declared)
}
