import { existsSync } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { shell } from 'electron'
import { causeOf, InputError } from '#shared/base/problems'
import { movesAlike } from '#shared/project/moves'
import { withoutConfigLinksTo } from '#shared/project/workspace/configLinks'
import { onDisk } from '../io/diskError'
import { findFolder, identityOf } from '../io/findFolder'
import { refuseOutside, refuseTaken } from '../io/moves/refusals'
import { toNative } from '../io/nativePaths'
import { editWorkspaceConfig, outermostWorkspaceOf } from '../io/workspace'
import type { JobRunner } from '../jobs/JobRunner'
import type { Access } from './access'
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

  /** Refuses a folder inside a larger workspace, whose links to these files could not be repaired. */
  function wholeWorkspace(folder: string): string {
    const workspace = outermostWorkspaceOf(folder)
    if (workspace !== undefined) throw new InputError(folder, 'move.partOfWorkspace', { workspace })
    return access.writable(folder)
  }

  return {
    moveFiles: ({ folder, moves }, control) =>
      jobs.run('moveFiles', { folder: wholeWorkspace(folder), moves }, control),
    repairLinks: ({ folder, moves }, control) =>
      jobs.run('repairLinks', { folder: access.writable(folder), moves }, control),
    duplicateFile: (order, control) =>
      jobs.run('duplicateFile', { ...order, folder: access.writable(order.folder) }, control),
    findMoved: (search, control) => jobs.run('findMoved', { ...search, folder: access.opened(search.folder) }, control),

    async trashFile({ folder, path }) {
      refuseOutside([path], wholeWorkspace(folder))
      await shell.trashItem(toNative(path)).catch((error: unknown) => {
        throw new InputError(path, 'move.notTrashed', { cause: causeOf(error) })
      })
      await editWorkspaceConfig(folder, (text, file) => text && withoutConfigLinksTo(text, file, path))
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
