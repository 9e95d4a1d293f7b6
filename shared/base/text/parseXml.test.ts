import { expect, it } from 'vitest'
import { describeProblem, toProblem } from '../problems'
import { parseXmlRoot } from './parseXml'

function refusalOf(text) {
  try {
    return parseXmlRoot(text, 'a')
  } catch (error) {
    return describeProblem(toProblem(error, 'a'))
  }
}

it('reads text as XML defines it', () => {
  const root = parseXmlRoot('\n<a b="1\r\n2&#10;&#x1F600;">x\r\n<!-- & --><c/><![CDATA[<&>]]>&amp;</a>', 'a')
  expect(root.attributes.b).toBe('1 2\n😀')
  expect(root.text).toBe('x\n<&>&')
  expect(root.children.map(({ name }) => name)).toEqual(['c'])
})

it.each([
  ['<a>\n<!-- & -->\n<b c="R&D"/>\n<b c="&lt;"/>\n</a>', '“&amp;” at line 3, column 8'],
  ['<a>\n<b>&nbsp;</b>\n</a>', '“&amp;” at line 2, column 4'],
  ['<a>\n<b c="1 d="2"/>\n</a>', 'unclosed tag or comment at line 2'],
  ['<a>\n<b c="1 d="e"/>\n</a>', 'unclosed quote at line 2'],
  ['<a>\n<b c=1/>\n</a>', 'quoted value expected at line 2'],
  ['<a>\n1 < 2\n</a>', '“&lt;” at line 2'],
  ['<a>\n<b c="1"\n<b/></a>', 'unclosed tag or comment at line 3'],
])('names the slip in %j, and its place', (text, said) => {
  expect(refusalOf(text)).toContain(said)
})
