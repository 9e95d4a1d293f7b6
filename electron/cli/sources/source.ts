import { dirname } from 'pathe'
import { isWithin } from '#shared/base/paths'
import { isError, warning, type Problem, type Progress } from '#shared/base/problems'
import type { Imported } from '#shared/convert/format'
import type { Host } from '#shared/host/host'
import { KeptFrames } from '#shared/host/workCache'
import type { ImportOptions } from '#shared/imaging/slicing/slicing'
import { importSource } from '#shared/pipeline/import/importSource'
import { isConfigFile } from '#shared/project/workspace/config'
import { requireAllowed, type ConfirmFolder } from '../../io/allowedFolders'
import { kindOf } from '../../io/listFiles'
import { createNodeHost } from '../../io/nodeHost'
import { unpackArchive, type UnpackOptions, type UnpackReport } from '../../io/unpack/unpackArchive'
import { unpackedFolderFor } from '../../io/unpack/unpackedFolder'
import { unpackWorkspace } from '../../io/unpack/unpackWorkspace'
import { isZip } from '../../io/unpack/zipFile'
import { workspaceOf } from '../../io/workspace'
import { whileWriting } from '../terminal/interruptions'

export interface SourceSettings {
  host: Host
  options: ImportOptions
  /** The folder that this ZIP is to be unpacked under. */
  parentFor(zip: string): string
  /** Whether that folder is about to be deleted. */
  temporary: boolean
  confirm: ConfirmFolder
}

export interface OpenedSource extends Imported {
  /** The folder whose framefall.json applies to it. */
  workspace: string | null
}

/** A host that does not take what an earlier run wrote into `out` for more of the artist's frames. */
export function createHostFor(out: string | undefined, progress: Progress): Host {
  const host = createNodeHost(progress)
  async function listFiles(folder: string): Promise<string[]> {
    const files = await host.listFiles(folder)
    return out === undefined || isWithin(out, folder) ? files : files.filter((file) => !isWithin(out, file))
  }
  return { ...host, listFiles }
}

/** The same, which also saves an export from decoding again the frames that it has just imported. */
export function createExportHost(out: string | undefined, progress: Progress): Host {
  const host = createHostFor(out, progress)
  return { ...host, cache: { ...host.cache, frames: new KeptFrames() } }
}

/** Imports a SOURCE, after unpacking it if it is a ZIP, and whatever its workspace lists. */
export async function openSource(source: string, settings: SourceSettings): Promise<OpenedSource> {
  const { host, options, temporary, confirm } = settings
  const unpacking: UnpackOptions = { progress: (done, total) => host.progress(done, total) }
  const problems: Problem[] = []
  let path = isConfigFile(source) && (await kindOf(source)) ? dirname(source) : source

  if (await isZip(source)) {
    const parent = settings.parentFor(source)
    const { into, folder } = await unpackedFolderFor(source, parent)
    await requireAllowed({ namedBy: source, workspace: parent, folder: into }, confirm)
    unpacking.temporary = temporary
    problems.push(...problemsOf(await whileWriting(() => unpackArchive(source, into, unpacking))))
    path = folder
  }
  const workspace = await workspaceOf(path)
  if (workspace !== null) {
    const { errors } = await whileWriting(() => unpackWorkspace(workspace, { ...unpacking, confirm }))
    // One document may well not need the archive that failed; if it does, its missing image is the error.
    problems.push(...errors.map((error): Problem => (workspace === path ? error : { ...error, severity: 'warning' })))
  }
  if (problems.some(isError)) return { documents: [], problems, workspace }
  const imported = await importSource(path, host, options)
  return { documents: imported.documents, problems: [...problems, ...imported.problems], workspace }
}

function problemsOf({ differs, errors }: UnpackReport): Problem[] {
  return [...differs.map((file) => warning(file, 'unpack.kept')), ...errors]
}
