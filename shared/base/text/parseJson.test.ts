import { describe, expect, it } from 'vitest'
import { decodeText } from './decodeText'
import { parseJson } from './parseJson'

const read = (bytes) => parseJson(decodeText(bytes, 'a.json'), 'a.json')
const text = '{ "name": "공격", "list": [1, 2] }'

describe('reading JSON as people save it', () => {
  it.each([
    ['UTF-8 with a mark', Buffer.from(`\ufeff${text}`)],
    ['UTF-16 with a mark', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['comments and trailing commas', Buffer.from('// note\r\n{ "name": "공격", /* , */ "list": [1, 2,], }\r\n')],
  ])('gives the clean result for %s', (_, bytes) => {
    expect(read(bytes)).toEqual({ name: '공격', list: [1, 2] })
  })

  it('keeps a __proto__ key as data, and commas inside strings', () => {
    expect(JSON.stringify(read(Buffer.from('{ "__proto__": { "a": ",]" }, }')))).toBe('{"__proto__":{"a":",]"}}')
  })

  it.each([
    ['  \n', /a\.json: The file is empty/],
    ['{\n"a": 1\n"b": 2 }', /a\.json: .*comma expected at line 3, column 1/],
    ['{\n<<<<<<< ours\n}', /merge-conflict markers at line 2/],
    ['{ "a": [1, ', /cut short/],
    ['{ "a": }', /not valid JSON/],
  ])('names the file and the cause for %j', (bad, message) => {
    expect(() => read(Buffer.from(bad))).toThrow(message)
  })
})
