import { setImmediate } from 'node:timers/promises'
import { dirname } from 'pathe'
import { InputError, toProblem, type Problem, type Progress } from '#shared/base/problems'
import type { SourceFile } from '#shared/host/host'
import { sweepPartialFiles } from '../partialFiles'
import { syncFolder } from '../writeAtomically'
import { contentsOf, fingerprintOf, type Contents, type PackedFile } from './contents'
import { Destination, flush, publish, type Staged } from './destination'
import { readLedger, saveLedger, type Ledger } from './ledger'
import { withZip, type OpenZip } from './zipFile'

export interface UnpackOptions {
  /** Takes the archive's version of each file that has not been edited since we wrote it. */
  update?: boolean
  progress?: Progress
  /** For a folder that is about to be deleted: nothing is remembered about it, or flushed. */
  temporary?: boolean
  /** Files that an earlier archive provides, which this one must not update. */
  taken?: ReadonlySet<string>
  /** Leaves out the entries that it refuses. */
  only?: (entry: SourceFile) => boolean
}

/** Absolute paths, each in one list. */
export interface UnpackReport {
  written: string[]
  /** There already, and the same as in the archive. */
  present: string[]
  /** There already, different, and kept. */
  differs: string[]
  errors: Problem[]
}

// One cause, such as a full disk, fails every file: the first few say all that there is to say.
const MAX_LISTED_ERRORS = 10
// Files that are flushed together share the wait for the disk.
const FILES_A_FLUSH = 256
// The steps block, and Ctrl+C is heard only between turns of the event loop.
const LONGEST_TURN_MS = 50

export function emptyReport(): UnpackReport {
  return { written: [], present: [], differs: [], errors: [] }
}

/** Writes what is missing. Whatever goes wrong is in the report; only a cancellation is thrown. */
export async function unpackArchive(zip: string, into: string, options: UnpackOptions = {}): Promise<UnpackReport> {
  const report = emptyReport()
  try {
    await withZip(zip, async (archive) => {
      const contents = await contentsOf(archive.entries, zip)
      const destination = new Destination(into)
      const ledger: Ledger = options.temporary ? new Map() : readLedger(destination.realPath)
      await new Unpacking(zip, archive, destination, ledger, options, report).run(contents)
    })
  } catch (error) {
    report.errors.push(toProblem(error, zip))
  }
  const unlisted = report.errors.splice(MAX_LISTED_ERRORS).length
  if (unlisted > 0) report.errors.push(new InputError(zip, 'unpack.moreErrors', { count: unlisted }).problem)
  return report
}

interface Write {
  file: PackedFile
  /** The fingerprint of the older file that is there. */
  replaces?: string
}

class Unpacking {
  #ledgerChanged = false
  #turnStartMs = performance.now()

  constructor(
    private readonly zip: string,
    private readonly archive: OpenZip,
    private readonly destination: Destination,
    private readonly ledger: Ledger,
    private readonly options: UnpackOptions,
    private readonly report: UnpackReport,
  ) {}

  async run({ files, folders }: Contents): Promise<void> {
    const touched = [...new Set([...folders, ...files.map(({ name }) => dirname(name))])]
    const outside = new Set(touched.filter((folder) => this.destination.leadsOutside(folder)))
    const writes = await this.#plan(files)
    const stray = writes.find(({ file }) => outside.has(dirname(file.name)))
    if (stray) throw new InputError(this.zip, 'unpack.throughLink', { entry: stray.file.name })

    for (const folder of touched) if (!outside.has(folder)) sweepPartialFiles(this.destination.pathOf(folder))
    // Noted beforehand, so that whatever a killed run leaves, old or new, is still known as ours.
    for (const { file, replaces } of writes) this.#note(file, replaces)
    await this.#saveLedger()
    try {
      await this.destination.makeFolder('.')
      for (const folder of folders) {
        if (!outside.has(folder)) await this.#attempt(() => this.destination.makeFolder(folder))
      }
      await this.#writeAll(writes, files.length)
    } finally {
      await this.#saveLedger()
    }
  }

  async #plan(files: PackedFile[]): Promise<Write[]> {
    const writes: Write[] = []
    for (const [index, file] of files.entries()) {
      await this.#attempt(async () => {
        const write = await this.#judge(file)
        if (write) writes.push(write)
      })
      this.options.progress?.(index + 1 - writes.length, files.length)
    }
    return writes
  }

  /** The write that a file needs. One that needs none goes straight into the report. */
  async #judge(file: PackedFile): Promise<Write | null> {
    const path = this.destination.pathOf(file.name)
    const found = await this.destination.find(file.name)
    if (!found) return { file }
    if (found.fingerprint === fingerprintOf(file)) {
      this.#note(file)
      this.report.present.push(path)
      return null
    }
    const ours = this.ledger.get(file.name)?.split(' ')
    const replaces = found.isLink ? undefined : ours?.find((each) => each === found.fingerprint)
    if (this.options.update && replaces && !this.options.taken?.has(path)) return { file, replaces }
    this.report.differs.push(path)
    return null
  }

  async #writeAll(writes: Write[], total: number): Promise<void> {
    const batch = new Map<PackedFile, Staged>()
    try {
      for (const [index, { file }] of writes.entries()) {
        await this.#attempt(async () => {
          const bytes = await this.archive.read(file.entry, file.name)
          if (this.options.only?.({ path: file.name, bytes }) === false) return
          batch.set(file, await this.destination.stage(file.name, bytes))
        })
        if (batch.size === FILES_A_FLUSH) await this.#publish(batch)
        this.options.progress?.(total - writes.length + index + 1, total)
      }
    } finally {
      await this.#publish(batch)
    }
    // A new file that a power cut takes away is written again, but an old one that it brought back would pass for edited.
    const replacedIn = new Set(writes.flatMap(({ file, replaces }) => (replaces ? dirname(file.name) : [])))
    for (const folder of replacedIn) await syncFolder(this.destination.pathOf(folder))
  }

  /** Empties the batch. */
  async #publish(batch: Map<PackedFile, Staged>): Promise<void> {
    const steps = Array.from(batch, ([file, staged]) => {
      return { file, staged, flushed: this.options.temporary ? Promise.resolve() : flush(staged) }
    })
    batch.clear()
    await Promise.allSettled(steps.map(({ flushed }) => flushed))
    for (const { file, staged, flushed } of steps) {
      await this.#attempt(async () => {
        await flushed
        await publish(staged)
        this.#note(file)
        this.report.written.push(staged.file)
      })
    }
  }

  /** One bad file does not stop the others. */
  async #attempt(step: () => Promise<void>): Promise<void> {
    await step().catch((error: unknown) => this.report.errors.push(toProblem(error, this.zip)))
    if (performance.now() - this.#turnStartMs < LONGEST_TURN_MS) return
    await setImmediate()
    this.#turnStartMs = performance.now()
  }

  #note(file: PackedFile, replaces?: string): void {
    const fingerprints = replaces ? `${fingerprintOf(file)} ${replaces}` : fingerprintOf(file)
    this.#ledgerChanged ||= this.ledger.get(file.name) !== fingerprints
    this.ledger.set(file.name, fingerprints)
  }

  async #saveLedger(): Promise<void> {
    if (this.#ledgerChanged && !this.options.temporary) await saveLedger(this.destination.realPath, this.ledger)
    this.#ledgerChanged = false
  }
}
