// The moves that cannot be made without losing or breaking something.

import { existsSync, lstatSync } from 'node:fs'
import { basename, dirname, join } from 'pathe'
import { hasExtension, MEDIA_EXTENSIONS } from '#shared/base/extensions'
import { fileNameFor, foldName } from '#shared/base/names'
import { isWithin, relative } from '#shared/base/paths'
import { InputError } from '#shared/base/problems'
import { documentFileName, documentKindOf } from '#shared/project/documents'
import { type FileMove } from '#shared/project/moves'
import { isConfigFile } from '#shared/project/workspace/config'
import { isUnlisted, namesIn } from '../listFiles'
import { refuseLinksOut } from '../realPath'

/** Only what the workspace shows may be moved, copied or deleted, and only to where it would be shown. */
export function refuseOutside(paths: string[], workspace: string): void {
  for (const path of paths) {
    if (path === workspace) throw new InputError(path, 'move.isWorkspace')
    if (!isWithin(workspace, path)) throw new InputError(path, 'move.outside', { workspace })
    if (relative(workspace, path).split('/').some(isUnlisted)) throw new InputError(path, 'move.hidden')
  }
  refuseLinksOut(paths, workspace)
}

/** Where a new file or folder is to be. Names that differ only in case are one on Windows and macOS. */
export function refuseTaken(path: string, own?: string): void {
  const [folder, name] = [dirname(path), basename(path)]
  const other = namesIn(folder).find((each) => foldName(each) === foldName(name) && join(folder, each) !== own)
  if (other !== undefined) throw new InputError(join(folder, other), 'move.exists')
  // A name that the artist gave may stay.
  const isNew = own === undefined || name !== basename(own)
  if (isNew && fileNameFor(name) !== name.normalize()) throw new InputError('', 'move.badName', { name })
  if (!existsSync(folder)) refuseTaken(folder)
}

export function refuseMoves(moves: FileMove[], workspace: string): void {
  const taken = new Set<string>()
  for (const { from, to } of moves) {
    refuseOutside([from, to], workspace)
    if (!existsSync(from)) throw new InputError(from, 'files.missing')
    if (isConfigFile(from) || isConfigFile(to)) throw new InputError(from, 'move.isSettings')
    if (moves.some((other) => isWithin(other.from, to))) throw new InputError(from, 'move.intoItself')
    const stats = lstatSync(from)
    if (stats.isSymbolicLink() && dirname(from) !== dirname(to)) throw new InputError(from, 'move.isLink')
    if (!stats.isDirectory()) refuseOtherType(from, to)
    refuseTaken(to, from)
    if (taken.has(foldName(to))) throw new InputError(to, 'move.twoOfOneName')
    taken.add(foldName(to))
  }
}

/** A workspace knows its files by their endings. */
function refuseOtherType(from: string, to: string): void {
  const kind = documentKindOf(from)
  const ending = kind ? documentFileName('', kind) : from.slice(from.lastIndexOf('.'))
  if ((kind ?? hasExtension(from, MEDIA_EXTENSIONS)) && !foldName(to).endsWith(foldName(ending))) {
    throw new InputError(to, 'move.otherType', { ending })
  }
}
