import { basename, dirname, join } from 'pathe'
import { ATLAS_EXTENSIONS, hasExtension } from '../../base/extensions'
import { compareNaturally, foldName, stemOf } from '../../base/names'
import { InputError } from '../../base/problems'
import { peekText } from '../../base/text/decodeText'
import type { Host, SourceFile } from '../../host/host'
import { documentKindOf } from '../../project/documents'
import { findImage, isAtlas, readPack } from './readAtlas'

/** Of the data files that are not named like the image. Opening it must not read a whole folder of levels. */
const MOST_OTHERS = 100

/**
 * The file beside an image that says how to cut it: an atlas that has it as a page, or else its Unity `.meta`.
 * One that is named like the image but damaged is given too, so that its error is seen.
 */
export async function dataFileOf(image: string, host: Host): Promise<SourceFile | undefined> {
  const folder = dirname(image)
  const [own, stem] = [foldName(basename(image)), foldName(stemOf(image))]
  const names = host.namesIn(folder)
  const atlases = names
    .filter((name) => hasExtension(name, ATLAS_EXTENSIONS) && !documentKindOf(name))
    .sort(compareNaturally)
  const isNamesake = (name: string): boolean => [stem, own].includes(foldName(stemOf(name)))
  // The pages of `hero.atlas` are `hero.png` and `hero2.png`.
  const isRelated = (name: string): boolean => stem.startsWith(foldName(stemOf(name)))
  const candidates = new Set([
    ...atlases.filter(isNamesake),
    ...atlases.filter(isRelated),
    ...atlases.slice(0, MOST_OTHERS),
    ...names.filter((name) => foldName(name) === `${own}.meta`),
  ])
  for (const name of candidates) {
    const path = join(folder, name)
    const bytes = await host.read(path).catch(() => undefined)
    // What a packer that failed leaves. An empty file of another name may be anything.
    if (bytes?.length === 0 && isNamesake(name) && hasExtension(name, ['atlas', 'plist']))
      throw new InputError(path, 'files.empty')
    if (!bytes || !isAtlas(bytes)) continue
    if (!isNamesake(name) && !foldName(peekText(bytes, bytes.length)).includes(own)) continue
    if ((await hasPage({ path, bytes }, image, host)) ?? isNamesake(name)) return { path, bytes }
  }
  return undefined
}

/** Undefined for a data file that cannot be read. */
async function hasPage(file: SourceFile, image: string, host: Host): Promise<boolean | undefined> {
  try {
    const pack = await readPack(file)
    for (const page of pack.pages) {
      if (page.frames.length > 0 && foldName(await findImage(page, pack, host, [])) === foldName(image)) return true
    }
    return false
  } catch (error) {
    if (error instanceof InputError) return undefined
    throw error
  }
}
