import { isAscii, isUtf8 } from 'node:buffer'
import { crc32 } from 'node:zlib'
import type { Entry } from 'yauzl'

const UTF8_FLAG = 0x800
const UNICODE_PATH_FIELD = 0x7075
/** Of the encodings that the library knows, those that ZIP tools write. */
const GUESSABLE = ['Shift_JIS', 'GB18030', 'Big5']
/** Out of 100. */
const LEAST_CONFIDENCE = 50
const SAMPLED_NAMES = 1000

/** Gives each entry's name as its maker typed it: composed, with forward slashes. */
export async function nameReaderFor(entries: Entry[]): Promise<(entry: Entry) => string> {
  const unflagged = entries.filter((entry) => declaredName(entry) === undefined)
  const decode = await decoderFor(unflagged.map(({ fileNameRaw }) => fileNameRaw))
  return (entry) => (declaredName(entry) ?? decode(entry.fileNameRaw)).normalize('NFC').replaceAll('\\', '/')
}

function declaredName({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string | undefined {
  if (generalPurposeBitFlag & UTF8_FLAG && isUtf8(fileNameRaw)) return fileNameRaw.toString()
  // A version byte, a checksum of the plain name (which tells whether it was renamed since), then the name.
  const field = extraFields.find(({ id, data }) => id === UNICODE_PATH_FIELD && data.length > 5)?.data
  return field?.readUInt32LE(1) === crc32(fileNameRaw) ? field.toString('utf8', 5) : undefined
}

// One encoding for the whole archive, since a short CP949 name can pass for UTF-8.
async function decoderFor(names: Buffer[]): Promise<(name: Buffer) => string> {
  if (names.every((name) => isUtf8(name))) return (name) => name.toString()
  const { default: iconv } = await import('iconv-lite')
  const fits = (encoding: string): boolean => names.every((name) => !iconv.decode(name, encoding).includes('\ufffd'))
  // Names that can be Korean are beyond guessing: the library takes some real ones for Chinese or Japanese, and is sure.
  const encoding = fits('cp949') ? 'cp949' : ((await guessEncodings(names)).find(fits) ?? 'cp437')
  return (name) => iconv.decode(name, encoding)
}

async function guessEncodings(names: Buffer[]): Promise<string[]> {
  const { analyse } = await import('chardet')
  const sample = Buffer.concat(names.filter((name) => !isAscii(name)).slice(0, SAMPLED_NAMES))
  const likely = analyse(sample).filter(({ confidence }) => confidence >= LEAST_CONFIDENCE)
  return likely.map(({ name }) => name).filter((name) => GUESSABLE.includes(name))
}
