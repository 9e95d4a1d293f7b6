import { join } from 'pathe'
import { isWithin } from '#shared/base/paths'
import { toProblem } from '#shared/base/problems'
import { isSource } from '#shared/pipeline/import/importSource'
import { CONFIG_NAME, type ListedArchive } from '#shared/project/workspace/config'
import { requireAllowed, type ConfirmFolder } from '../allowedFolders'
import { realPathOf } from '../realPath'
import { readWorkspaceConfig } from '../workspace'
import { emptyReport, unpackArchive, type UnpackOptions, type UnpackReport } from './unpackArchive'

export interface WorkspaceUnpackOptions extends UnpackOptions {
  /** Asked about an `into` outside the workspace. Without it, only one that was allowed before is unpacked. */
  confirm?: ConfirmFolder
}

/** Unpacks each archive that framefall.json lists. Where two hold the same file, the first listed provides it. */
export async function unpackWorkspace(folder: string, options: WorkspaceUnpackOptions = {}): Promise<UnpackReport> {
  const reports: UnpackReport[] = []
  const taken = new Set<string>()
  const failure = (error: unknown): UnpackReport => ({ ...emptyReport(), errors: [toProblem(error, folder)] })

  async function unpackListed({ zip, into }: ListedArchive): Promise<UnpackReport> {
    await requireAllowed({ namedBy: join(folder, CONFIG_NAME), workspace: folder, folder: into }, options.confirm)
    // Any archive on the disk can be named, and only its art and maps are the workspace's business.
    const only = isWithin(realPathOf(folder), realPathOf(zip)) ? undefined : isSource
    return unpackArchive(zip, into, { ...options, taken, only })
  }

  try {
    for (const archive of (await readWorkspaceConfig(folder)).archives) {
      const report = await unpackListed(archive).catch(failure)
      for (const file of [...report.written, ...report.present, ...report.differs]) taken.add(file)
      reports.push(report)
    }
  } catch (error) {
    return failure(error)
  }
  return {
    written: reports.flatMap(({ written }) => written),
    present: reports.flatMap(({ present }) => present),
    differs: reports.flatMap(({ differs }) => differs),
    errors: reports.flatMap(({ errors }) => errors),
  }
}
