import { readFile } from 'node:fs/promises'
import { join } from 'pathe'
import { foldName } from '#shared/base/names'
import { urlOf } from '#shared/convert/sprites/urlOf'
import { kindOf, namesIn } from '../listFiles'

const MAY_NAME_FILES = /\.(json|tres|tmj|tmx)$/i

/** The files of a folder in which an export names its images. `bytes` is null for one that cannot be read. */
export async function* namingFiles(folder: string): AsyncGenerator<{ path: string; bytes: Buffer | null }> {
  for (const name of namesIn(folder).filter((each) => MAY_NAME_FILES.test(each))) {
    const path = join(folder, name)
    if ((await kindOf(path)) === 'file') yield { path, bytes: await readFile(path).catch(() => null) }
  }
}

/** A file's name as it may stand in JSON, in a URL and in XML. Folded, like the text to look for it in. */
export function spellingsOf(name: string): string[] {
  return [...new Set([name, urlOf(name), name.replaceAll('&', '&amp;')])].map(foldName)
}
