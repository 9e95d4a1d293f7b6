import { parseXml, XmlError, type XmlElement } from '@rgrove/parse-xml'
import { InputError } from '../problems'

export function parseXmlRoot(text: string, file: string): XmlElement {
  try {
    const { root } = parseXml(text.trimStart())
    if (!root) throw new InputError(file, 'files.empty')
    return root
  } catch (error) {
    if (!(error instanceof XmlError)) throw error
    const cause = error.message.replace(/ \(line \d+[^]*/, '')
    throw new InputError(file, 'files.badXml', { cause, line: error.line, column: error.column })
  }
}
