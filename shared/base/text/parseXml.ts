import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml'
import { checkLimit, limitError } from '../limits'
import { InputError } from '../problems'
import { causeOfSyntax } from './causes'

export function parseXmlRoot(text: string, file: string): XmlElement {
  const root = parse(text.trimStart(), file)
  if (!root) throw new InputError(file, 'files.empty')
  refuseDeep(root, 1, file)
  return root
}

function parse(text: string, file: string): XmlElement | null {
  try {
    return parseXml(text).root
  } catch (error) {
    // The library recurses, and runs out of stack thousands of levels past our limit.
    if (error instanceof RangeError) throw limitError('nesting', file)
    if (!(error instanceof XmlError)) throw error
    if (isCutShort(text)) throw new InputError(file, 'files.cutShort')
    const cause = causeOfSyntax(error.message)
    throw new InputError(file, 'files.badXml', { cause, line: error.line, column: error.column })
  }
}

function isCutShort(text: string): boolean {
  const root = /<(\w+)/.exec(text)?.[1]
  return root === undefined || !new RegExp(`</${root}\\s*>`).test(text)
}

function refuseDeep({ children }: XmlElement, depth: number, file: string): void {
  checkLimit('nesting', depth, file)
  for (const child of children) if (child instanceof XmlElement) refuseDeep(child, depth + 1, file)
}
