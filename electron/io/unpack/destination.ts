import { lstatSync, readFileSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { crc32 } from 'node:zlib'
import { uniqBy } from 'es-toolkit'
import pLimit from 'p-limit'
import { basename, dirname, join } from 'pathe'
import { MAX_FILE_BYTES } from '#shared/base/limits'
import { fileNameFor } from '#shared/base/names'
import { childOf, isWithin, splitPath } from '#shared/base/paths'
import { InputError } from '#shared/base/problems'
import { Spelling } from '#shared/host/spelling'
import { onDisk } from '../diskError'
import { namesIn } from '../listFiles'
import { readInput } from '../readInput'
import { realPathOf } from '../realPath'
import { stateFolder } from '../stateFolder'
import { ensureFolder, FLUSHED_AT_ONCE, partialFileIn, renamePatiently, writeAtomically } from '../writeAtomically'
import { fingerprint } from './zipFile'

/** A file that is written, but not yet under its name. */
export interface Staged {
  file: string
  partial: string
}

export interface ExistingFile {
  /** Null when it cannot be any entry's: a broken link, or a file past the limit. */
  fingerprint: string | null
  isLink: boolean
}

/** The folder that an archive is unpacked into. Its calls block, which for small files is several times quicker. */
export class Destination {
  readonly realPath: string
  readonly #madeFolders = new Set<string>()
  readonly #spelling: Spelling
  readonly #paths = new Map<string, string>()
  #removedTo: string | undefined

  constructor(readonly path: string) {
    this.#spelling = new Spelling(path, { namesIn })
    this.realPath = realPathOf(path)
  }

  /** A file that is there in another case or composition is this one, as it would be on Windows or macOS. */
  pathOf(name: string): string {
    const known = this.#paths.get(name)
    if (known !== undefined) return known
    const stated = name === '.' ? this.path : childOf(this.path, name)
    // The folder is spelt by itself, so that it is the one that `leadsOutside` has judged.
    const path = childOf(this.#spelling.of(splitPath(stated)[0]), splitPath(this.#spelling.of(stated))[1])
    this.#paths.set(name, path)
    return path
  }

  /** Whether a link that is already on disk would take a write to this folder elsewhere. */
  leadsOutside(folder: string): boolean {
    return !isWithin(this.realPath, realPathOf(this.pathOf(folder)))
  }

  /** What is at this name now; null for nothing. */
  find(name: string): Promise<ExistingFile | null> {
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
    await onDisk(path, async () => ensureFolder(path))
    this.#madeFolders.add(folder)
  }

  async stage(name: string, bytes: Uint8Array): Promise<Staged> {
    await this.makeFolder(splitPath(name)[0])
    const file = this.pathOf(name)
    const staged = { file, partial: partialFileIn(splitPath(file)[0]) }
    await orDiscard(staged, async () => writeFileSync(staged.partial, bytes, { flag: 'wx' }))
    return staged
  }

  /** Takes the file away to a folder of this run's own, where it can still be found. That may be on another disk. */
  async moveToState(name: string): Promise<void> {
    const time = new Date().toISOString().replaceAll(':', '-')
    this.#removedTo ??= join(stateFolder(), 'removed', `${time} ${fileNameFor(basename(this.path))}`)
    const file = this.pathOf(name)
    await writeAtomically(join(this.#removedTo, name), await readInput(file))
    await onDisk(file, async () => rmSync(file))
  }

  /** This one and those above it, up to the first that is wanted or holds anything. */
  removeEmptyFolders(innermost: string, isWanted: (folder: string) => boolean): void {
    try {
      for (let folder = innermost; folder !== '.' && !isWanted(folder); folder = dirname(folder)) {
        rmdirSync(this.pathOf(folder))
      }
    } catch {
      // It is not empty.
    }
  }
}

/** With fewer files, it is not worth waiting for whatever else is being written to the disk. */
const MANY_FILES = 200

/** Flushes every file on the disks that hold these, which takes about as long as a hundred by themselves. Only Linux can. */
export async function flushDisks(staged: Staged[]): Promise<boolean> {
  if (process.platform !== 'linux' || staged.length < MANY_FILES) return false
  const folders = new Set(staged.map(({ partial }) => splitPath(partial)[0]))
  const onEachDisk = uniqBy([...folders], (folder) => statSync(folder, { throwIfNoEntry: false })?.dev)
  const { execFile } = await import('node:child_process')
  return new Promise((resolve) => execFile('/bin/sync', ['-f', ...onEachDisk], (error) => resolve(!error)))
}

const flushing = pLimit(FLUSHED_AT_ONCE)

/** Without this, a power cut could leave an empty file under the name, which would then count as the artist's edit. */
export function flush(staged: Staged): Promise<void> {
  return flushing(orDiscard, staged, async () => {
    const handle = await open(staged.partial, 'r+')
    await handle.datasync().finally(() => handle.close())
  })
}

/** The file appears whole or not at all. */
export function publish(staged: Staged): Promise<void> {
  return orDiscard(staged, () => renamePatiently(staged.partial, staged.file))
}

async function orDiscard({ file, partial }: Staged, step: () => Promise<void>): Promise<void> {
  await onDisk(file, async () => {
    try {
      await step()
    } catch (error) {
      rmSync(partial, { force: true })
      throw error
    }
  })
}
