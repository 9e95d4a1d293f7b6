import { SaxesParser } from 'saxes'
import { checkLimit } from '../limits'
import { InputError } from '../problems'
import { causeOfSyntax } from './causes'

export interface XmlElement {
  name: string
  attributes: Partial<Record<string, string>>
  children: XmlElement[]
  /** Its own, without its children's. */
  text: string
}

/** An element that `take` answers true for is left out of the tree, so a caller need not hold 100,000 of them. */
export function parseXmlRoot(
  whole: string,
  file: string,
  take?: (element: XmlElement, parent: XmlElement) => boolean,
): XmlElement {
  const [text, parser] = [whole.trimStart(), new SaxesParser()]
  const ancestors: XmlElement[] = []
  let open: XmlElement = { name: '', attributes: {}, children: [], text: '' }
  parser.on('opentag', ({ name, attributes }) => {
    checkLimit('nesting', ancestors.push(open), file)
    open = { name, attributes, children: [], text: '' }
  })
  parser.on('closetag', () => {
    const element = open
    open = ancestors.pop() ?? open
    if (!take?.(element, open)) open.children.push(element)
  })
  for (const event of ['text', 'cdata'] as const) parser.on(event, (part) => (open.text += part))
  parser.on('error', ({ message }) => {
    throw syntaxError(message, text, parser.position, file)
  })
  parser.write(text).close()
  const [root] = open.children
  if (!root) throw new InputError(file, 'files.empty')
  return root
}

export function childrenNamed({ children }: XmlElement, name: string): XmlElement[] {
  return children.filter((child) => child.name === name)
}

function syntaxError(said: string, text: string, position: number, file: string): InputError {
  if (isCutShort(text)) return new InputError(file, 'files.cutShort')
  // The library reads on from a stray `&` to the next `;` before it complains, so its place and its words mislead.
  const skipped = /<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:\]\]>|$)|&(?:lt|gt|amp|apos|quot|#x?[\da-f]+);/gis
  const ampersand = text
    .slice(0, position)
    .replace(skipped, (part) => ' '.repeat(part.length))
    .indexOf('&')
  const lines = text.slice(0, ampersand < 0 ? position : ampersand + 1).split('\n')
  const cause = ampersand < 0 ? causeOfSyntax(said.replace(/^[\d: ]+/, '')) : ({ key: 'causes.xml_ampersand' } as const)
  return new InputError(file, 'files.badXml', { cause, line: lines.length, column: lines.at(-1)?.length ?? 0 })
}

function isCutShort(text: string): boolean {
  const root = /<(\w+)/.exec(text)?.[1]
  return root === undefined || !new RegExp(`</${root}\\s*>`).test(text)
}
