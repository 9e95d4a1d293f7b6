import { existsSync } from 'node:fs'
import { dirname, join } from 'pathe'
import { holdsEverything, isWithin } from '#shared/base/paths'
import { decodeText } from '#shared/base/text/decodeText'
import { documentKindOf } from '#shared/project/documents'
import { isConfigFile, type WorkspaceConfig } from '#shared/project/workspace/config'
import { configFileIn, readConfig } from '#shared/project/workspace/readConfig'
import { kindOf, namesIn } from './listFiles'
import { readInput } from './readInput'
import { refuseLinksOut } from './realPath'
import { writeAtomically } from './writeAtomically'

/** A source that holds a framefall.json is its own workspace. A document's is the nearest one above it. */
export async function workspaceOf(source: string): Promise<string | null> {
  const searchesUp = documentKindOf(source) !== undefined || isConfigFile(source)
  for (let folder = source; ; folder = dirname(folder)) {
    if (await kindOf(configFileIn(folder, { namesIn }))) return folder
    if (!searchesUp || dirname(folder) === folder) return null
  }
}

/** A folder without a framefall.json is a workspace too, with nothing set. */
export async function readWorkspaceConfig(folder: string): Promise<WorkspaceConfig> {
  return (await readConfig(folder, { namesIn, kindOf, read: readInput })) ?? { archives: [] }
}

/** The folder with its framefall.json, or else the opened folder that holds it, or else its own. */
export async function workspaceAround(file: string, opened: string[]): Promise<string> {
  const holder = opened.find((folder) => folder !== file && isWithin(folder, file))
  return (await workspaceOf(file)) ?? holder ?? dirname(file)
}

/** The repository that holds a file, or else its workspace. */
export function projectOf(file: string): string | undefined {
  return foldersAbove(file).find(isRepository) ?? foldersAbove(file).find(hasConfig)
}

/** Documents may link to a path from any workspace around it, so a move goes by the outermost. */
export function outermostWorkspaceOf(path: string): string | undefined {
  return foldersAbove(path).findLast(hasConfig)
}

/** Where there is no framefall.json: the repository, or else the outermost folder that holds a document or is `current`. */
export function unmarkedWorkspaceOf(path: string, current: string): string | undefined {
  const folders = foldersAbove(path)
  return (
    folders.find(isRepository) ?? folders.findLast((each) => each === current || namesIn(each).some(documentKindOf))
  )
}

/** From the innermost, as far as a home folder or the disk's root. */
function foldersAbove(path: string): string[] {
  const folder = dirname(path)
  return holdsEverything(folder) || folder === path ? [] : [folder, ...foldersAbove(folder)]
}

const isRepository = (folder: string): boolean => existsSync(join(folder, '.git'))
const hasConfig = (folder: string): boolean => existsSync(configFileIn(folder, { namesIn }))

/** `edit` is given null where there is no framefall.json yet. */
export async function editWorkspaceConfig(
  folder: string,
  edit: (text: string | null, file: string) => string | null,
): Promise<void> {
  const file = configFileIn(folder, { namesIn })
  refuseLinksOut([file], folder)
  const before = (await kindOf(file)) ? decodeText(await readInput(file), file) : null
  const after = edit(before, file)
  if (after !== null && after !== before) await writeAtomically(file, after)
}
