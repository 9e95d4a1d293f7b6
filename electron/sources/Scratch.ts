import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'pathe'
import { isWithin } from '#shared/base/paths'
import type { Problem } from '#shared/base/problems'
import { holdSignals } from './interruptions'
import type { SourceSettings } from './source'

/** The temporary folders that ZIPs are unpacked into for one export. They go when it ends or is interrupted. */
export class Scratch {
  readonly #zipByFolder = new Map<string, string>()
  #releaseSignals: (() => Promise<void>) | undefined

  /** An empty folder, in place of any that this ZIP had before. */
  #folderFor(zip: string): string {
    if (!this.#releaseSignals) {
      this.#releaseSignals = holdSignals()
      process.on('exit', this.#removeFolders)
    }
    for (const [folder, owner] of this.#zipByFolder) if (owner === zip) rmSync(folder, { recursive: true, force: true })
    const folder = join(mkdtempSync(join(tmpdir(), 'framefall-')))
    this.#zipByFolder.set(folder, zip)
    return folder
  }

  /** Has `openSource` unpack its ZIPs here. */
  get unpacking(): Pick<SourceSettings, 'parentFor' | 'temporary'> {
    return { parentFor: (zip) => this.#folderFor(zip), temporary: true }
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

  async remove(): Promise<void> {
    const release = this.#releaseSignals
    this.#releaseSignals = undefined
    process.off('exit', this.#removeFolders)
    this.#removeFolders()
    await release?.()
  }

  readonly #removeFolders = (): void => {
    for (const folder of this.#zipByFolder.keys()) rmSync(folder, { recursive: true, force: true })
  }
}
