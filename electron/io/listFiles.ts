import { lstatSync, readdirSync } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { attempt } from 'es-toolkit'
import { dirname, join } from 'pathe'
import { checkLimit } from '#shared/base/limits'
import { filesIn, subfoldersIn } from '#shared/base/listing'
import { compareNaturally } from '#shared/base/names'
import { isWithin } from '#shared/base/paths'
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

/** Their names. */
export function linksIn(folder: string): Set<string> {
  const [, entries] = attempt(() => readdirSync(folder, { withFileTypes: true }))
  return new Set(entries?.filter((entry) => entry.isSymbolicLink()).map(({ name }) => name))
}

/** Their paths. Links are left out, since they can loop, and a folder that cannot be read counts as empty. */
export function foldersIn(folder: string): string[] {
  const paths = namesIn(folder).flatMap((name) => (isUnlisted(name) ? [] : join(folder, name)))
  return paths.filter((path) => lstatSync(path, { throwIfNoEntry: false })?.isDirectory())
}

export async function listFiles(root: string): Promise<string[]> {
  const folder = join(root)
  return filesIn(new Map(await listTree(folder, entriesOf)), folder)
}

/**
 * What is now in each folder that these changes touched. One that cannot be read counts as empty, so that it does not
 * hide the rest, unless it is the root.
 */
export async function listChanges(root: string, changed: string[]): Promise<[string, string[]][]> {
  const read = (folder: string): Promise<string[]> =>
    folder === root ? entriesOf(folder) : entriesOf(folder).catch(() => [])
  if (changed.some((path) => isWithin(path, root))) return listTree(root, read)

  const paths = new Set(changed.filter((path) => isWithin(root, path)))
  const isListedAnyway = (path: string): boolean =>
    path !== root && (paths.has(dirname(path)) || isListedAnyway(dirname(path)))
  const parents = new Set([...paths].filter((path) => !isListedAnyway(path)).map((path) => dirname(path)))
  const listed = await Promise.all(
    Array.from(parents, async (parent): Promise<[string, string[]][]> => {
      const entries = await read(parent)
      const trees = subfoldersIn(parent, entries).filter((folder) => paths.has(folder))
      return [[parent, entries], ...(await Promise.all(trees.map((tree) => listTree(tree, read)))).flat()]
    }),
  )
  return listed.flat()
}

async function listTree(root: string, read: typeof entriesOf): Promise<[string, string[]][]> {
  const listed: [string, string[]][] = []
  let count = 0
  async function list(folder: string, depth: number): Promise<void> {
    checkLimit('nesting', depth, root)
    const entries = await read(folder)
    checkLimit('folderFiles', (count += entries.length), root)
    listed.push([folder, entries])
    await Promise.all(subfoldersIn(folder, entries).map((below) => list(below, depth + 1)))
  }
  await list(root, 0)
  return listed
}

/** As a `Listing` holds them. Links to folders are left out, since they can loop. */
async function entriesOf(folder: string): Promise<string[]> {
  const all = await onDisk(folder, () => readdir(folder, { withFileTypes: true }))
  const listed = all.filter(({ name }) => !isUnlisted(name)).sort((a, b) => compareNaturally(a.name, b.name))
  const others = listed.filter((entry) => !entry.isFile() && !entry.isDirectory())
  const kinds = await Promise.all(others.map(({ name }) => kindOf(join(folder, name))))
  const leftOut = new Set(others.filter((_, index) => kinds[index] !== 'file'))
  return listed.filter((entry) => !leftOut.has(entry)).map((entry) => entry.name + (entry.isDirectory() ? '/' : ''))
}
