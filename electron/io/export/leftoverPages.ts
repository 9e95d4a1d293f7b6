import { lstat, readdir, readFile } from 'node:fs/promises'
import { basename, dirname, join } from 'pathe'
import { exportedImages, isOurSpriteExport } from '#shared/formats/framefall/exportedImages'
import type { SourceFile } from '#shared/formats/importer'
import { foldName } from '#shared/names'
import { kindOf } from '../listFiles'

const PAGE_NAME = /-\d+\.png$/
const MAY_NAME_PAGES = /\.(json|tres|tmj|tmx)$/i

/**
 * The pages that sprites' earlier exports named, and that nothing in the folder will name once `outputs` are written.
 * `replaced` are the files about to be overwritten, as they are now.
 */
export async function leftoverPages(folder: string, replaced: SourceFile[], outputs: string[]): Promise<string[]> {
  const staying = new Set(outputs.map(foldName))
  const named = replaced.filter(({ bytes }) => isOurSpriteExport(bytes)).flatMap(exportedImages)
  // The earlier file may have come from anywhere, so it is believed only about what we could have written.
  let pages = [...new Set(named)].filter((page) => {
    return dirname(page) === folder && PAGE_NAME.test(page) && !staying.has(foldName(page))
  })
  if (pages.length === 0) return []

  for (const name of await readdir(folder)) {
    const file = join(folder, name)
    if (!MAY_NAME_PAGES.test(name) || staying.has(foldName(file)) || (await kindOf(file)) !== 'file') continue
    const text = await readFile(file, 'utf8').then(foldName, () => null)
    // One that cannot be read may name any of them.
    pages = text === null ? [] : pages.filter((page) => !mentions(text, foldName(basename(page))))
  }
  const found = await Promise.all(pages.map((page) => lstat(page).catch(() => null)))
  return pages.filter((_, index) => found[index]?.isFile())
}

function mentions(text: string, name: string): boolean {
  return text.includes(`"${name}"`) || text.includes(`/${name}"`)
}
