import { InputError } from '../problems'

const XML_ENCODING = /^\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w-]+)/

/** The text of a file as editors really save it: UTF-8 or UTF-16, with or without a byte-order mark. */
export function decodeText(bytes: Uint8Array, file: string): string {
  // A crash can leave a file of the right size that holds nothing but zeros.
  const text = bytes.some(Boolean) ? decode(bytes, file).replace(/^\ufeff+/, '') : ''
  if (text.trim() === '') throw new InputError(file, 'files.empty')
  const conflict = text.includes('<<<<<<<') && /^<{7}(?= |$)/m.exec(text)
  if (conflict) throw new InputError(file, 'files.mergeConflict', { line: positionOf(text, conflict.index).line })
  return text
}

/** The start of a file as text, for telling formats apart. It never fails. */
export function peekText(bytes: Uint8Array, maxBytes = 4096): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes.subarray(0, maxBytes))
}

export function positionOf(text: string, offset: number): { line: number; column: number } {
  const before = text.slice(0, offset)
  return { line: before.split('\n').length, column: offset - before.lastIndexOf('\n') }
}

function decode(bytes: Uint8Array, file: string): string {
  const encoding = encodingOf(bytes)
  const text = decodeAs(encoding, bytes) ?? decodeAs(XML_ENCODING.exec(peekText(bytes))?.[1] ?? encoding, bytes)
  if (text !== undefined) return text
  // As a stream it may stop in the middle of a character.
  throw new InputError(file, decodeAs(encoding, bytes, true) === undefined ? 'files.badEncoding' : 'files.cutShort')
}

function decodeAs(encoding: string, bytes: Uint8Array, stream = false): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream })
  } catch {
    return undefined
  }
}

// Every format that we read starts with an ASCII character, so a zero byte gives away unmarked UTF-16.
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || second === 0) return 'utf-16le'
  if ((first === 0xfe && second === 0xff) || first === 0) return 'utf-16be'
  return 'utf-8'
}
