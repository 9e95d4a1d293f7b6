import { randomBytes } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { open, realpath, rm, stat, writeFile, utimes } from 'node:fs/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import pLimit from 'p-limit'
import { dirname, join } from 'pathe'
import { childOf } from '#shared/base/paths'
import type { Progress } from '#shared/base/problems'
import { errorCode, onDisk } from './diskError'

type FileContent = string | Uint8Array | AsyncIterable<Uint8Array>

const RENAME_ATTEMPTS = 10
/** A disk takes about as long to flush several files as one. */
export const FLUSHED_AT_ONCE = 8

/** Once is enough, and an export may put thousands of files in one folder. */
const sweptFolders = new Set<string>()

export interface FileToWrite {
  path: string
  /** Null removes it. */
  content: FileContent | null
}

/** Leaves the file wholly old or wholly new, whenever the process dies or the disk refuses. */
export function writeAtomically(path: string, content: FileContent): Promise<void> {
  return writeTogether([{ path, content }])
}

/** Replaces none until all are on disk, and then each in order. So a full disk or a cancellation changes nothing. */
export async function writeTogether(files: FileToWrite[], progress?: Progress): Promise<void> {
  const staged: { path: string; target: string; temporary?: string }[] = []
  async function stage({ path, content }: FileToWrite, index: number): Promise<void> {
    staged[index] = { path, target: path }
    if (content === null) return
    const target = await prepareTarget(path)
    const temporary = partialFileIn(dirname(target))
    staged[index] = { path, target, temporary }
    await writeDurably(temporary, content, (await stat(target).catch(() => undefined))?.mode)
  }

  let done = 0
  const limit = pLimit({ concurrency: FLUSHED_AT_ONCE, rejectOnClear: true })
  const writes = files.map((file, index) =>
    limit(async () => {
      await onDisk(file.path, () => stage(file, index))
      progress?.(++done, files.length)
    }),
  )
  try {
    await Promise.all(writes)
    for (const { path, target, temporary } of staged) {
      await onDisk(path, () => (temporary ? renamePatiently(temporary, target) : rm(target, { force: true })))
    }
  } catch (error) {
    // None may still be writing when a failure is cleared up.
    limit.clearQueue()
    await Promise.allSettled(writes)
    await Promise.allSettled(staged.flatMap(({ temporary }) => (temporary ? rm(temporary, { force: true }) : [])))
    throw error
  }
  for (const folder of new Set(staged.map(({ target }) => dirname(target)))) await syncFolder(folder)
}

/** With those above it. Windows refuses to make a drive's root, even though it is there. */
export function ensureFolder(folder: string): void {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return
  try {
    mkdirSync(folder, { recursive: true })
  } catch (error) {
    if (errorCode(error) !== 'ENOENT' || dirname(folder) === folder) throw error
    // Node reports a read-only or a full disk as a missing folder, unless it is asked for one level at a time.
    ensureFolder(dirname(folder))
    mkdirSync(folder)
  }
}

/** Where the file really is, in a folder that exists. */
async function prepareTarget(file: string): Promise<string> {
  // Renaming onto a link would replace the link instead of the file that it stands for.
  const target = await realpath(file).catch(() => file)
  const folder = dirname(target)
  ensureFolder(folder)
  if (!sweptFolders.has(folder)) sweepPartialFiles(folder)
  sweptFolders.add(folder)
  return target
}

async function writeDurably(file: string, content: FileContent, mode: number | undefined): Promise<void> {
  const handle = await open(file, 'wx', mode)
  try {
    await writeFile(handle, content)
    await handle.sync()
  } finally {
    await handle.close()
  }
}

// On Windows, a virus scanner or an indexer holds a fresh file for a moment.
export async function renamePatiently(from: string, to: string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return renameSync(from, to)
    } catch (error) {
      const held = process.platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY'].includes(errorCode(error) ?? '')
      if (!held || attempt === RENAME_ATTEMPTS) throw error
      await sleep(attempt * 20)
    }
  }
}

// Windows and some network drives cannot sync a folder; the file itself is already safe.
export async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder, 'r').catch(() => undefined)
  await handle?.sync().catch(() => undefined)
  await handle?.close()
}

/** Carries the writer's process id, so that one run does not sweep away another's work in progress. */
const PARTIAL_NAME = /^\.framefall-(\d+)-[\da-f]+\.tmp$/
const LONGEST_WRITE_MS = 30_000
const DAY_MS = 86_400_000

/** Random, since two machines may write to one folder under the same process id. */
let partialNumber = randomBytes(5).readUIntBE(0, 5)

/** Where to write a file of this folder until it is whole. */
export function partialFileIn(folder: string): string {
  return childOf(folder, `.framefall-${process.pid}-${(partialNumber++).toString(16)}.tmp`)
}

/** Removes what a killed run was writing. A folder that cannot be read or changed is left for a write to report. */
export function sweepPartialFiles(folder: string): void {
  try {
    for (const name of existsSync(folder) ? readdirSync(folder) : []) {
      const writer = PARTIAL_NAME.exec(name)?.[1]
      if (writer !== undefined && isAbandoned(join(folder, name), Number(writer)))
        rmSync(join(folder, name), { recursive: true })
    }
  } catch (error) {
    if (errorCode(error) === undefined) throw error
  }
}

/** Waits until no other run is writing in a folder. Others then wait, for a partial file, until the function that it gives is called. */
export async function claimFolder(folder: string): Promise<() => Promise<void>> {
  const claim = partialFileIn(folder)
  const isInUse = (file: string): boolean =>
    file !== claim && Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) < LONGEST_WRITE_MS
  await onDisk(folder, async () => {
    for (ensureFolder(folder); ; await sleep(Math.random() * 50)) {
      sweepPartialFiles(folder)
      writeFileSync(claim, '')
      if (!readdirSync(folder).some((name) => PARTIAL_NAME.test(name) && isInUse(join(folder, name)))) return
      rmSync(claim)
    }
  })
  const renew = (): Promise<void> => utimes(claim, new Date(), new Date()).catch(() => undefined)
  const renewing = setInterval(() => void renew(), LONGEST_WRITE_MS / 3)
  return () => {
    clearInterval(renewing)
    return rm(claim, { force: true })
  }
}

// Process ids are used again, in a container at every run.
function isAbandoned(file: string, writer: number): boolean {
  const ageMs = Date.now() - statSync(file).mtimeMs
  return !isAlive(writer) || ageMs > (writer === process.pid ? process.uptime() * 1000 : DAY_MS)
}

function isAlive(id: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(id, 0)
  } catch (error) {
    return errorCode(error) === 'EPERM'
  }
}
