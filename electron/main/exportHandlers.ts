import { once } from 'es-toolkit'
import { plainValueOf } from '#shared/base/problems'
import type { Argument } from '#shared/ipc/requests'
import type { ExportRun } from '#shared/pipeline/export/results'
import { withWorkspaceTargets } from '#shared/project/workspace/config'
import { allowFolder, requireAllowed, type ConfirmFolder } from '../io/allowedFolders'
import { editWorkspaceConfig, workspaceAround } from '../io/workspace'
import type { ExportRequest } from '../jobs/exportJobs'
import { JobRunner } from '../jobs/JobRunner'
import type { Access } from './access'
import type { Handlers } from './gateway'

type ExportChannel =
  | 'chooseExportFolder'
  | 'export'
  | 'previewExport'
  | 'releasePreview'
  | 'saveTargets'
  | 'exportAll'
  | 'exportWatched'
  | 'awaitOutdatedExport'
  | 'stopWatchedExport'

interface Questions {
  chooseFolder: Handlers['chooseFolder']
  confirm: ConfirmFolder
}

export function exportHandlers(access: Access, jobs: JobRunner, ask: Questions): Pick<Handlers, ExportChannel> {
  /** The folders that the user picked to export to, which need no confirming. */
  const picked = new Set<string>()
  // A whole game takes long, and must not hold up what the editor reads meanwhile.
  const background = once(() => new JobRunner())

  async function checked({ opened, ...request }: Omit<Argument<'export'>, 'targets'>): Promise<ExportRequest> {
    const { document, origin, others } = request
    if (origin !== undefined) access.readable(origin)
    for (const { content } of [document, ...others]) access.requireReadableLinks(content)
    const folders = opened === undefined ? [] : [access.opened(opened)]
    const workspace = document.file === null ? opened : await workspaceAround(access.document(document.file), folders)
    return { ...request, workspace }
  }

  /** A job cannot put a question. So it refuses a folder outside the workspace, and is run again once that is allowed. */
  async function askingAboutFolders(opened: string, run: () => Promise<ExportRun>): Promise<ExportRun> {
    for (const asked = new Set<string>(); ;) {
      const outcome = await run()
      const refusal = outcome.problems.find(({ key }) => key === 'trust.notAllowed')
      const folder = plainValueOf(refusal, 'folder')
      if (!refusal || asked.has(folder)) return outcome
      asked.add(folder)
      const workspace = await workspaceAround(refusal.file, [opened])
      await requireAllowed({ namedBy: refusal.file, workspace, folder }, ask.confirm)
    }
  }

  async function permit(folder: string, { document, workspace }: ExportRequest): Promise<void> {
    if (workspace === undefined) access.writable(folder)
    else if (picked.has(folder)) await allowFolder(workspace, folder)
    else await requireAllowed({ namedBy: document.file ?? document.name, workspace, folder }, ask.confirm)
  }

  return {
    async chooseExportFolder(request, control) {
      const folder = await ask.chooseFolder(request, control)
      if (folder !== null) picked.add(folder)
      return folder
    },

    async export({ targets, ...request }, control) {
      const order = await checked(request)
      for (const { folder } of targets) await permit(folder, order)
      return jobs.run('export', { ...order, targets }, control)
    },

    async saveTargets({ folder, targets }) {
      const workspace = await access.writableWorkspace(folder, 'export.partOfWorkspace')
      await editWorkspaceConfig(workspace, (text, file) => withWorkspaceTargets(text, file, targets))
      for (const target of targets) if (picked.has(target.folder)) await allowFolder(workspace, target.folder)
    },

    exportAll(request, control) {
      for (const { content } of request.unsaved) access.requireReadableLinks(content)
      return askingAboutFolders(access.writable(request.folder), () => background().run('exportAll', request, control))
    },

    exportWatched: (request, control) =>
      askingAboutFolders(access.writable(request.folder), () => background().run('exportWatched', request, control)),
    awaitOutdatedExport: () => background().run('awaitOutdatedExport', undefined),
    stopWatchedExport: () => background().run('stopWatchedExport', undefined),

    previewExport: async ({ target, ...request }, control) =>
      jobs.run('previewExport', { ...(await checked(request)), target }, control),

    releasePreview: (preview) => jobs.run('releasePreview', preview),
  }
}
