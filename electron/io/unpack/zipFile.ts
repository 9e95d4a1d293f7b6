import { closeSync, readSync } from 'node:fs'
import { crc32, inflateRawSync } from 'node:zlib'
import type { Entry, ZipFile } from 'yauzl'
import { checkLimit, LIMITS, MAX_FILE_BYTES, MEBIBYTE } from '#shared/base/limits'
import { foldName } from '#shared/base/names'
import { causeOf, InputError } from '#shared/base/problems'
import { onDisk } from '../diskError'
import { inflatingTo } from '../inflating'
import { openInput, startOf } from '../readInput'
import { readNames, type Names } from './zipNames'

const STORED = 0
const SIGNATURES = ['PK\x03\x04', 'PK\x05\x06']

export interface OpenZip extends Contents, Pick<Names, 'readings'> {
  /** An entry's bytes, checked against its size and checksum. */
  read(file: PackedFile): Promise<Uint8Array>
}

/** Judges by content, whatever the extension. */
export async function isZip(file: string): Promise<boolean> {
  return SIGNATURES.includes((await startOf(file, 4)).toString('latin1'))
}

/** Keeps one handle for the whole job, so that an archive replaced meanwhile is never half of each. */
export async function withZip<Result>(
  file: string,
  work: (zip: OpenZip) => Promise<Result>,
  encoding?: string,
): Promise<Result> {
  const { descriptor, size } = await onDisk(file, async () => openInput(file))
  try {
    if (size === 0) throw new InputError(file, 'files.empty')
    const readAt = readingAhead(descriptor)
    const { zip, entries } = await readDirectory(readAt, size, file).catch((error: unknown) => {
      if (error instanceof InputError) throw error
      throw new InputError(file, causeOf(error).includes('not supported') ? 'unpack.unsupported' : 'unpack.damaged')
    })
    const read: OpenZip['read'] = ({ entry, name }) =>
      readEntry(readAt, zip, entry).catch(() => {
        throw new InputError(file, 'unpack.damagedEntry', { entry: name })
      })
    const { nameOf, readings } = await readNames(entries, file, encoding)
    return await work({ ...contentsOf(entries, nameOf, file), read, readings })
  } finally {
    closeSync(descriptor)
  }
}

/** Fills the buffer from this place in the file, and gives how many bytes there were. */
type ReadAt = (buffer: Buffer, position: number) => number

const READ_AHEAD_BYTES = 64 * 1024

/** A small entry takes four reads, each of which would be a call to the system. */
function readingAhead(descriptor: number): ReadAt {
  const ahead = Buffer.allocUnsafe(READ_AHEAD_BYTES)
  let [start, end] = [0, 0]
  return (buffer, position) => {
    if (buffer.length > ahead.length) return readSync(descriptor, buffer, 0, buffer.length, position)
    if (position < start || position + buffer.length > end)
      [start, end] = [position, position + readSync(descriptor, ahead, 0, ahead.length, position)]
    return ahead.copy(buffer, 0, position - start, end - start)
  }
}

async function readDirectory(readAt: ReadAt, size: number, file: string): Promise<Directory> {
  const { fromRandomAccessReaderPromise, RandomAccessReader } = await import('yauzl')

  // A trip to the thread pool for each small header would cost more than all the unpacking.
  class BlockingReader extends RandomAccessReader {
    override read(...[buffer, offset, length, position, done]: ReadArguments): void {
      Promise.resolve()
        .then(() => readAt(buffer.subarray(offset, offset + length), position))
        .then((bytesRead) => done(null, bytesRead), done)
    }
  }

  const options = { autoClose: false, decodeStrings: false }
  const zip = await fromRandomAccessReaderPromise(new BlockingReader(), size, options)
  if (zip.entryCount > LIMITS.archiveEntries) {
    throw new InputError(file, 'unpack.tooManyEntries', { entries: zip.entryCount, limit: LIMITS.archiveEntries })
  }
  const entries: Entry[] = []
  for await (const entry of zip.eachEntry()) entries.push(entry)
  return { zip, entries }
}

type Directory = { zip: ZipFile; entries: Entry[] }
type ReadArguments = [Buffer, number, number, number, (error: Error | null, bytesRead?: number) => void]

async function readEntry(readAt: ReadAt, zip: ZipFile, entry: Entry): Promise<Uint8Array> {
  // This also holds the packed size within the file's.
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true })
  const packed = Buffer.allocUnsafe(entry.compressedSize)
  const whole = readAt(packed, fileDataStart) === packed.length
  const bytes =
    entry.compressionMethod === STORED || packed.length === 0
      ? packed
      : inflateRawSync(packed, inflatingTo(entry.uncompressedSize))
  if (!whole || bytes.length !== entry.uncompressedSize || crc32(bytes) !== entry.crc32) throw new Error('Bad checksum')
  return bytes
}

export interface PackedFile {
  /** Relative to the destination, which it cannot leave. */
  name: string
  entry: Entry
}

interface Contents {
  files: PackedFile[]
  /** Those that the archive names itself, which is how it keeps an empty one. */
  folders: string[]
}

const SYSTEM_FILES = /(^|\/)(__MACOSX|\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini)(\/|$)/i
const ILLEGAL_ON_WINDOWS = /[<>:"|?*\p{Cc}]|[. ](\/|$)|(^|\/)(con|prn|aux|nul|com\d|lpt\d)(\.|\/|$)/iu

const UNIX_TYPE = { mask: 0xf000, link: 0xa000, folder: 0x4000 }
const DOS_FOLDER = 0x10

/** What an archive would put on disk. Anything unsafe or ambiguous refuses all of it. */
function contentsOf(entries: Entry[], nameOf: (entry: Entry) => string, zip: string): Contents {
  const files: PackedFile[] = []
  const folders: string[] = []
  for (const entry of entries) {
    const stored = nameOf(entry)
    const name = safeName(stored, zip)
    if (unixTypeOf(entry) === UNIX_TYPE.link) throw new InputError(zip, 'unpack.link', { entry: stored })
    if (name === '' || SYSTEM_FILES.test(name)) continue
    if (isFolder(entry, stored)) folders.push(name)
    else files.push({ name, entry })
  }
  refuseUnreadable(files, zip)
  return { files: withoutRepeats({ files, folders }, zip), folders }
}

/** Tells one version of a file from another, in the terms that an archive's directory gives for free. */
export function fingerprint(size: number, crc: number): string {
  return `${size}:${crc.toString(16)}`
}

export function fingerprintOf({ entry }: PackedFile): string {
  return fingerprint(entry.uncompressedSize, entry.crc32)
}

function safeName(stored: string, zip: string): string {
  const parts = stored.split('/').filter((part) => part !== '' && part !== '.')
  checkLimit('nesting', parts.length, zip)
  const name = parts.join('/')
  if (stored.startsWith('/') || /^[a-z]:/i.test(name) || parts.includes('..')) {
    throw new InputError(zip, 'unpack.escapes', { entry: stored })
  }
  if (name.includes('\0') || (process.platform === 'win32' && ILLEGAL_ON_WINDOWS.test(name))) {
    throw new InputError(zip, 'unpack.illegalName', { entry: stored })
  }
  return name
}

function unixTypeOf({ externalFileAttributes }: Entry): number {
  return (externalFileAttributes >>> 16) & UNIX_TYPE.mask
}

function isFolder(entry: Entry, stored: string): boolean {
  const marked = unixTypeOf(entry) === UNIX_TYPE.folder || (entry.externalFileAttributes & DOS_FOLDER) !== 0
  return stored.endsWith('/') || (marked && entry.uncompressedSize === 0)
}

function refuseUnreadable(files: PackedFile[], zip: string): void {
  let totalBytes = 0
  for (const { name, entry } of files) {
    totalBytes += entry.uncompressedSize
    if (entry.isEncrypted()) throw new InputError(zip, 'unpack.encrypted', { entry: name })
    if (!entry.canDecodeFileData()) {
      throw new InputError(zip, 'unpack.unknownMethod', { entry: name, method: entry.compressionMethod })
    }
    if (Math.max(entry.uncompressedSize, entry.compressedSize) > MAX_FILE_BYTES) {
      throw new InputError(zip, 'unpack.fileTooLarge', { entry: name, limit: LIMITS.fileMebibytes })
    }
    if (totalBytes > LIMITS.archiveMebibytes * MEBIBYTE) {
      throw new InputError(zip, 'unpack.tooLarge', { entry: name, limit: LIMITS.archiveMebibytes })
    }
  }
}

// Case is ignored on every system, so that a team's machines all get the same files.
function withoutRepeats({ files, folders }: Contents, zip: string): PackedFile[] {
  const byName = new Map<string, PackedFile>()
  for (const file of files) {
    const first = byName.get(foldName(file.name))
    if (!first) byName.set(foldName(file.name), file)
    else if (fingerprintOf(first) !== fingerprintOf(file)) {
      throw new InputError(zip, 'unpack.collision', { entry: file.name, other: first.name })
    }
  }
  for (const name of [...files.map((file) => file.name), ...folders.map((folder) => `${folder}/`)]) {
    for (let end = name.indexOf('/'); end !== -1; end = name.indexOf('/', end + 1)) {
      const file = byName.get(foldName(name.slice(0, end)))
      if (file) throw new InputError(zip, 'unpack.collision', { entry: name, other: file.name })
    }
  }
  return [...byName.values()]
}
