import { readdir, stat } from 'node:fs/promises'
import { join } from 'pathe'
import { compareNaturally } from '#shared/names'
import { onDisk } from './diskError'

const UNLISTED = /^(\..*|__MACOSX|node_modules|thumbs\.db|desktop\.ini)$/i

export function isUnlisted(name: string): boolean {
  return UNLISTED.test(name)
}

/** A pipe or a device counts as nothing, since reading one may never end. */
export async function kindOf(path: string): Promise<'file' | 'folder' | null> {
  const found = await stat(path).catch(() => null)
  if (found?.isDirectory()) return 'folder'
  return found?.isFile() ? 'file' : null
}

/** Links to folders are not followed, since they can loop. */
export async function listFiles(folder: string): Promise<string[]> {
  const entries = await onDisk(folder, () => readdir(folder, { withFileTypes: true }))
  const listed = entries.filter(({ name }) => !isUnlisted(name)).sort((a, b) => compareNaturally(a.name, b.name))
  const found = await Promise.all(
    listed.map(async (entry) => {
      const path = join(folder, entry.name)
      if (entry.isDirectory()) return listFiles(path)
      return entry.isFile() || (await kindOf(path)) === 'file' ? [path] : []
    }),
  )
  return found.flat()
}
