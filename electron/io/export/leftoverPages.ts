import { lstat, readFile } from 'node:fs/promises'
import { basename, dirname } from 'pathe'
import { foldName } from '#shared/base/names'
import { isOurSpriteExport } from '#shared/convert/ourExports'
import { pixiSheetName } from '#shared/formats/pixi/pixiSprite'
import { SIGNATURE, type SourceFile } from '#shared/host/host'
import { exportedImages } from '#shared/pipeline/import/exportedImages'
import { namingFiles, spellingsOf } from './namingFiles'

const PAGE_NAME = /-\d+\.png$/

/**
 * The pages that sprites' earlier exports named, and that nothing in the folder will name once `outputs` are written.
 * PixiJS's sheets for those pages come first. `replaced` are the files about to be overwritten, as they are now.
 */
export async function leftoverPages(folder: string, replaced: SourceFile[], outputs: string[]): Promise<string[]> {
  const staying = new Set(outputs.map(foldName))
  const sprites = replaced.filter(({ bytes }) => isOurSpriteExport(bytes))
  const sheets = (await Promise.all(sprites.map((sprite) => sparePixiSheets(sprite, staying)))).flat()
  // The earlier file may have come from anywhere, so it is believed only about what we could have written.
  let pages = [...new Set(sprites.flatMap(exportedImages))].filter((page) => {
    return dirname(page) === folder && PAGE_NAME.test(page) && !staying.has(foldName(page))
  })
  if (pages.length === 0) return sheets

  for await (const { path, bytes } of namingFiles(folder)) {
    if (staying.has(foldName(path)) || sheets.includes(path)) continue
    const text = bytes && foldName(bytes.toString())
    // One that cannot be read may name any of them.
    pages = text === null ? [] : pages.filter((page) => !mentions(text, basename(page)))
  }
  const found = await Promise.all(pages.map(isPlainFile))
  return [...sheets, ...pages.filter((_, index) => found[index])]
}

/** Only when the first sheet, which lists the others, is being written too. */
async function sparePixiSheets(sprite: SourceFile, staying: Set<string>): Promise<string[]> {
  const stem = sprite.path.replace(/\.json$/, '')
  if (!staying.has(foldName(pixiSheetName(stem, 0)))) return []
  const spare: string[] = []
  for (const page of exportedImages(sprite).keys()) {
    const sheet = pixiSheetName(stem, page)
    if (staying.has(foldName(sheet)) || !(await isPlainFile(sheet))) continue
    if ((await readFile(sheet).catch(() => null))?.includes(SIGNATURE)) spare.push(sheet)
  }
  return spare
}

async function isPlainFile(path: string): Promise<boolean> {
  return (await lstat(path).catch(() => null))?.isFile() ?? false
}

function mentions(text: string, fileName: string): boolean {
  return spellingsOf(fileName).some((name) => text.includes(`"${name}"`) || text.includes(`/${name}"`))
}
