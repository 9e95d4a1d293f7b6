import { basename } from 'pathe'
import { foldName } from '#shared/base/names'
import { isWithin } from '#shared/base/paths'
import { InputError } from '#shared/base/problems'
import { isOurExport } from '#shared/convert/ourExports'
import { looksLikeTiled } from '#shared/formats/tiled/read/parseTiled'
import { SIGNATURE, type OutputFile } from '#shared/host/host'
import { realPathOf } from '../realPath'
import { namingFiles, spellingsOf } from './namingFiles'

/** A file that is about to be overwritten: `bytes` now, and `content` then. */
export interface Replaced {
  path: string
  bytes: Buffer
  content: OutputFile['content']
}

/**
 * Beside the art, `hero.json` may be a packer's and `hero-0.png` a frame. Ours say so, or are named by one that does.
 * A Tiled map is spared in any folder: it may be the one that a document was imported from, which nothing links to.
 */
export async function refuseNamesakes(replaced: Replaced[], folder: string, sources: string[]): Promise<void> {
  const unsigned = replaced.filter(({ bytes }) => !isOurs(bytes))
  const tiledMap = unsigned.find((file) => /\.(tm[jx]|json)$/.test(file.path) && looksLikeTiled(file))
  if (tiledMap) throw new InputError(tiledMap.path, 'export.overwritesTiledMap')
  if (unsigned.length === 0 || !holdsAny(folder, sources)) return

  // Other text that we do not sign is a player or a chunk, whose name is ours alone.
  const data = unsigned.find(({ content }) => typeof content === 'string' && isOurs(Buffer.from(content)))
  const images = unsigned.filter(({ content }) => typeof content !== 'string').map(({ path }) => path)
  const theirs = data?.path ?? (await unnamedByExports(images, folder))[0]
  if (theirs !== undefined) throw new InputError(theirs, 'export.overwritesNeighbour')
}

function isOurs(bytes: Buffer): boolean {
  return isOurExport(bytes) || bytes.includes(SIGNATURE)
}

/** At any depth, through links and in any letter case. */
function holdsAny(folder: string, sources: string[]): boolean {
  const real = foldName(realPathOf(folder))
  const holds = (path: string): boolean => isWithin(real, foldName(realPathOf(path)))
  // Thousands of frames lie in a few folders, and resolving a path is slow.
  const folders = new Set(sources.map((source) => source.slice(0, source.lastIndexOf('/') + 1)))
  return sources.includes(folder) || [...folders].some(holds)
}

async function unnamedByExports(images: string[], folder: string): Promise<string[]> {
  let unnamed = images
  for await (const { bytes } of namingFiles(folder)) {
    if (unnamed.length === 0) break
    if (!bytes || !isOurs(bytes)) continue
    const text = foldName(bytes.toString())
    unnamed = unnamed.filter((image) => !spellingsOf(basename(image)).some((name) => text.includes(`"${name}"`)))
  }
  return unnamed
}
