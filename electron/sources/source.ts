import { dirname, join } from 'pathe'
import { isWithin } from '#shared/base/paths'
import { isError, type Problem, type Progress } from '#shared/base/problems'
import type { Imported } from '#shared/convert/format'
import type { Host } from '#shared/host/host'
import { KeptFrames } from '#shared/host/workCache'
import type { ImportOptions } from '#shared/imaging/slicing/slicing'
import { importSource } from '#shared/pipeline/import/importSource'
import { CONFIG_NAME, isConfigFile } from '#shared/project/workspace/config'
import { requireAllowed, type ConfirmFolder } from '../io/allowedFolders'
import { kindOf } from '../io/listFiles'
import { createNodeHost } from '../io/nodeHost'
import { unpackArchive, unsureNamesWarning } from '../io/unpack/unpackArchive'
import { unpackedFolderFor } from '../io/unpack/unpackedFolder'
import type { UnpackOptions } from '../io/unpack/Unpacking'
import { unpackWorkspace } from '../io/unpack/unpackWorkspace'
import { isZip } from '../io/unpack/zipFile'
import { readWorkspaceConfig, workspaceOf } from '../io/workspace'
import { whileWriting } from './interruptions'

export interface SourceSettings {
  host: Host
  options: ImportOptions
  /** The folder that this ZIP is to be unpacked under. */
  parentFor(zip: string): string
  /** Whether that folder is about to be deleted. */
  temporary: boolean
  confirm?: ConfirmFolder
  /** Whether old art follows its newer archive. Otherwise it is only reported. */
  update: boolean
  /** Is told of the files that unpacking wrote or removed, before any is read. */
  onUnpacked?(files: string[]): Promise<unknown>
  /** Chooses among a folder's files, once they have been unpacked. */
  sift?: (files: string[]) => string[]
}

export interface OpenedSource extends Imported {
  /** The folder whose framefall.json applies to it. */
  workspace: string | null
  /** It was a ZIP. */
  isUnpacked: boolean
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

const STREAMED_MEBIBYTES = 64

/** The same, which also saves an export from decoding again the frames that it has just imported. */
export function createExportHost({ out, format }: { out?: string; format?: string }, progress: Progress): Host {
  const host = createHostFor(out, progress)
  // An atlas needs all of its frames at once, but a GIF takes them one by one.
  const frames = new KeptFrames(format === 'gif' ? STREAMED_MEBIBYTES : undefined)
  return { ...host, cache: { ...host.cache, frames } }
}

/** Imports a SOURCE, after unpacking it if it is a ZIP, and whatever its workspace lists. */
export async function openSource(source: string, settings: SourceSettings): Promise<OpenedSource> {
  const { host, options, temporary, confirm, update, sift = (files) => files } = settings
  const unpacking: UnpackOptions = { progress: (done, total) => host.progress(done, total) }
  const problems: Problem[] = []
  let path = isConfigFile(source) && (await kindOf(source)) ? dirname(source) : source

  const isUnpacked = await isZip(source)
  if (isUnpacked) {
    const parent = settings.parentFor(source)
    const { into, folder } = await unpackedFolderFor(source, parent)
    await requireAllowed({ namedBy: source, workspace: parent, folder: into }, confirm)
    unpacking.temporary = temporary
    const { kept, unsure, errors } = await whileWriting(() => unpackArchive(source, into, unpacking))
    problems.push(...kept, ...unsure.map(unsureNamesWarning), ...errors)
    path = folder
  }
  const workspace = await workspaceOf(path)
  const provider = workspace ?? (await workspaceProviding(path, host))
  if (provider !== null) {
    const report = await whileWriting(() => unpackWorkspace(provider, { ...unpacking, confirm, update }))
    await settings.onUnpacked?.([...report.written, ...report.removed])
    problems.push(...report.unsure.filter(({ isNew }) => isNew).map(unsureNamesWarning))
    // A plain edit is no fault for `check` to find.
    problems.push(...report.kept.filter(({ key }) => update || key !== 'unpack.kept'))
    // One document may well not need the archive that failed; if it does, its missing image is the error.
    problems.push(
      ...report.errors.map((error): Problem => (provider === path ? error : { ...error, severity: 'warning' })),
    )
  }
  if (problems.some(isError)) return { documents: [], problems, workspace, isUnpacked }
  const listFiles: Host['listFiles'] = async (folder) => sift(await host.listFiles(folder))
  const imported = await importSource(path, { ...host, listFiles }, options)
  return { documents: imported.documents, problems: [...problems, ...imported.problems], workspace, isUnpacked }
}

/** The workspace above some art that is named by itself, if that art comes from one of its archives. */
async function workspaceProviding(art: string, host: Host): Promise<string | null> {
  const workspace = await workspaceOf(join(art, CONFIG_NAME))
  const config = workspace === null ? null : await readWorkspaceConfig(workspace).catch(() => null)
  const archives = config?.archives.filter(({ into }) => isWithin(into, art) || isWithin(art, into)) ?? []
  // Asked of the host, so that `--watch` follows them.
  for (const { zip } of archives) await host.kindOf(zip)
  return archives.length > 0 ? workspace : null
}
