import { readFile } from 'node:fs/promises'
import { app } from 'electron'
import { join } from 'pathe'
import { z } from 'zod'
import { kindOf } from '../io/listFiles'
import { writeAtomically } from '../io/writeAtomically'

const MOST = 8

function listFile(): string {
  return join(app.getPath('userData'), 'recent-folders.json')
}

/** Newest first, without those that have since gone. The list is a convenience, so a damaged one counts as empty. */
export async function recentFolders(): Promise<string[]> {
  const folders = await readFile(listFile(), 'utf8')
    .then((text) => z.array(z.string()).parse(JSON.parse(text)))
    .catch((): string[] => [])
  const kinds = await Promise.all(folders.map(kindOf))
  return folders.filter((_, index) => kinds[index] === 'folder')
}

export async function rememberFolder(folder: string): Promise<void> {
  const folders = new Set([folder, ...(await recentFolders())])
  await writeAtomically(listFile(), JSON.stringify([...folders].slice(0, MOST)))
}
