// What this computer remembers of files, so that they can be found after they have moved. Losing it loses no work.

import { existsSync, statSync } from 'node:fs'
import { join } from 'pathe'
import { z } from 'zod'
import { pathsAfter, type FileMove } from '#shared/project/moves'
import { fingerprintOf, fingerprintOfBytes } from './fingerprint'
import { readState, saveStateQuickly, stateFolder } from './stateFolder'

const MOST_LOGGED_MOVES = 1000
const REMEMBERED_MS = 30 * 86_400_000

const loggedMoves = z.array(z.object({ from: z.string(), to: z.string(), atMs: z.number() }))

/** Notes moves that Framefall made or followed, for a window or a later search that cannot tell them by content. */
export function logMoves(moves: FileMove[]): void {
  const logged = [...readLog(), ...moves.map((move) => ({ ...move, atMs: Date.now() }))]
  saveStateQuickly(logFile(), logged.slice(-MOST_LOGGED_MOVES))
}

/** Where the moves that Framefall has made since then took a path. */
export function loggedPlaceOf(path: string, sinceMs = 0, log = readLog()): string {
  return log.reduce((place, move) => (move.atMs >= sinceMs ? pathsAfter([move])(place) : place), path)
}

/** Where a path is, if Framefall has moved it away since then. */
export function placeNow(path: string, sinceMs = 0): string {
  return existsSync(path) ? path : loggedPlaceOf(path, sinceMs)
}

export function readLog(): z.infer<typeof loggedMoves> {
  return readState(logFile(), loggedMoves) ?? []
}

function logFile(): string {
  return join(stateFolder(), 'moves.json')
}

const fileRecord = z.object({
  fingerprint: z.string(),
  size: z.number(),
  modifiedMs: z.number(),
  firstMs: z.number(),
  lastMs: z.number(),
})

export type FileRecord = z.infer<typeof fileRecord>

/** The fingerprints of a workspace's documents, and of the files that they link to, as they were last seen. */
export class SeenFiles {
  readonly #file: string
  readonly #records: Map<string, FileRecord>

  constructor(workspace: string) {
    this.#file = join(stateFolder(), 'seen', `${fingerprintOfBytes(Buffer.from(workspace)).slice(0, 32)}.json`)
    this.#records = new Map(readState(this.#file, z.array(z.tuple([z.string(), fileRecord]))))
  }

  get files(): string[] {
    return [...this.#records.keys()]
  }

  get(file: string): FileRecord | undefined {
    return this.#records.get(file)
  }

  /** Two files that were there at one time are two, however alike: neither has become the other. */
  coexisted(file: string, gone: string): boolean {
    return (this.get(file)?.firstMs ?? Infinity) <= (this.get(gone)?.lastMs ?? -Infinity)
  }

  /** Passes over folders, and what is not there or cannot be read. */
  async record(paths: Iterable<string>): Promise<void> {
    const beforeMs = [...this.#records.values()].reduce((latest, { lastMs }) => Math.max(latest, lastMs), 0)
    const nowMs = Math.max(Date.now(), beforeMs + 1)
    for (const file of paths) {
      const [stats, known] = [statsOf(file), this.get(file)]
      if (!stats) continue
      const isSame = known?.size === stats.size && known.modifiedMs === stats.modifiedMs
      const fingerprint = isSame ? known.fingerprint : await fingerprintOf(file).catch(() => null)
      const firstMs = known && known.lastMs >= beforeMs ? known.firstMs : nowMs
      if (fingerprint) this.#records.set(file, { fingerprint, ...stats, firstMs, lastMs: nowMs })
    }
    saveStateQuickly(
      this.#file,
      [...this.#records].filter(([, { lastMs }]) => nowMs - lastMs < REMEMBERED_MS),
    )
  }
}

/** Undefined for anything but a file. */
export function statsOf(file: string): Pick<FileRecord, 'size' | 'modifiedMs'> | undefined {
  try {
    const stats = statSync(file)
    return stats.isFile() ? { size: stats.size, modifiedMs: stats.mtimeMs } : undefined
  } catch {
    return undefined
  }
}
