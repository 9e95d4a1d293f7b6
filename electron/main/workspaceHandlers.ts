import { dirname, join } from 'pathe'
import { isWithin } from '#shared/base/paths'
import { InputError } from '#shared/base/problems'
import { looksLikeLdtk } from '#shared/formats/ldtk/recognise'
import { projectKindOf } from '#shared/formats/tiled/read/recognise'
import type { PathKind } from '#shared/ipc/requests'
import { documentKindOf } from '#shared/project/documents'
import {
  CONFIG_NAME,
  isConfigFile,
  withCollisionAnswers,
  withSettings,
  type ListedArchive,
} from '#shared/project/workspace/config'
import { requireAllowed, type ConfirmFolder } from '../io/allowedFolders'
import { kindOf, listFiles } from '../io/listFiles'
import { finishMoves } from '../io/moves/journal'
import { startOf } from '../io/readInput'
import { ignoreInGit, listArchive, setArchiveEncoding } from '../io/unpack/keepArchive'
import { droppedFolderFor } from '../io/unpack/unpackedFolder'
import { isZip } from '../io/unpack/zipFile'
import { PathWatcher } from '../io/watch/PathWatcher'
import { editWorkspaceConfig, readWorkspaceConfig, workspaceAround, workspaceOf } from '../io/workspace'
import type { JobRunner } from '../jobs/JobRunner'
import type { Access } from './access'
import type { Handlers } from './gateway'
import { copySample, recoveryFolder, rememberFolder } from './userData'

const HEADER_BYTES = 4096

type WorkspaceChannel =
  | 'copySample'
  | 'identify'
  | 'openWorkspace'
  | 'listFiles'
  | 'readSettings'
  | 'saveCollisionAnswers'
  | 'changeSettings'
  | 'unpackWorkspace'
  | 'unpackForDocument'
  | 'unpackArchive'
  | 'planProjectImport'
  | 'importProject'
  | 'listArchive'
  | 'setArchiveEncoding'
  | 'ignoreInGit'

export function workspaceHandlers(
  access: Access,
  jobs: JobRunner,
  confirm: ConfirmFolder,
  onArchivesChanged: (folder: string) => void,
): Pick<Handlers, WorkspaceChannel> {
  const watchers = new Map<string, PathWatcher>()

  const unpackListed: Handlers['unpackWorkspace'] = async ({ folder }, control) => {
    // First, or a moved archive's old folder would be unpacked again.
    const finished = await finishMoves([folder])
    // The job goes by the stored answers, and reports a refusal or a bad framefall.json among its errors.
    const archives = (await readWorkspaceConfig(folder).catch(() => undefined))?.archives ?? []
    await confirmArchives(folder, archives, confirm).catch(() => undefined)
    const watcher = watchers.get(folder) ?? new PathWatcher(() => onArchivesChanged(folder))
    watchers.set(folder, watcher)
    await watcher.watchOnly([join(folder, CONFIG_NAME), ...archives.map(({ zip }) => zip)])
    const report = await jobs.run('unpackWorkspace', { folder }, control)
    return { ...report, errors: [...finished, ...report.errors] }
  }

  const planProjectImport: Handlers['planProjectImport'] = async ({ file, workspace }, control) => {
    const request = { file: access.opened(file), workspace: workspace && access.writable(workspace) }
    const plan = await jobs.run('planProjectImport', request, control)
    // It is not the file that was opened, where that is a level's.
    access.link([plan.project])
    if (plan.earlier === undefined) return plan
    // A link of that name may have come with the project.
    await requireAllowed({ namedBy: file, workspace: dirname(plan.earlier), folder: plan.earlier }, confirm)
    access.choose(plan.earlier)
    return plan
  }

  return {
    copySample: async () => access.choose(await copySample()),
    openWorkspace: ({ folder }) => rememberFolder(access.writable(folder)),
    listFiles: ({ folder }) => listFiles(access.opened(folder)),
    listArchive: ({ folder, zip, into, encoding }) =>
      listArchive(access.writable(folder), access.opened(zip), into, encoding),
    setArchiveEncoding: ({ folder, zip, encoding }) => setArchiveEncoding(access.writable(folder), zip, encoding),
    ignoreInGit: ({ folder, into }) => ignoreInGit(access.writable(folder), into),

    async identify({ path }) {
      const kind = await identify(access.readable(path))
      // Whoever opens a framefall.json means its folder.
      if (kind === 'settings') access.choose(dirname(access.writable(path)))
      return kind
    },

    async readSettings({ path }) {
      const folder = await workspaceOf(access.readable(path))
      return folder === null ? { archives: [] } : readWorkspaceConfig(folder)
    },

    async saveCollisionAnswers({ folder, answers }) {
      const workspace = await access.writableWorkspace(folder, 'collision.notKept')
      await editWorkspaceConfig(workspace, (text, file) => withCollisionAnswers(text, file, answers))
    },

    async changeSettings({ path, folder, change }) {
      const workspace = await workspaceAround(access.readable(path), [folder])
      if (!access.canWrite(workspace)) throw new InputError(path, 'play.settingsElsewhere', { workspace })
      await editWorkspaceConfig(workspace, (text, file) => withSettings(text, file, change))
    },

    unpackWorkspace: ({ folder }, control) => unpackListed({ folder: access.writable(folder) }, control),

    async unpackForDocument({ file }, control) {
      // Not for a document that another merely links to.
      const folder = access.canWrite(file) ? await workspaceOf(file) : null
      if (folder === null || (await readWorkspaceConfig(folder)).archives.length === 0) return null
      return unpackListed({ folder }, control)
    },

    planProjectImport,

    async importProject({ keptCollision, ...request }, control) {
      const plan = await planProjectImport(request, control)
      const imported = await jobs.run('importProject', { ...plan, keptCollision, journals: recoveryFolder() }, control)
      access.choose(imported.folder)
      return imported
    },

    async unpackArchive({ zip, workspace, update, encoding }, control) {
      // Beside the archive, unless that would leave the art outside the open workspace.
      const beside = await droppedFolderFor(access.writable(zip), dirname(zip), encoding)
      const staysBeside = workspace === undefined || isWithin(workspace, zip) || isWithin(beside.named, workspace)
      const parent = staysBeside ? dirname(zip) : access.writable(workspace)
      const { into, named, folder } = staysBeside ? beside : await droppedFolderFor(zip, parent, encoding)
      // A link of that name may have come with the archive.
      await requireAllowed({ namedBy: zip, workspace: parent, folder: named }, confirm)
      access.choose(named)
      return { ...(await jobs.run('unpackArchive', { zip, into, update, encoding }, control)), into, named, folder }
    },
  }
}

/** The first refusal ends the questions, so that a long list cannot wear the user down. */
async function confirmArchives(workspace: string, archives: ListedArchive[], confirm: ConfirmFolder): Promise<void> {
  for (const { into } of archives) {
    await requireAllowed({ namedBy: join(workspace, CONFIG_NAME), workspace, folder: into }, confirm)
  }
}

async function identify(path: string): Promise<PathKind> {
  const kind = await kindOf(path)
  if (kind === 'file' && isConfigFile(path)) return 'settings'
  const start = kind === 'file' && { path, bytes: await startOf(path, HEADER_BYTES) }
  if (start && (looksLikeLdtk(start) || projectKindOf(start))) return 'project'
  if (kind !== 'folder') return (await isZip(path)) ? 'zip' : 'file'
  const configured = (await workspaceOf(path)) === path
  return configured || (await listFiles(path)).some(documentKindOf) ? 'workspace' : 'folder'
}
