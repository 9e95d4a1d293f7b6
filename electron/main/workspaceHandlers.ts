import { dirname, join } from 'pathe'
import { documentKindOf } from '#shared/documents/document'
import type { PathKind } from '#shared/ipc'
import { isWithin } from '#shared/paths'
import { CONFIG_NAME, isConfigFile } from '#shared/workspace/config'
import { requireAllowed, type ConfirmFolder } from '../io/allowedFolders'
import { kindOf, listFiles } from '../io/listFiles'
import { unpackedFolderFor } from '../io/unpack/unpackedFolder'
import { isZip } from '../io/unpack/zipFile'
import { ignoreInGit, listArchive, readWorkspaceConfig, workspaceOf } from '../io/workspace'
import type { JobRunner } from '../jobs/JobRunner'
import type { Access } from './access'
import type { Handlers } from './gateway'
import { rememberFolder } from './recentFolders'
import { copySample } from './sample'

type WorkspaceChannel =
  | 'copySample'
  | 'identify'
  | 'openWorkspace'
  | 'listFiles'
  | 'readSettings'
  | 'unpackWorkspace'
  | 'unpackArchive'
  | 'listArchive'
  | 'ignoreInGit'

export function workspaceHandlers(
  access: Access,
  jobs: JobRunner,
  confirm: ConfirmFolder,
): Pick<Handlers, WorkspaceChannel> {
  // With no workspace open, a ZIP is listed beside the folder that it was unpacked into.
  function listingFolder(folder: string, into: string): string {
    return folder === dirname(access.writable(into)) ? folder : access.writable(folder)
  }

  return {
    copySample: async () => access.choose(await copySample()),
    openWorkspace: ({ folder }) => rememberFolder(access.writable(folder)),
    listFiles: ({ folder }) => listFiles(access.opened(folder)),
    listArchive: ({ folder, zip, into }) => listArchive(listingFolder(folder, into), access.opened(zip), into),
    ignoreInGit: ({ folder, into }) => ignoreInGit(listingFolder(folder, into), into),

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

    async unpackWorkspace({ folder, update }, control) {
      // The job goes by the stored answers, and reports a refusal or a bad framefall.json among its errors.
      await confirmArchives(access.writable(folder), confirm).catch(() => undefined)
      return jobs.run('unpackWorkspace', { folder, update }, control)
    },

    async unpackArchive({ zip, workspace, update }, control) {
      // Beside the archive, unless that would leave the art outside the open workspace.
      const parent = workspace === undefined || isWithin(workspace, zip) ? dirname(zip) : access.writable(workspace)
      const { into, folder } = await unpackedFolderFor(access.writable(zip), parent)
      // A link of that name may have come with the archive.
      await requireAllowed({ namedBy: zip, workspace: parent, folder: into }, confirm)
      access.choose(into)
      return { ...(await jobs.run('unpackArchive', { zip, into, update }, control)), into, folder }
    },
  }
}

/** The first refusal ends the questions, so that a long list cannot wear the user down. */
async function confirmArchives(workspace: string, confirm: ConfirmFolder): Promise<void> {
  for (const { into } of (await readWorkspaceConfig(workspace)).archives) {
    await requireAllowed({ namedBy: join(workspace, CONFIG_NAME), workspace, folder: into }, confirm)
  }
}

async function identify(path: string): Promise<PathKind> {
  const kind = await kindOf(path)
  if (kind === 'file' && isConfigFile(path)) return 'settings'
  if (kind !== 'folder') return (await isZip(path)) ? 'zip' : 'file'
  const configured = (await workspaceOf(path)) === path
  return configured || (await listFiles(path)).some(documentKindOf) ? 'workspace' : 'folder'
}
