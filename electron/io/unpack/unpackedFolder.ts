import { basename, join } from 'pathe'
import { fileNameFor, foldName, stemOf } from '#shared/base/names'
import { namesAState } from '#shared/sprite/stateNames'
import { kindOf } from '../listFiles'
import { realPathOf } from '../realPath'
import { Ledger } from './ledger'
import { withZip } from './zipFile'

interface UnpackedFolder {
  /** Where to unpack it, and what to list and ignore: a folder named for the archive. */
  into: string
  /** What to import afterwards: `into`, or the one folder that wraps everything in it. */
  folder: string
}

/** Where a ZIP goes, so that it gives the same sprites whether its maker zipped a folder or that folder's contents. */
export async function unpackedFolderFor(zip: string, parent: string, encoding?: string): Promise<UnpackedFolder> {
  const stem = stemOf(zip)
  const into = join(parent, fileNameFor(stem))
  const paths = await withZip(zip, async ({ files }) => files.map(({ name }) => name.split('/')), encoding)
  return { into, folder: join(into, wrapperOf(paths, stem) ?? '.') }
}

/**
 * The same for a ZIP that is dropped on the window. One that wraps everything in its own name needs no second folder of
 * that name, unless an earlier version made one. `named` is the folder with that name.
 */
export async function droppedFolderFor(
  zip: string,
  parent: string,
  encoding?: string,
): Promise<UnpackedFolder & { named: string }> {
  const { into, folder } = await unpackedFolderFor(zip, parent, encoding)
  const isDoubled = folder !== into && foldName(basename(folder)) === foldName(basename(into))
  // Under its guessed name the wrapper was not the archive's namesake, and what was unpacked then must be replaced.
  const wasMisread = encoding !== undefined && /\P{ASCII}/u.test(basename(folder))
  if (!isDoubled || wasMisread || (await wasUnpackedInto(into, folder))) return { into, folder, named: into }
  const named = join(parent, basename(folder))
  return { into: parent, folder: named, named }
}

async function wasUnpackedInto(into: string, folder: string): Promise<boolean> {
  const real = realPathOf(into)
  return (await kindOf(folder)) === 'folder' && new Ledger([real]).knows(real)
}

function wrapperOf(paths: string[][], stem: string): string | undefined {
  const top = paths[0]?.[0]
  if (top === undefined || !paths.every((parts) => parts.length > 1 && parts[0] === top)) return undefined
  // A lone folder of one state's frames, as in hero.zip's idle/0.png, is an animation rather than a wrapper.
  const isAnimation = namesAState(top) && paths.every((parts) => parts.length === 2 && /\d\.\w+$/.test(parts[1] ?? ''))
  return isAnimation && foldName(top) !== foldName(stem) ? undefined : top
}
