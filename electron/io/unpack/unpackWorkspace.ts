import { toProblem } from '#shared/problems'
import type { ListedArchive } from '#shared/workspace/config'
import { readWorkspaceConfig, refuseOutsideWorkspace } from '../workspace'
import { emptyReport, unpackArchive, type UnpackOptions, type UnpackReport } from './unpackArchive'

/** Unpacks each archive that framefall.json lists. Where two hold the same file, the first listed provides it. */
export async function unpackWorkspace(folder: string, options: UnpackOptions = {}): Promise<UnpackReport> {
  const reports: UnpackReport[] = []
  const taken = new Set<string>()
  const failure = (error: unknown): UnpackReport => ({ ...emptyReport(), errors: [toProblem(error, folder)] })

  async function unpackListed({ zip, into }: ListedArchive): Promise<UnpackReport> {
    refuseOutsideWorkspace(folder, into)
    return unpackArchive(zip, into, { ...options, taken })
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
