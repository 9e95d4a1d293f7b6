import { createHash } from 'node:crypto'
import { isEqual, union } from 'es-toolkit'
import { basename, dirname, join } from 'pathe'
import { z } from 'zod'
import { groupBy } from '#shared/base/collections'
import { foldName } from '#shared/base/names'
import { relative, resolve } from '#shared/base/paths'
import { foldersOf, pathsAfter, reversed, type FileMove } from '#shared/project/moves'
import type { ListedArchive } from '#shared/project/workspace/config'
import { realPathOf } from '../realPath'
import { readState, stateFolder } from '../stateFolder'
import { writeAtomically } from '../writeAtomically'

/** Where an unpacked file is: the real path of its destination, and its name in the archive. */
export interface UnpackedPath {
  folder: string
  name: string
}

const storedEntries = z.array(
  z.object({
    name: z.string(),
    /** What we wrote: one, or during an update the new and the old. None for a file of unknown origin. */
    fingerprints: z.array(z.string()),
    /** The ZIP that it came from, relative to the folder. */
    archive: z.string().optional(),
    /** Whether a framefall.json listed that ZIP. */
    isListed: z.boolean().optional(),
  }),
)

export type LedgerEntry = UnpackedPath & z.infer<typeof storedEntries>[number]

/** Version 0.1 stored names with their fingerprints, and no archives. */
const firstEntries = z.array(
  z
    .tuple([z.string(), z.string()])
    .transform(([name, fingerprints]) => ({ name, fingerprints: fingerprints.split(' ') })),
)

const storedHistory = z.array(z.tuple([z.string(), z.array(z.string())]))

/** The same for one file, whichever destination it is reached from, and in whatever case. */
export function keyOf({ folder, name }: UnpackedPath): string {
  return foldName(`${folder}/${name}`)
}

/**
 * What we unpacked into some folders, which tells an edited file from an outdated one. Without it no file is replaced
 * or removed, so a missing, damaged or unwritable ledger is no error.
 */
export class Ledger {
  readonly #entries = new Map<string, LedgerEntry>()
  readonly #knownFolders = new Set<string>()
  readonly #changedFolders = new Set<string>()

  constructor(folders: string[]) {
    for (const folder of new Set(folders)) {
      const stored = readState(stateFile(folder), storedEntries.or(firstEntries))
      if (stored) this.#knownFolders.add(folder)
      for (const entry of stored ?? []) this.#entries.set(keyOf({ ...entry, folder }), { ...entry, folder })
    }
  }

  /** Whether an earlier run unpacked into it. */
  knows(folder: string): boolean {
    return this.#knownFolders.has(folder)
  }

  entries(): LedgerEntry[] {
    return [...this.#entries.values()]
  }

  get(place: UnpackedPath): LedgerEntry | undefined {
    return this.#entries.get(keyOf(place))
  }

  set(entry: LedgerEntry): void {
    const key = keyOf(entry)
    const before = this.#entries.get(key)
    if (before && isEqual(before, entry)) return
    this.#changedFolders.add(entry.folder).add((before ?? entry).folder)
    this.#entries.set(key, entry)
  }

  delete(entry: LedgerEntry): void {
    this.#changedFolders.add(entry.folder)
    this.#entries.delete(keyOf(entry))
  }

  async save(): Promise<void> {
    for (const folder of this.#changedFolders) {
      const entries = this.entries().filter((entry) => entry.folder === folder)
      const stored = entries.map((entry) => ({ ...entry, folder: undefined }))
      await saveState(stateFile(folder), stored)
      for (const [archive, own] of groupBy(entries, (entry) => entry.isListed && entry.archive)) {
        if (archive) await extendHistory(folder, archive, own)
      }
    }
    this.#changedFolders.clear()
  }
}

/** After these moves, which the archives have followed, what was unpacked is still known for ours. */
export async function followInLedgers(archives: ListedArchive[], moves: FileMove[]): Promise<void> {
  const real = (path: string): string => join(realPathOf(dirname(path)), basename(path))
  const realMoves = moves.map(({ from, to }) => ({ from: real(from), to: real(to) }))
  const [moved, back] = [pathsAfter(realMoves), pathsAfter(reversed(realMoves))]
  for (const folder of new Set(archives.map(({ into }) => realPathOf(into)))) {
    // A folder that an archive brought along may have left the place where it was unpacked.
    const left = realMoves.flatMap((move) => foldersOf(move).flatMap(({ from, to }) => (to === folder ? from : [])))
    const ledger = new Ledger([folder, back(folder), ...left])
    for (const entry of ledger.entries()) {
      if (moved(join(entry.folder, entry.name)) !== join(folder, entry.name)) continue
      ledger.delete(entry)
      ledger.set({
        ...entry,
        folder,
        archive: entry.archive && relative(folder, moved(resolve(entry.folder, entry.archive))),
      })
    }
    await ledger.save()
  }
}

/**
 * Every version that we have unpacked of each of a listed archive's files. It is filed under no absolute path, so a
 * workspace that was moved or copied finds it again.
 */
export function readHistory(folder: string, archive: string): Map<string, string[]> {
  return new Map(readState(stateFile(historyKey(folder, archive)), storedHistory))
}

async function extendHistory(folder: string, archive: string, entries: LedgerEntry[]): Promise<void> {
  const history = readHistory(folder, archive)
  const added = entries.filter(({ name, fingerprints }) => {
    const known = history.get(name)
    return !known || fingerprints.some((each) => !known.includes(each))
  })
  for (const { name, fingerprints } of added) history.set(name, union(history.get(name) ?? [], fingerprints))
  if (added.length > 0) await saveState(stateFile(historyKey(folder, archive)), [...history])
}

function historyKey(folder: string, archive: string): string {
  // Unless it holds the archive, as the workspace itself does, a folder keeps its name when the workspace moves.
  return JSON.stringify([archive, archive.startsWith('../') ? basename(folder) : ''])
}

function stateFile(key: string): string {
  return join(stateFolder(), 'unpacked', `${createHash('sha256').update(key).digest('hex').slice(0, 32)}.json`)
}

function saveState(file: string, value: unknown): Promise<void> {
  return writeAtomically(file, JSON.stringify(value)).catch(() => undefined)
}
