import { existsSync } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { shell } from 'electron'
import { causeOf, InputError } from '#shared/base/problems'
import { movesAlike } from '#shared/project/moves'
import { onDisk } from '../io/diskError'
import { findFolder, identityOf } from '../io/findFolder'
import { refuseOutside, refuseTaken } from '../io/moves/refusals'
import type { JobRunner } from '../jobs/JobRunner'
import type { Access } from './access'
import { toNative } from './dialogs'
import type { Handlers } from './gateway'

type FileChannel =
  | 'moveFiles'
  | 'repairLinks'
  | 'duplicateFile'
  | 'trashFile'
  | 'makeFolder'
  | 'findWorkspace'
  | 'findMoved'
  | 'findMovedAlike'

/** Each keeps to the folder that it is given, which the user must have opened. */
export function fileHandlers(access: Access, jobs: JobRunner): Pick<Handlers, FileChannel> {
  const identities = new Map<string, string>()

  return {
    moveFiles: ({ folder, moves }, control) =>
      jobs.run('moveFiles', { folder: access.writable(folder), moves }, control),
    repairLinks: ({ folder, moves }, control) =>
      jobs.run('repairLinks', { folder: access.writable(folder), moves }, control),
    duplicateFile: ({ folder, path }, control) =>
      jobs.run('duplicateFile', { folder: access.writable(folder), path }, control),
    findMoved: (search, control) => jobs.run('findMoved', { ...search, folder: access.opened(search.folder) }, control),

    async trashFile({ folder, path }) {
      refuseOutside([path], access.writable(folder))
      await shell.trashItem(toNative(path)).catch((error: unknown) => {
        throw new InputError(path, 'move.notTrashed', { cause: causeOf(error) })
      })
    },

    async makeFolder({ folder, path }) {
      refuseOutside([path], access.writable(folder))
      refuseTaken(path)
      await onDisk(path, () => mkdir(path))
    },

    findWorkspace({ folder }) {
      const [now, known] = [identityOf(access.opened(folder)), identities.get(folder)]
      if (now !== undefined) identities.set(folder, now)
      const found = now === undefined ? known && findFolder(known, folder) : folder
      return found ? access.choose(found) : null
    },

    findMovedAlike({ given, paths }) {
      const moves = movesAlike({ from: given.from, to: access.opened(given.to) }, paths, existsSync)
      access.link(moves.map(({ to }) => to))
      return moves
    },
  }
}
