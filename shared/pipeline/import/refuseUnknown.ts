import { ANIMATION_EXTENSIONS, hasExtension, IMAGE_EXTENSIONS, LDTK_EXTENSIONS } from '../../base/extensions'
import { InputError } from '../../base/problems'
import { decodeText, peekText } from '../../base/text/decodeText'
import { parseJson } from '../../base/text/parseJson'
import { parseXmlRoot } from '../../base/text/parseXml'
import { hasSignature } from '../../codecs/binary/byteReader'
import type { SourceFile } from '../../host/host'
import type { MessageKey } from '../../messages/translate'

const BINARY_EXTENSIONS = [...IMAGE_EXTENSIONS, ...ANIMATION_EXTENSIONS, 'zip']
// Not `.tsx`, which is React's too.
const XML_EXTENSIONS = ['xml', 'plist', 'tmx', 'tx']
const DATA_EXTENSIONS = [...XML_EXTENSIONS, ...LDTK_EXTENSIONS, 'json', 'tmj', 'tsj', 'tj']
const LONGEST_SIGNATURE = 18
/** Not the `[section]` that a settings file starts with. */
const JSON_OR_XML = /^[{<]|^\[(?![a-z_])/i

/** Sound files of other programs, which a user may well expect to open. */
const KNOWN_OTHERS: [start: RegExp, reason: MessageKey][] = [
  [/^\[gd_(resource|scene)\b/, 'import.godotResource'],
  [/^fileFormatVersion:/, 'import.unityUnsliced'],
  [/^bplist0/, 'import.binaryPlist'],
]

/** Says why no importer knows a file. Damage often takes the very part that would have told its format. */
export function refuseUnknown({ path, bytes }: SourceFile): never {
  const start = peekText(bytes).trimStart()
  refuseStandIn(bytes, path)
  const [, reason] = KNOWN_OTHERS.find(([pattern]) => pattern.test(start)) ?? []
  if (reason) throw new InputError(path, reason)
  if (hasExtension(path, BINARY_EXTENSIONS)) {
    if (bytes.length < LONGEST_SIGNATURE) throw new InputError(path, 'files.cutShort')
  } else if (start === '' || JSON_OR_XML.test(start) || hasExtension(path, DATA_EXTENSIONS)) {
    const parse = start.startsWith('<') || hasExtension(path, XML_EXTENSIONS) ? parseXmlRoot : parseJson
    parse(decodeText(bytes, path), path)
  }
  throw new InputError(path, 'files.unknownSource')
}

/** Refuses what a crash or a checkout leaves in a file's place. */
export function refuseStandIn(bytes: Uint8Array, file: string): void {
  if (!bytes.some(Boolean)) throw new InputError(file, 'files.empty')
  if (hasSignature(bytes, 'version https://git-lfs.')) throw new InputError(file, 'files.lfsPointer')
}
