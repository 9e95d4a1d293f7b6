import { basename, dirname, join } from 'pathe'
import { foldName } from '#shared/base/names'
import { isWithin, relative } from '#shared/base/paths'
import { InputError } from '#shared/base/problems'
import { foldersOf, type FileMove } from '#shared/project/moves'
import { isConfigFile, type ListedArchive } from '#shared/project/workspace/config'
import { withZip } from '../unpack/zipFile'
import { readWorkspaceConfig } from '../workspace'

/** Those that any framefall.json among these files lists. */
export async function archivesIn(files: string[]): Promise<ListedArchive[]> {
  const configs = await Promise.all(files.filter(isConfigFile).map((file) => readWorkspaceConfig(dirname(file))))
  return configs.flatMap(({ archives }) => archives)
}

/**
 * The archives that wrap everything in a folder which is moved, each with the `into` that puts it there. Any other
 * part of an archive is refused: it would be unpacked again where it was, and what left would go stale.
 */
export async function carriedArchives(
  moves: FileMove[],
  archives: ListedArchive[],
  workspace: string,
): Promise<ListedArchive[]> {
  const carried: ListedArchive[] = []
  for (const archive of archives) {
    const { zip, into, encoding } = archive
    const inside = moves.filter(({ from }) => from !== into && isWithin(into, from))
    if (inside.length === 0) continue
    const files = await withZip(
      zip,
      async (opened) => opened.files.map(({ name }) => foldName(join(into, name))),
      encoding,
    )
    const torn = inside.find(({ from }) => files.some((file) => isWithin(foldName(from), file)))
    if (!torn) continue
    const isWrapper = files.every((file) => file.startsWith(`${foldName(torn.from)}/`))
    const whole = isWrapper && foldersOf(torn).find(({ from }) => from === into)
    if (whole) carried.push({ ...archive, into: whole.to })
    else if (isWrapper) throw new InputError(torn.from, 'move.namedByArchive', { archive: basename(zip) })
    else {
      const [top = ''] = relative(into, torn.from).split('/', 1)
      const folder = into === workspace ? top : basename(into)
      throw new InputError(torn.from, 'move.unpacked', { archive: basename(zip), folder })
    }
  }
  return carried
}
