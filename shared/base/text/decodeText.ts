import weakMemoize from '@emotion/weak-memoize'
import { decodeBuffer } from 'encoding-sniffer'
import { InputError } from '../problems'

/** Remembered, since several formats may look through a whole file before one reads it. */
const decode = weakMemoize((bytes: Uint8Array): string => {
  // It asks for a Buffer, but takes any bytes. Past the room for a declaration it would look for an HTML `<meta>` tag.
  return decodeBuffer(bytes as Parameters<typeof decodeBuffer>[0], { defaultEncoding: 'utf-8', maxBytes: 128 })
})

/** The text of a file: UTF-8, unless a byte-order mark or an XML declaration says otherwise. */
export function decodeText(bytes: Uint8Array, file: string): string {
  const text = decode(bytes).replace(/^\ufeff+/, '')
  // A crash can leave a file of the right size that holds nothing but zeros.
  if (!bytes.some(Boolean) || text.trim() === '') throw new InputError(file, 'files.empty')
  if (text.slice(0, 2).includes('\0')) throw new InputError(file, 'files.unmarkedUtf16')
  refuseInvalidBytes(text, bytes, file)
  const conflict = text.includes('<<<<<<<') && /^<{7}(?= |$)/m.exec(text)
  if (!conflict) return text
  throw new InputError(file, 'files.mergeConflict', { line: text.slice(0, conflict.index).split('\n').length })
}

/** The start of a file, for telling formats apart. Zeros are left out, so that unmarked UTF-16 gets as far as its refusal. */
export function peekText(bytes: Uint8Array, maxBytes = 4096): string {
  return decode(maxBytes < bytes.length ? bytes.subarray(0, maxBytes) : bytes).replaceAll('\0', '')
}

/** All of a file that may be JSON, and nothing of any other. */
export function peekJson(bytes: Uint8Array): string {
  return /^\s*([{/]|$)/.test(peekText(bytes)) ? peekText(bytes, bytes.length) : ''
}

/** The library gives U+FFFD for them. A name in a sound UTF-8 document may hold that character too. */
function refuseInvalidBytes(text: string, bytes: Uint8Array, file: string): void {
  if (!text.includes('\ufffd')) return
  const stored = bytes.filter((byte, at) => byte === 0xef && bytes[at + 1] === 0xbf && bytes[at + 2] === 0xbd).length
  if (text.split('\ufffd').length - 1 === stored) return
  throw new InputError(file, text.indexOf('\ufffd') === text.length - 1 ? 'files.cutShort' : 'files.badEncoding')
}
