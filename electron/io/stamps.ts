import { existsSync, readdirSync, statSync } from 'node:fs'
import { attempt, memoize } from 'es-toolkit'
import { z } from 'zod'
import { ATLAS_EXTENSIONS, hasExtension } from '#shared/base/extensions'
import { childOf, splitPath } from '#shared/base/paths'
import type { Host } from '#shared/host/host'
import { documentKindOf } from '#shared/project/documents'
import { configFileIn } from '#shared/project/workspace/readConfig'
import { fingerprintOfBytes } from './fingerprint'
import { isUnlisted, namesIn } from './listFiles'
import { realPathOf } from './realPath'

/** The part of the disk that some work rests on. */
export const footprint = z.object({
  /** Whether or not they exist. */
  files: z.array(z.string()),
  /** Folders, with all that is below them. */
  trees: z.array(z.string()),
})

export type Footprint = z.infer<typeof footprint>

/** The same host, which notes what is read through it. */
export function notingHost(host: Host): [Host, Footprint] {
  const noted: Footprint = { files: [], trees: [] }
  const note = (list: string[], path: string): string => (list.push(path), path)
  const noting: Host = {
    ...host,
    read: (file) => host.read(note(noted.files, file)),
    kindOf: (path) => host.kindOf(note(noted.files, path)),
    listFiles: (folder) => host.listFiles(note(noted.trees, folder)),
  }
  return [noting, noted]
}

/** Most disks keep times to a tick of the system's clock, but FAT and HFS+ to a second or two. */
const FINE_STEP_MS = 30
const COARSE_STEP_MS = 3000

export const FOLDER_STAMP = 'folder'

/** Tells whether something has changed, without reading it. */
export interface FileStamp {
  text: string
  /** Until then, it could change again and keep its times. */
  settledMs: number
}

/** Asks the disk about each path once. */
export class Stamps {
  readonly ofFile = memoize(stampOfFile)

  of({ files, trees }: Footprint): FileStamp {
    const folders = new Set(files.map((file) => splitPath(file)[0]))
    return together([
      ...files.map((file) => this.ofFile(file)),
      ...Array.from(folders, (folder) => this.#ofDataFilesIn(folder)),
      ...trees.map((folder) => this.#ofTree(folder)),
    ])
  }

  /** What a folder and those above it say about the documents in it: their workspace, and their repository. */
  readonly ofSettings = memoize((folder: string): FileStamp => {
    const [parent] = splitPath(folder)
    return together([
      this.ofFile(configFileIn(folder, { namesIn })),
      { text: `${realPathOf(folder)} ${existsSync(childOf(folder, '.git'))}`, settledMs: 0 },
      ...(parent === folder ? [] : [this.ofSettings(parent)]),
    ])
  })

  /** A data file that appears beside an image changes how that is read. */
  readonly #ofDataFilesIn = memoize((folder: string): FileStamp => {
    const isData = (name: string): boolean => hasExtension(name, [...ATLAS_EXTENSIONS, 'meta']) && !documentKindOf(name)
    return { text: namesIn(folder).filter(isData).join('/'), settledMs: 0 }
  })

  readonly #ofTree = memoize((folder: string): FileStamp => {
    const [, entries] = attempt(() => readdirSync(folder, { withFileTypes: true }))
    const stamps = (entries ?? []).flatMap((entry) => {
      if (isUnlisted(entry.name)) return []
      const path = childOf(folder, entry.name)
      const { text, settledMs } = entry.isDirectory() ? this.#ofTree(path) : stampOfFile(path)
      return { text: `${entry.name}/${text}`, settledMs }
    })
    // Only the folder's own time shows when a file left it.
    return together([stampOfFile(folder), ...stamps])
  })
}

/** A program can set a file's date back, but not the time of its last change. */
export function stampOfFile(path: string): FileStamp {
  const [, stats] = attempt(() => statSync(path, { throwIfNoEntry: false }))
  if (!stats) return { text: 'none', settledMs: 0 }
  const { ino, size, mtimeMs, ctimeMs } = stats
  const text = stats.isFile() ? `${ino} ${size} ${mtimeMs} ${ctimeMs}` : FOLDER_STAMP
  const lastMs = Math.max(mtimeMs, ctimeMs)
  return { text, settledMs: lastMs + (lastMs % 1000 === 0 ? COARSE_STEP_MS : FINE_STEP_MS) }
}

export function together(stamps: FileStamp[]): FileStamp {
  return {
    text: fingerprintOfBytes(Buffer.from(stamps.map(({ text }) => text).join('\0'))),
    settledMs: stamps.reduce((latest, { settledMs }) => Math.max(latest, settledMs), 0),
  }
}
