import { setImmediate } from 'node:timers/promises'
import { basename, dirname, join } from 'pathe'
import {
  ANIMATION_EXTENSIONS,
  hasExtension,
  IMAGE_EXTENSIONS,
  LDTK_EXTENSIONS,
  TILED_EXTENSIONS,
} from '#shared/base/extensions'
import { foldName, stemOf } from '#shared/base/names'
import { relative, splitPath } from '#shared/base/paths'
import { InputError, toProblem, warning, type Problem, type Progress } from '#shared/base/problems'
import type { SourceFile } from '#shared/host/host'
import type { UnpackReport } from '#shared/ipc/requests'
import { listFiles } from '../listFiles'
import { realPathOf } from '../realPath'
import { sweepPartialFiles, syncFolder } from '../writeAtomically'
import { flush, flushDisks, publish, type Destination, type ExistingFile, type Staged } from './destination'
import { keyOf, readHistory, type Ledger, type LedgerEntry, type UnpackedPath } from './ledger'
import { fingerprintOf, withZip, type OpenZip, type PackedFile } from './zipFile'

export interface UnpackOptions {
  /** Each file that is still as we wrote it follows the archive: it is replaced, or moved to the state folder. */
  update?: boolean
  progress?: Progress
  /** For a folder that is about to be deleted: nothing is remembered about it, or flushed. */
  temporary?: boolean
  /** The code page of the names, for an archive that has none of its own. */
  encoding?: string
}

export interface ArchiveToUnpack {
  zip: string
  destination: Destination
  encoding?: string
  /** Leaves out the entries that it refuses. */
  only?: (entry: SourceFile) => boolean
}

/** What the archives of one run share. */
export interface UnpackRun extends UnpackOptions {
  /** Whether these are all the archives that a framefall.json lists, rather than one that the user named. */
  isListed: boolean
  ledger: Ledger
  /** The keys of the files and folders that the archives so far provide. */
  provided: Set<string>
  report: UnpackReport
}

interface Write {
  file: PackedFile
  /** The fingerprint of the older file that is there. */
  replaces?: string
}

type KeptReason = 'kept' | 'outdated' | 'editedOutdated' | 'unknown' | 'stray'

const ART_EXTENSIONS = [...IMAGE_EXTENSIONS, ...ANIMATION_EXTENSIONS, ...TILED_EXTENSIONS, ...LDTK_EXTENSIONS]
// Files that are flushed together share the wait for the disk.
const FILES_A_FLUSH = 1024
// The steps block, and Ctrl+C is heard only between turns of the event loop.
const LONGEST_TURN_MS = 50

/** Brings one archive's destination into line with it. */
export class Unpacking {
  readonly errors: Problem[] = []
  readonly folder: string
  /** The ZIP, as the ledger names it. */
  readonly archive: string
  isRefused = false
  #names: string[] = []
  #series: Set<string> | undefined
  #foundAny = false
  #isRecalled = false
  #turnStartMs = performance.now()

  constructor(
    private readonly source: ArchiveToUnpack,
    private readonly run: UnpackRun,
  ) {
    this.folder = source.destination.realPath
    this.archive = relative(this.folder, join(realPathOf(dirname(source.zip)), basename(source.zip)))
  }

  /** Writes what is missing or outdated. */
  async extract(): Promise<void> {
    const { zip, encoding = this.run.encoding } = this.source
    try {
      await withZip(zip, (archive) => this.#extract(archive), encoding)
    } catch (error) {
      this.errors.push(toProblem(error, zip))
      this.isRefused = true
      // They are still its files, and a later archive must not replace them.
      for (const entry of this.run.ledger.entries()) if (this.owns(entry)) this.run.provided.add(keyOf(entry))
    }
  }

  owns({ folder, archive }: LedgerEntry): boolean {
    return folder === this.folder && archive === this.archive
  }

  /** Whether the archive has a name that differs from this only in its number: a frame of the same animation. */
  hasSeriesOf(name: string): boolean {
    this.#series ??= new Set(this.#names.map(seriesOf))
    return this.#series.has(seriesOf(name))
  }

  /** In a folder that was unpacked before, but of which we have no record, any other art may be an older archive's. */
  async noteStrays(): Promise<void> {
    const { ledger, provided, isListed } = this.run
    if (!isListed || !this.#foundAny || this.#isRecalled || ledger.knows(this.folder)) return
    // A folder is not the archive's alone if it holds the ZIP too, or if the archive brings a folder of its own name.
    const tops = new Set(this.#names.map(topFolderOf))
    const isWrapped = tops.size === 1 && tops.has(`${foldName(stemOf(this.archive))}/`)
    const ownFolders = this.archive.startsWith('../') && !isWrapped ? undefined : tops
    for (const file of await listFiles(this.folder).catch(() => [])) {
      const place = this.#placeOf(relative(this.folder, file))
      const mayBeOurs = hasExtension(file, ART_EXTENSIONS) && ownFolders?.has(topFolderOf(place.name)) !== false
      if (mayBeOurs && !provided.has(keyOf(place)) && !ledger.get(place)) this.#note(place.name, [])
    }
  }

  /** Removes or reports a file that no archive has now. `isSure` says that it was an older version's of this one. */
  drop(entry: LedgerEntry, isSure: boolean): Promise<void> {
    const { destination } = this.source
    const { ledger, report, update, provided } = this.run
    return this.#attempt(async () => {
      const found = await this.#findFile(entry.name)
      if (!found) return ledger.delete(entry)
      if (!isSure || entry.fingerprints.length === 0) return this.#keep(entry.name, 'stray')
      if (!isAsWritten(found, entry.fingerprints) || destination.leadsOutside(dirname(entry.name))) {
        return this.#keep(entry.name, 'editedOutdated')
      }
      if (!update) return this.#keep(entry.name, 'outdated')
      await destination.moveToState(entry.name)
      destination.removeEmptyFolders(dirname(entry.name), (name) => provided.has(keyOf(this.#placeOf(name))))
      report.removed.push(destination.pathOf(entry.name))
      ledger.delete(entry)
    })
  }

  async #extract(archive: OpenZip): Promise<void> {
    const { files, folders } = archive
    const { zip, destination } = this.source
    const { ledger, provided, isListed, temporary } = this.run
    this.#names = files.map(({ name }) => name)
    if (isListed && !temporary && !ledger.knows(this.folder)) await this.#recallHistory()
    const touched = [...new Set([...folders, ...this.#names.map(folderOf)])]
    const outside = new Set(touched.filter((folder) => destination.leadsOutside(folder)))
    const writes = await this.#plan(files)
    const escaping = writes.find(({ file }) => outside.has(folderOf(file.name)))
    if (escaping) throw new InputError(zip, 'unpack.throughLink', { entry: escaping.file.name })

    for (const name of [...this.#names, ...folders]) provided.add(keyOf(this.#placeOf(name)))
    for (const folder of touched) if (!outside.has(folder)) sweepPartialFiles(destination.pathOf(folder))
    // Noted beforehand, so that whatever a killed run leaves, old or new, is still known as ours.
    for (const { file, replaces } of writes)
      this.#note(file.name, [fingerprintOf(file), ...(replaces ? [replaces] : [])])
    if (writes.length > 0 && !temporary) await ledger.save()
    await destination.makeFolder('.')
    for (const folder of folders) if (!outside.has(folder)) await this.#attempt(() => destination.makeFolder(folder))
    await this.#writeAll(archive, writes, files.length)
    if (archive.readings) this.run.report.unsure.push({ zip, readings: archive.readings, isNew: writes.length > 0 })
  }

  /** A folder that is new to the ledger may have been moved or copied from one that is not. */
  async #recallHistory(): Promise<void> {
    const recalled = new Map<string, string[]>()
    for (const [name, versions] of readHistory(this.folder, this.archive)) {
      await this.#attempt(async () => {
        const found = await this.#findFile(name)
        const matching = versions.filter((version) => version === found?.fingerprint)
        if (found) recalled.set(name, matching)
      })
    }
    // With no file in common, the history is another workspace's.
    this.#isRecalled = [...recalled.values()].some(({ length }) => length > 0)
    for (const [name, versions] of this.#isRecalled ? recalled : []) {
      if (!this.run.ledger.get(this.#placeOf(name))?.fingerprints.length) this.#note(name, versions)
    }
  }

  async #plan(files: PackedFile[]): Promise<Write[]> {
    const writes: Write[] = []
    for (const [index, file] of files.entries()) {
      await this.#attempt(async () => {
        const write = await this.#writeFor(file)
        if (write) writes.push(write)
      })
      this.run.progress?.(index + 1 - writes.length, files.length)
    }
    return writes
  }

  /** The write that a file needs. One that needs none goes straight into the report. */
  async #writeFor(file: PackedFile): Promise<Write | null> {
    const { destination } = this.source
    const { ledger, provided, report, update } = this.run
    const [place, wanted] = [this.#placeOf(file.name), fingerprintOf(file)]
    const found = await destination.find(file.name)
    if (!found) return { file }
    if (provided.has(keyOf(place))) return null
    this.#foundAny = true
    if (found.fingerprint === wanted) {
      this.#note(file.name, [wanted])
      report.present.push(destination.pathOf(file.name))
      return null
    }
    const written = ledger.get(place)?.fingerprints ?? []
    const isOurs = isAsWritten(found, written)
    if (isOurs && update) return { file, replaces: written.find((each) => each === found.fingerprint) }
    this.#note(file.name, written)
    if (isOurs) this.#keep(file.name, 'outdated')
    else if (written.length === 0) this.#keep(file.name, 'unknown')
    else this.#keep(file.name, written.every((each) => each === wanted) ? 'kept' : 'editedOutdated')
    return null
  }

  async #writeAll(archive: OpenZip, writes: Write[], total: number): Promise<void> {
    const { destination, only } = this.source
    const batch = new Map<Write, Staged>()
    // One batch is written while the one before it is flushed.
    let published = Promise.resolve()
    try {
      for (const [index, write] of writes.entries()) {
        const { file } = write
        await this.#attempt(async () => {
          const bytes = await archive.read(file)
          if (only?.({ path: file.name, bytes }) === false) return
          batch.set(write, await destination.stage(file.name, bytes))
        })
        if (batch.size === FILES_A_FLUSH) {
          await published
          published = this.#publish(new Map(batch))
          batch.clear()
        }
        this.run.progress?.(total - writes.length + index + 1, total)
      }
    } finally {
      await published
      await this.#publish(batch)
    }
    // A new file that a power cut takes away is written again, but an old one that it brought back would pass for edited.
    const replacedIn = new Set(writes.flatMap(({ file, replaces }) => (replaces ? dirname(file.name) : [])))
    for (const folder of replacedIn) await syncFolder(destination.pathOf(folder))
  }

  async #publish(batch: Map<Write, Staged>): Promise<void> {
    const areFlushed = this.run.temporary || (await flushDisks([...batch.values()]))
    const steps = Array.from(batch, ([write, staged]) => {
      return { write, staged, flushed: areFlushed ? Promise.resolve() : flush(staged) }
    })
    await Promise.allSettled(steps.map(({ flushed }) => flushed))
    for (const {
      write: { file, replaces },
      staged,
      flushed,
    } of steps) {
      await this.#attempt(async () => {
        await flushed
        await publish(staged)
        if (replaces) this.#note(file.name, [fingerprintOf(file)])
        this.run.report.written.push(staged.file)
      })
    }
  }

  /** One bad file does not stop the others. */
  async #attempt(step: () => Promise<void>): Promise<void> {
    await step().catch((error: unknown) => this.errors.push(toProblem(error, this.source.zip)))
    if (performance.now() - this.#turnStartMs < LONGEST_TURN_MS) return
    await setImmediate()
    this.#turnStartMs = performance.now()
  }

  /** For a name that the archive may no longer have, where a folder is no fault. */
  #findFile(name: string): Promise<ExistingFile | null> {
    return this.source.destination.find(name).catch(() => null)
  }

  #keep(name: string, reason: KeptReason): void {
    const { zip, destination } = this.source
    const file = destination.pathOf(name)
    this.run.report.differs.push(file)
    this.run.report.kept.push(warning(file, `unpack.${reason}`, { zip: basename(zip) }))
  }

  #note(name: string, fingerprints: string[]): void {
    this.run.ledger.set({ folder: this.folder, name, fingerprints, archive: this.archive, isListed: this.run.isListed })
  }

  #placeOf(name: string): UnpackedPath {
    return { folder: this.folder, name }
  }
}

function isAsWritten({ fingerprint, isLink }: ExistingFile, written: string[]): boolean {
  return !isLink && written.some((each) => each === fingerprint)
}

function folderOf(name: string): string {
  return splitPath(name)[0]
}

function seriesOf(name: string): string {
  return foldName(name).replace(/\d+(?=[^\d/]*$)/, '#')
}

/** Empty for a file at the top. */
function topFolderOf(name: string): string {
  return foldName(name.slice(0, name.indexOf('/') + 1))
}
