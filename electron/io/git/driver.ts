// A repository uses the merge driver through two settings: .gitattributes, which is committed, says which files it is
// for, and git's configuration, which each clone has for itself, says how to run it.

import { existsSync } from 'node:fs'
import { dirname, isAbsolute, join } from 'pathe'
import { InputError } from '#shared/base/problems'
import { MANIFEST_NAME } from '#shared/document/exportTarget'
import type { DriverState } from '#shared/ipc/requests'
import { DOCUMENT_KINDS, documentFileName } from '#shared/project/documents'
import { CONFIG_NAME } from '#shared/project/workspace/config'
import { bytesOf } from '../readInput'
import { refuseLinksOut } from '../realPath'
import { writeAtomically } from '../writeAtomically'
import { git } from './git'

const PATTERNS = [...DOCUMENT_KINDS.map((kind) => documentFileName('*', kind)), CONFIG_NAME, MANIFEST_NAME]
const ATTRIBUTE = 'merge=framefall'
const SETTING = 'merge.framefall.driver'

/** Null outside a repository. */
export async function driverState(folder: string): Promise<DriverState | null> {
  const repository = repositoryAround(folder)
  if (repository === null) return null
  const { missing } = await readAttributes(repository)
  const command = git(repository, 'config', '--get', SETTING).output.replaceAll(`'\\''`, '\0')
  const words = Array.from(command.matchAll(/'(.*?)'/g), ([, word = '']) =>
    word.replaceAll('\0', `'`).replaceAll('%%', '%'),
  )
  // The program may have been moved or removed since.
  const canRun = command !== '' && words.filter((word) => isAbsolute(word)).every((word) => existsSync(word))
  return { repository, hasAttributes: missing.length === 0, canRun }
}

/** `program` is the command that takes the three files. Gives the repository's folder. */
export async function installDriver(folder: string, program: string[]): Promise<string> {
  const repository = repositoryAround(folder)
  if (repository === null) throw new InputError(folder, 'merge.noRepository')
  const { file, bytes, missing } = await readAttributes(repository)
  refuseLinksOut([file], repository)
  // Git fills in what follows a percent sign, and gives the result to `sh`, on Windows too.
  const quoted = program.map((word) => `'${word.replaceAll('%', '%%').replaceAll(`'`, `'\\''`)}'`)
  const { status } = git(
    repository,
    'config',
    '--local',
    '--replace-all',
    SETTING,
    `${quoted.join(' ')} -- %O %A %B %P`,
  )
  if (status !== 0) throw new InputError(repository, 'merge.gitFailed', { cause: `git config: ${status}` })
  const newline = bytes.includes('\r\n') ? '\r\n' : '\n'
  const lines = missing.map((pattern) => `${pattern} ${ATTRIBUTE}${newline}`)
  if (bytes.length > 0 && bytes.toString().at(-1) !== '\n') lines.unshift(newline)
  if (missing.length > 0) await writeAtomically(file, Buffer.concat([bytes, Buffer.from(lines.join(''))]))
  return repository
}

/** Git itself is not asked, since on a Mac that lacks it that opens an installer. */
function repositoryAround(folder: string): string | null {
  if (existsSync(join(folder, '.git'))) return folder
  return dirname(folder) === folder ? null : repositoryAround(dirname(folder))
}

async function readAttributes(repository: string): Promise<{ file: string; bytes: Buffer; missing: string[] }> {
  const file = join(repository, '.gitattributes')
  const bytes = (await bytesOf(file)) ?? Buffer.alloc(0)
  const lines = bytes
    .toString()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
  const isListed = (pattern: string): boolean =>
    lines.some(([first, ...rest]) => first === pattern && rest.includes(ATTRIBUTE))
  return { file, bytes, missing: PATTERNS.filter((pattern) => !isListed(pattern)) }
}
