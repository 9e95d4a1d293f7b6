import { isAscii, isUtf8 } from 'node:buffer'
import { crc32 } from 'node:zlib'
import { uniqBy } from 'es-toolkit'
import type { Entry } from 'yauzl'
import { InputError } from '#shared/base/problems'
import type { NameReading, UnsureNames } from '#shared/ipc/requests'

export interface Names {
  /** As its maker typed it: composed, with forward slashes. */
  nameOf: (entry: Entry) => string
  /** Only where their code page is in doubt. */
  readings?: UnsureNames['readings']
}

const UTF8_FLAG = 0x800
const UNICODE_PATH_FIELD = 0x7075
const KOREAN = 'CP949'
/** What the ZIP format itself prescribes. Every byte is a character in it. */
const LAST_RESORT = 'CP437'
/** Of the encodings that the library knows, those that ZIP tools write. */
const GUESSABLE: Record<string, string> = { 'EUC-KR': KOREAN, Shift_JIS: 'CP932', GB18030: 'GB18030', Big5: 'BIG5' }
/** Those that Windows writes ZIP names in, the commonest first, with the languages that each is best known for. */
const CODE_PAGES: Record<string, string> = {
  CP949: 'ko',
  CP932: 'ja',
  GBK: 'zh-Hans',
  GB18030: 'zh-Hans',
  BIG5: 'zh-Hant',
  CP850: 'de fr es',
  CP866: 'ru',
  CP437: 'en',
  CP852: 'pl cs',
  CP857: 'tr',
  CP737: 'el',
  CP775: 'lt lv',
  CP855: 'sr',
  CP862: 'he',
  CP720: 'ar',
  CP874: 'th',
  CP1258: 'vi',
  CP1252: 'de fr es',
  CP1251: 'ru',
}
// These three are out of 100.
const LEAST_CONFIDENCE = 50
/** Korean names with a rare syllable score up to about 80 as Chinese. */
const SURE_CONFIDENCE = 90
const LEAST_LEAD = 10
const SAMPLED_NAMES = 1000
const SHOWN_NAMES = 3

/** `encoding` overrules the guess, for names that neither say that they are UTF-8 nor can all be. */
export async function readNames(entries: Entry[], zip: string, encoding?: string): Promise<Names> {
  const undeclared = entries.filter((entry) => declaredName(entry) === undefined).map(({ fileNameRaw }) => fileNameRaw)
  const { decode, readings } = await decoderFor(undeclared, zip, encoding)
  const nameOf: Names['nameOf'] = (entry) =>
    (declaredName(entry) ?? decode(entry.fileNameRaw)).normalize('NFC').replaceAll('\\', '/')
  return { nameOf, readings }
}

function declaredName({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string | undefined {
  if (generalPurposeBitFlag & UTF8_FLAG && isUtf8(fileNameRaw)) return fileNameRaw.toString()
  // A version byte, a checksum of the plain name (which tells whether it was renamed since), then the name.
  const field = extraFields.find(({ id, data }) => id === UNICODE_PATH_FIELD && data.length > 5)?.data
  return field?.readUInt32LE(1) === crc32(fileNameRaw) ? field.toString('utf8', 5) : undefined
}

interface Decoder extends Pick<Names, 'readings'> {
  decode: (name: Buffer) => string
}

// One encoding for the whole archive, since a short CP949 name can pass for UTF-8.
async function decoderFor(all: Buffer[], zip: string, given: string | undefined): Promise<Decoder> {
  const utf8: Decoder | false = all.every((name) => isUtf8(name)) && { decode: (name) => name.toString() }
  if (utf8 && given === undefined) return utf8
  const { default: iconv } = await import('iconv-lite')
  const names = all.filter((name) => !isAscii(name))
  const fits = (encoding: string): boolean => names.every((name) => !iconv.decode(name, encoding).includes('\ufffd'))
  if (given !== undefined) {
    // The library also knows UTF-16, Base64 and the like.
    const isCodePage = iconv.encodingExists(given) && iconv.decode(Buffer.from('a/1.'), given) === 'a/1.'
    if (!isCodePage) throw new InputError(zip, 'unpack.unknownEncoding', { encoding: given })
    if (!utf8 && !fits(given)) throw new InputError(zip, 'unpack.wrongEncoding', { encoding: given })
    return utf8 || { decode: (name) => iconv.decode(name, given) }
  }

  const sample = names.slice(0, SAMPLED_NAMES)
  const { encoding, isSure } = await guess(Buffer.concat(sample), fits)
  const decode = (name: Buffer): string => iconv.decode(name, encoding)
  if (isSure) return { decode }
  const textIn = (page: string): string[] => sample.map((name) => iconv.decode(name, page))
  const readingIn = (page: string): NameReading => ({
    encoding: page,
    languages: CODE_PAGES[page]?.split(' ') ?? [],
    // The frames of one animation would all show the same words.
    names: uniqBy(textIn(page), (name) => name.replaceAll(/\d/g, '')).slice(0, SHOWN_NAMES),
  })
  const [, ...others] = uniqBy([encoding, ...Object.keys(CODE_PAGES).filter(fits)], (page) => textIn(page).join())
  return { decode, readings: [readingIn(encoding), ...others.map(readingIn)] }
}

async function guess(
  sample: Buffer,
  fits: (encoding: string) => boolean,
): Promise<{ encoding: string; isSure: boolean }> {
  const { analyse } = await import('chardet')
  const [best, next] = analyse(sample).flatMap(({ name, confidence }) => {
    const encoding = GUESSABLE[name]
    return encoding && confidence >= LEAST_CONFIDENCE && fits(encoding) ? { encoding, confidence } : []
  })
  const isSure = best && best.confidence >= SURE_CONFIDENCE && best.confidence - (next?.confidence ?? 0) >= LEAST_LEAD
  if (isSure) return { encoding: best.encoding, isSure }
  return { encoding: fits(KOREAN) ? KOREAN : (best?.encoding ?? LAST_RESORT), isSure: false }
}
