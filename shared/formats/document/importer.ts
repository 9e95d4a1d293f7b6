import { documentKindOf, parseDocument } from '../../documents/document'
import { stemOf } from '../../names'
import { InputError } from '../../problems'
import { decodeText } from '../../text/decodeText'
import type { Importer } from '../importer'
import { refreshMap } from './refreshMap'

/** Opens a document that the editor saved. */
export const documentImporter: Importer = {
  accepts: ({ path }) => documentKindOf(path) !== undefined,

  async import({ path, bytes }, host) {
    const kind = documentKindOf(path)
    if (!kind) throw new InputError(path, 'files.unknownSource')
    const content = parseDocument(kind, decodeText(bytes, path), path)
    const document = { name: stemOf(path), file: path, content }
    if (content.kind !== 'map') return { documents: [document], problems: [] }
    // A map is not whole without its shared tilesets.
    const whole = await refreshMap({ ...document, content }, host)
    return { documents: [{ ...document, content: whole.content }], problems: whole.problems }
  },
}
