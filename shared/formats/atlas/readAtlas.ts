import { basename, dirname, join } from 'pathe'
import { stemOf } from '../../base/names'
import { resolve } from '../../base/paths'
import { InputError, warning, type Problem } from '../../base/problems'
import { decodeText, peekText } from '../../base/text/decodeText'
import type { Host, SourceFile } from '../../host/host'
import { firstExisting } from '../../host/spelling'
import type { Atlas, AtlasPage, AtlasFile } from './atlas'
import { isCocosAtlas, readCocosAtlas } from './cocos'
import { isGameMakerSprite, readGameMakerSprite } from './gameMaker'
import { isJsonAtlas, readJsonAtlas } from './json'
import { isLibgdxAtlas, readLibgdxAtlas } from './libgdx'
import { isStarlingAtlas, readStarlingAtlas } from './starling'
import { isUnityMeta, readUnityMeta } from './unity'

interface Syntax {
  /** `start` is the text of the first few kilobytes. */
  accepts(start: string, bytes: Uint8Array): boolean
  read(text: string, file: string): Atlas | Promise<Atlas>
}

const SYNTAXES: Syntax[] = [
  { accepts: isStarlingAtlas, read: readStarlingAtlas },
  { accepts: isCocosAtlas, read: readCocosAtlas },
  { accepts: isUnityMeta, read: readUnityMeta },
  { accepts: isGameMakerSprite, read: readGameMakerSprite },
  { accepts: isJsonAtlas, read: readJsonAtlas },
  { accepts: isLibgdxAtlas, read: readLibgdxAtlas },
]

function syntaxOf(bytes: Uint8Array): Syntax | undefined {
  const start = peekText(bytes)
  return SYNTAXES.find((syntax) => syntax.accepts(start, bytes))
}

export function isAtlas(bytes: Uint8Array): boolean {
  return syntaxOf(bytes) !== undefined
}

/** The data file, then the others of its multipack, over which an animation's frames may be spread. */
export async function readPacks(file: SourceFile, host: Host): Promise<[AtlasFile, ...AtlasFile[]]> {
  const packs: [AtlasFile, ...AtlasFile[]] = [await readPack(file)]
  for (const { dataFile, relatedFiles = [] } of packs) {
    const folder = dirname(dataFile)
    for (const name of relatedFiles) {
      const path = await firstExisting([resolve(folder, name)], folder, host)
      if (!path) throw new InputError(dataFile, 'import.atlasNoPack', { name })
      if (packs.some((pack) => pack.dataFile === path)) continue
      const bytes = await host.read(path)
      // An error in its contents would quote them, and an atlas may name any file.
      if (!isAtlas(bytes)) throw new InputError(dataFile, 'trust.notAPack', { name })
      packs.push(await readPack({ path, bytes }))
    }
  }
  return packs
}

export async function readPack({ path, bytes }: SourceFile): Promise<AtlasFile> {
  const syntax = syntaxOf(bytes)
  if (!syntax) throw new InputError(path, 'files.unknownSource')
  return { ...(await syntax.read(decodeText(bytes, path), path)), dataFile: path }
}

/** Atlases get renamed and moved, and carry paths from other machines. */
export async function findImage(
  page: AtlasPage,
  { dataFile, pages }: AtlasFile,
  host: Host,
  problems: Problem[],
): Promise<string> {
  const named = page.image
  const folder = dirname(dataFile)
  const stated = named && resolve(folder, named)
  const found = stated && (await firstExisting([stated], folder, host))
  if (found) return found

  const namesakes =
    pages.length === 1 ? ['png', 'webp', 'bmp', 'jpg', 'jpeg'].map((type) => `${stemOf(dataFile)}.${type}`) : []
  const candidates = [...(stated ? [basename(stated)] : []), ...namesakes].map((name) => join(folder, name))
  const file = await firstExisting(candidates, folder, host)
  if (!file) throw new InputError(dataFile, 'import.atlasNoImage', { image: named || `${stemOf(dataFile)}.png` })
  if (named) problems.push(warning(dataFile, 'import.atlasOtherImage', { named, used: basename(file) }))
  return file
}
