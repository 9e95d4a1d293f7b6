import iconv from 'iconv-lite'
import { expect, it } from 'vitest'
import { decodeText } from './decodeText'

const xml = (encoding: string, name: string) => `<?xml version="1.0" encoding="${encoding}"?><map name="${name}"/>`

it.each([
  ['EUC-KR', 'cp949', '공격 똠'],
  ['Shift_JIS', 'sjis', '勇者'],
  ['windows-1252', 'cp1252', 'Tür “€”'],
  ['UTF-16', 'utf16be', '공격'],
  ['UTF-16', 'utf8', '공격'],
])('reads XML that declares %s and is saved as %s', (declared, encoding, name) => {
  expect(decodeText(iconv.encode(xml(declared, name), encoding), 'a.tmx')).toBe(xml(declared, name))
})

it('keeps a replacement character that the file really holds', () => {
  expect(decodeText(Buffer.from('{"a":"\ufffd"}'), 'a.json')).toBe('{"a":"\ufffd"}')
})

it.each([
  ['CP949', iconv.encode('{"a":"공격"}', 'cp949'), /a\.json: It is not UTF-8/],
  ['CP949 among UTF-8', Buffer.concat([Buffer.from('["\ufffd",'), iconv.encode('"공"]', 'cp949')]), /not UTF-8/],
  ['UTF-16 LE without a mark', iconv.encode('{}', 'utf16le'), /a\.json: .*UTF-16 without a byte-order mark/],
  ['UTF-16 BE without a mark', iconv.encode('{}', 'utf16be'), /a\.json: .*UTF-16 without a byte-order mark/],
  ['half a character', Buffer.from('{"a":"공').subarray(0, -1), /cut short/],
  ['zeros', Buffer.alloc(8), /empty/],
])('refuses %s', (_, bytes, message) => {
  expect(() => decodeText(bytes, 'a.json')).toThrow(message)
})
