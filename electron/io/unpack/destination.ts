import { randomBytes } from 'node:crypto'
import { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { crc32 } from 'node:zlib'
import { dirname, join } from 'pathe'
import { isWithin } from '#shared/paths'
import { InputError } from '#shared/problems'
import { errorCode, onDisk } from '../diskError'
import { realPathOf } from '../realPath'
import { renamePatiently } from '../writeAtomically'
import { fingerprint } from './contents'
import { MAX_FILE_BYTES } from './limits'

/** Carries the writer's process id, so that one run does not sweep away another's work in progress. */
const PARTIAL_NAME = /^\.framefall-(\d+)-[\da-f]+\.tmp$/

export interface Found {
  /** Null when it cannot be any entry's: a broken link, or a file past the limit. */
  fingerprint: string | null
  isLink: boolean
}

/** The folder that an archive is unpacked into. Its calls block, which for small files is several times quicker. */
export class Destination {
  readonly realPath: string
  readonly #madeFolders = new Set<string>()
  readonly #partialName = `.framefall-${process.pid}-${randomBytes(6).toString('hex')}.tmp`

  constructor(readonly path: string) {
    this.realPath = realPathOf(path)
  }

  pathOf(name: string): string {
    return join(this.path, name)
  }

  /** Whether a link that is already on disk would take a write to this folder elsewhere. */
  leadsOutside(folder: string): boolean {
    return !isWithin(this.realPath, realPathOf(this.pathOf(folder)))
  }

  /** What is at this name now; null for nothing. */
  find(name: string): Promise<Found | null> {
    const file = this.pathOf(name)
    return onDisk(file, async () => {
      const isLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()
      if (isLink === undefined) return null
      const stats = statSync(file, { throwIfNoEntry: false })
      if (stats?.isDirectory()) throw new InputError(file, 'files.isFolder')
      if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) return { fingerprint: null, isLink }
      const bytes = readFileSync(file)
      return { fingerprint: fingerprint(bytes.length, crc32(bytes)), isLink }
    })
  }

  async makeFolder(folder: string): Promise<void> {
    if (this.#madeFolders.has(folder)) return
    const path = this.pathOf(folder)
    await onDisk(path, async () => mkdirSync(path, { recursive: true }))
    this.#madeFolders.add(folder)
  }

  /** The file appears whole or not at all. Flushing is slow, so it is for when an older file is at stake. */
  async write(name: string, bytes: Uint8Array, { flush }: { flush: boolean }): Promise<void> {
    await this.makeFolder(dirname(name))
    const file = this.pathOf(name)
    const partial = join(dirname(file), this.#partialName)
    await onDisk(file, async () => {
      try {
        writeFileSync(partial, bytes, { flag: 'wx', flush })
        await renamePatiently(partial, file)
      } catch (error) {
        rmSync(partial, { force: true })
        throw error
      }
    })
  }

  /** Removes what a killed run was writing. A folder that cannot be read or changed is left for the write to report. */
  sweep(folder: string): void {
    try {
      for (const name of readdirSync(this.pathOf(folder))) {
        const writer = PARTIAL_NAME.exec(name)?.[1]
        if (writer !== undefined && !isAnotherLiveProcess(Number(writer))) rmSync(this.pathOf(join(folder, name)))
      }
    } catch (error) {
      if (errorCode(error) === undefined) throw error
    }
  }
}

function isAnotherLiveProcess(id: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return id !== process.pid && process.kill(id, 0)
  } catch (error) {
    return errorCode(error) === 'EPERM'
  }
}
