import { closeSync, constants, fstatSync, readSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { crc32, inflateRawSync } from 'node:zlib'
import type { Entry, ZipFile } from 'yauzl'
import { LIMITS } from '#shared/base/limits'
import { causeOf, InputError } from '#shared/base/problems'
import { onDisk } from '../diskError'
import { openInput } from '../readInput'

const STORED = 0
const SIGNATURES = ['PK\x03\x04', 'PK\x05\x06']

export interface OpenZip {
  entries: Entry[]
  /** An entry's bytes, checked against its size and checksum. `name` is for the error. */
  read(entry: Entry, name: string): Promise<Uint8Array>
}

/** Judges by content, whatever the extension. */
export async function isZip(file: string): Promise<boolean> {
  const handle = await open(file, constants.O_RDONLY | constants.O_NONBLOCK).catch(() => undefined)
  const start = await handle?.read(Buffer.alloc(4), 0, 4, 0).catch(() => undefined)
  await handle?.close()
  return SIGNATURES.includes(start?.buffer.toString('latin1') ?? '')
}

/** Keeps one handle for the whole job, so that an archive replaced meanwhile is never half of each. */
export async function withZip<Result>(file: string, work: (zip: OpenZip) => Promise<Result>): Promise<Result> {
  const descriptor = await onDisk(file, async () => openInput(file))
  try {
    const zip = await asZipError(file, () => readDirectory(descriptor, file))
    const entries = await asZipError(file, async () => {
      const found: Entry[] = []
      for await (const entry of zip.eachEntry()) found.push(entry)
      return found
    })
    const read: OpenZip['read'] = (entry, name) =>
      readEntry(descriptor, zip, entry).catch(() => {
        throw new InputError(file, 'unpack.damagedEntry', { entry: name })
      })
    return await work({ entries, read })
  } finally {
    closeSync(descriptor)
  }
}

async function readDirectory(descriptor: number, file: string): Promise<ZipFile> {
  const { fromRandomAccessReaderPromise, RandomAccessReader } = await import('yauzl')

  // A trip to the thread pool for each small header would cost more than all the unpacking.
  class BlockingReader extends RandomAccessReader {
    override read(...[buffer, offset, length, position, done]: ReadArguments): void {
      Promise.resolve()
        .then(() => readSync(descriptor, buffer, offset, length, position))
        .then((bytesRead) => done(null, bytesRead), done)
    }
  }

  const stats = fstatSync(descriptor)
  if (stats.size === 0) throw new InputError(file, 'files.empty')
  const options = { autoClose: false, decodeStrings: false }
  const zip = await fromRandomAccessReaderPromise(new BlockingReader(), stats.size, options)
  if (zip.entryCount > LIMITS.archiveEntries) {
    throw new InputError(file, 'unpack.tooManyEntries', { entries: zip.entryCount, limit: LIMITS.archiveEntries })
  }
  return zip
}

type ReadArguments = [Buffer, number, number, number, (error: Error | null, bytesRead?: number) => void]

async function readEntry(descriptor: number, zip: ZipFile, entry: Entry): Promise<Uint8Array> {
  // This also holds the packed size within the file's.
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true })
  const packed = Buffer.allocUnsafe(entry.compressedSize)
  const whole = readSync(descriptor, packed, 0, packed.length, fileDataStart) === packed.length
  const bytes =
    entry.compressionMethod === STORED || packed.length === 0
      ? packed
      : inflateRawSync(packed, { maxOutputLength: entry.uncompressedSize + 1 })
  if (!whole || bytes.length !== entry.uncompressedSize || crc32(bytes) !== entry.crc32) throw new Error('Bad checksum')
  return bytes
}

async function asZipError<Result>(file: string, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read()
  } catch (error) {
    if (error instanceof InputError) throw error
    throw new InputError(file, 'unpack.damaged', { cause: causeOf(error).replace(/\..*/, '') })
  }
}
