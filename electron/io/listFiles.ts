import { readdirSync } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { join } from 'pathe'
import { checkLimit } from '#shared/base/limits'
import { compareNaturally } from '#shared/base/names'
import { onDisk } from './diskError'

const UNLISTED =
  /^(\..*|__MACOSX|@eaDir|\$RECYCLE\.BIN|System Volume Information|node_modules|(eh)?thumbs\.db|desktop\.ini)$/i

export function isUnlisted(name: string): boolean {
  return UNLISTED.test(name)
}

/** A pipe or a device counts as nothing, since reading one may never end. */
export async function kindOf(path: string): Promise<'file' | 'folder' | null> {
  const found = await stat(path).catch(() => null)
  if (found?.isDirectory()) return 'folder'
  return found?.isFile() ? 'file' : null
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
  } catch {
    return []
  }
}

/** Links to folders are not followed, since they can loop. */
export function listFiles(root: string): Promise<string[]> {
  let count = 0
  async function list(folder: string, depth: number): Promise<string[]> {
    checkLimit('nesting', depth, root)
    const entries = await onDisk(folder, () => readdir(folder, { withFileTypes: true }))
    checkLimit('folderFiles', (count += entries.length), root)
    const listed = entries.filter(({ name }) => !isUnlisted(name)).sort((a, b) => compareNaturally(a.name, b.name))
    const found = await Promise.all(
      listed.map(async (entry) => {
        const path = join(folder, entry.name)
        if (entry.isDirectory()) return list(path, depth + 1)
        return entry.isFile() || (await kindOf(path)) === 'file' ? [path] : []
      }),
    )
    return found.flat()
  }
  return list(root, 0)
}
