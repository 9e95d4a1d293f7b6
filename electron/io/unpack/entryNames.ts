import { isUtf8 } from 'node:buffer'
import { crc32 } from 'node:zlib'
import type { Entry } from 'yauzl'

const UTF8_FLAG = 0x800
const UNICODE_PATH_FIELD = 0x7075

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
  const encoding = names.some((name) => iconv.decode(name, 'cp949').includes('\ufffd')) ? 'cp437' : 'cp949'
  return (name) => iconv.decode(name, encoding)
}
