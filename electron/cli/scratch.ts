import { mkdtempSync, rmSync } from 'node:fs'
import { constants, tmpdir } from 'node:os'
import { join } from 'pathe'
import { isWithin } from '#shared/paths'
import type { Problem } from '#shared/problems'

export const SIGNALS = ['SIGINT', 'SIGTERM'] as const

/** The temporary folders that ZIPs are unpacked into for one export. They go when it ends or is interrupted. */
export class Scratch {
  readonly #zipByFolder = new Map<string, string>()

  readonly #onSignal = (signal: NodeJS.Signals): void => {
    this.remove()
    process.exit(128 + constants.signals[signal])
  }

  /** A command that ends by itself on a signal has no need of `exitsOnSignal`. */
  constructor(private readonly settings = { exitsOnSignal: true }) {}

  /** An empty folder, in place of any that this ZIP had before. */
  folderFor(zip: string): string {
    if (this.#zipByFolder.size === 0 && this.settings.exitsOnSignal) {
      for (const signal of SIGNALS) process.on(signal, this.#onSignal)
    }
    for (const [folder, owner] of this.#zipByFolder) if (owner === zip) rmSync(folder, { recursive: true, force: true })
    const folder = join(mkdtempSync(join(tmpdir(), 'framefall-')))
    this.#zipByFolder.set(folder, zip)
    return folder
  }

  holds(file: string): boolean {
    return [...this.#zipByFolder.keys()].some((folder) => isWithin(folder, file))
  }

  /** Names the archive and the entry, rather than a temporary file that the user will never find. */
  explain(problem: Problem): Problem {
    for (const [folder, zip] of this.#zipByFolder) {
      if (!isWithin(folder, problem.file)) continue
      return { ...problem, file: join(zip, ...problem.file.slice(folder.length).split('/').slice(2)) }
    }
    return problem
  }

  remove(): void {
    for (const signal of SIGNALS) process.off(signal, this.#onSignal)
    for (const folder of this.#zipByFolder.keys()) rmSync(folder, { recursive: true, force: true })
  }
}
