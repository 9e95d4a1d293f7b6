import { documentKindOf, parseDocument } from '../../documents/document'
import { stemOf } from '../../names'
import { InputError } from '../../problems'
import { decodeText } from '../../text/decodeText'
import type { Importer } from '../importer'

/** Opens a document that the editor saved. */
export const documentImporter: Importer = {
  accepts: ({ path }) => documentKindOf(path) !== undefined,

  async import({ path, bytes }) {
    const kind = documentKindOf(path)
    if (!kind) throw new InputError(path, 'files.unknownSource')
    const content = parseDocument(kind, decodeText(bytes, path), path)
    return { documents: [{ name: stemOf(path), file: path, content }], problems: [] }
  },
}
