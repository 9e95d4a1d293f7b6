// Not a library's work: xmlbuilder2 leaves `&amp;` in a name unescaped, and fast-xml-builder loses an attribute's line breaks.

export type Attributes = Record<string, string | number | boolean | undefined>

export interface Element {
  name: string
  attributes: Attributes
  content: Element[] | string
}

// oxlint-disable-next-line no-control-regex -- these are the characters that XML has no way to write
const UNWRITABLE = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff\p{Surrogate}]/gu

/** Attributes and children that are undefined are left out. */
export function element(name: string, attributes: Attributes, content: (Element | undefined)[] | string = []): Element {
  return { name, attributes, content: typeof content === 'string' ? content : content.filter((child) => !!child) }
}

/** The document, and how many characters had to be replaced by U+FFFD. */
export function xmlText(root: Element, comment: string): { text: string; replaced: number } {
  let replaced = 0
  const text = format(root, '').replace(UNWRITABLE, () => {
    replaced++
    return '\ufffd'
  })
  return { text: `<?xml version="1.0" encoding="UTF-8"?>\n<!-- ${comment} -->\n${text}`, replaced }
}

function format({ name, attributes, content }: Element, indent: string): string {
  const open = `${indent}<${name}${Object.entries(attributes).map(formatAttribute).join('')}`
  if (content.length === 0) return `${open}/>\n`
  if (typeof content === 'string') return `${open}>${content.replace(/[&<>\r]/g, escape)}</${name}>\n`
  return `${open}>\n${content.map((child) => format(child, `${indent} `)).join('')}${indent}</${name}>\n`
}

function formatAttribute([name, value]: [string, Attributes[string]]): string {
  if (value === undefined) return ''
  // A parser turns a bare line break or tab in an attribute into a space.
  return ` ${name}="${typeof value === 'string' ? value.replace(/[&<>"\t\n\r]/g, escape) : Number(value)}"`
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }

function escape(character: string): string {
  return ENTITIES[character] ?? `&#${character.charCodeAt(0)};`
}
