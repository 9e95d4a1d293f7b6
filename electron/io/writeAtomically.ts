import { mkdir, open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { dirname } from 'pathe'
import { errorCode, onDisk } from './diskError'
import { partialFileIn, sweepPartialFiles } from './partialFiles'

export type FileContent = string | Uint8Array | AsyncIterable<Uint8Array>

const RENAME_ATTEMPTS = 10

/** Once is enough, and an export may put thousands of files in one folder. */
const sweptFolders = new Set<string>()

/** Leaves the file wholly old or wholly new, whenever the process dies or the disk refuses. */
export function writeAtomically(file: string, content: FileContent): Promise<void> {
  return onDisk(file, async () => {
    // Renaming onto a link would replace the link instead of the file that it stands for.
    const target = await realpath(file).catch(() => file)
    const folder = dirname(target)
    await mkdir(folder, { recursive: true })
    if (!sweptFolders.has(folder)) sweepPartialFiles(folder)
    sweptFolders.add(folder)
    const temporary = partialFileIn(folder)
    try {
      await writeDurably(temporary, content, (await stat(target).catch(() => undefined))?.mode)
      await renamePatiently(temporary, target)
    } catch (error) {
      await rm(temporary, { force: true })
      throw error
    }
    await syncFolder(folder)
  })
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
      return await rename(from, to)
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
