import { join } from 'pathe'
import { fileNameFor, foldName, stemOf } from '#shared/base/names'
import { namesAState } from '#shared/sprite/stateNames'
import { withZip } from './zipFile'

interface UnpackedFolder {
  /** Where to unpack it, and what to list and ignore: a folder named for the archive. */
  into: string
  /** What to import afterwards: `into`, or the one folder that wraps everything in it. */
  folder: string
}

/** Where a ZIP goes, so that it gives the same sprites whether its maker zipped a folder or that folder's contents. */
export async function unpackedFolderFor(zip: string, parent: string): Promise<UnpackedFolder> {
  const stem = stemOf(zip)
  const into = join(parent, fileNameFor(stem))
  const paths = await withZip(zip, async ({ files }) => files.map(({ name }) => name.split('/')))
  return { into, folder: join(into, wrapperOf(paths, stem) ?? '.') }
}

function wrapperOf(paths: string[][], stem: string): string | undefined {
  const top = paths[0]?.[0]
  if (top === undefined || !paths.every((parts) => parts.length > 1 && parts[0] === top)) return undefined
  // A lone folder of one state's frames, as in hero.zip's idle/0.png, is an animation rather than a wrapper.
  const isAnimation = namesAState(top) && paths.every((parts) => parts.length === 2 && /\d\.\w+$/.test(parts[1] ?? ''))
  return isAnimation && foldName(top) !== foldName(stem) ? undefined : top
}
