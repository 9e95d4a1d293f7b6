import { join } from 'pathe'
import { isWithin } from '#shared/base/paths'
import { toProblem, type Problem } from '#shared/base/problems'
import type { UnpackReport } from '#shared/ipc/requests'
import { isSource } from '#shared/pipeline/import/importSource'
import { CONFIG_NAME, type ListedArchive } from '#shared/project/workspace/config'
import { requireAllowed, type ConfirmFolder } from '../allowedFolders'
import { realPathOf } from '../realPath'
import { readWorkspaceConfig } from '../workspace'
import { Destination } from './destination'
import { unpackAll } from './unpackArchive'
import type { ArchiveToUnpack, UnpackOptions } from './Unpacking'

interface WorkspaceUnpackOptions extends UnpackOptions {
  /** Asked about an `into` outside the workspace. Without it, only one that was allowed before is unpacked. */
  confirm?: ConfirmFolder
}

/** Unpacks each archive that framefall.json lists. */
export async function unpackWorkspace(folder: string, options: WorkspaceUnpackOptions = {}): Promise<UnpackReport> {
  const archives: ArchiveToUnpack[] = []
  const refusals: Problem[] = []
  const refuse = (error: unknown): undefined => void refusals.push(toProblem(error, folder))

  async function admit({ zip, into, encoding }: ListedArchive): Promise<void> {
    await requireAllowed({ namedBy: join(folder, CONFIG_NAME), workspace: folder, folder: into }, options.confirm)
    // Any archive on the disk can be named, and only its art and maps are the workspace's business.
    const only = isWithin(realPathOf(folder), realPathOf(zip)) ? undefined : isSource
    archives.push({ zip, destination: new Destination(into), only, encoding })
  }

  const config = await readWorkspaceConfig(folder).catch(refuse)
  for (const listed of config?.archives ?? []) await admit(listed).catch(refuse)
  const report = await unpackAll(archives, true, options)
  return { ...report, errors: [...report.errors, ...refusals] }
}
