import type { Argument } from '#shared/ipc/requests'
import { linkedPaths } from '#shared/project/documents'
import { allowFolder, requireAllowed, type ConfirmFolder } from '../io/allowedFolders'
import { workspaceAround } from '../io/workspace'
import type { ExportRequest } from '../jobs/exportJobs'
import type { JobRunner } from '../jobs/JobRunner'
import type { Access } from './access'
import type { Handlers } from './gateway'

type ExportChannel = 'chooseExportFolder' | 'export' | 'previewExport' | 'releasePreview'

interface Questions {
  chooseFolder: Handlers['chooseFolder']
  confirm: ConfirmFolder
}

export function exportHandlers(access: Access, jobs: JobRunner, ask: Questions): Pick<Handlers, ExportChannel> {
  /** The folders that the user picked to export to, which need no confirming. */
  const picked = new Set<string>()

  async function checked({ opened, ...request }: Omit<Argument<'export'>, 'targets'>): Promise<ExportRequest> {
    const { document, origin, others } = request
    if (origin !== undefined) access.readable(origin)
    for (const { content } of [document, ...others]) for (const path of linkedPaths(content)) access.readable(path)
    const folders = opened === undefined ? [] : [access.opened(opened)]
    const workspace = document.file === null ? opened : await workspaceAround(access.document(document.file), folders)
    return { ...request, workspace }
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

    previewExport: async ({ target, ...request }, control) =>
      jobs.run('previewExport', { ...(await checked(request)), target }, control),

    releasePreview: (preview) => jobs.run('releasePreview', preview),
  }
}
