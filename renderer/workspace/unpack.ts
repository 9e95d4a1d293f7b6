import { basename } from 'pathe'
import { isWithin } from '#shared/base/paths'
import type { Replies, UnpackSummary } from '#shared/ipc/requests'
import { t } from '#shared/messages/translate'
import { call, runJob } from '../bridge/call'
import { report, showStatus, type Notice } from '../notices/notices'
import { relistFiles, workspaceFolder } from './workspace'

/** Brings back whatever is missing from the archives that `framefall.json` lists. */
export async function unpackWorkspace(folder: string, update = false): Promise<void> {
  const summary = await runJob(t('app.unpacking', { name: basename(folder) }), 'unpackWorkspace', { folder, update })
  await showSummary(summary, folder, update ? undefined : () => unpackWorkspace(folder, true))
}

/** The same for the workspace that a document lies in, without opening it. */
export async function unpackForDocument(file: string, update = false): Promise<void> {
  const summary = await runJob(t('app.opening', { name: basename(file) }), 'unpackForDocument', { file, update })
  if (summary) await showSummary(summary, file, update ? undefined : () => unpackForDocument(file, true))
}

/** Resolves to null when the archive was refused. */
export async function unpackArchive(zip: string, update = false): Promise<Replies['unpackArchive'] | null> {
  const request = { zip, workspace: workspaceFolder(), update }
  const summary = await runJob(t('app.unpacking', { name: basename(zip) }), 'unpackArchive', request)
  await showSummary(summary, zip, update ? undefined : () => unpackArchive(zip, true))
  if (summary.errors.length === 0) showStatus(describeUnpacked(summary), summary.folder)
  return summary.errors.length > 0 ? null : summary
}

export function offerToKeepArchive(folder: string, zip: string, into: string): void {
  const offers: Notice['offers'] = [
    {
      label: isWithin(folder, zip) ? 'app.listArchive' : 'app.copyAndListArchive',
      accept: () => call('listArchive', { folder, zip, into }),
    },
    { label: 'app.ignoreInGit', accept: () => call('ignoreInGit', { folder, into }) },
  ]
  report([{ severity: 'info', file: zip, key: 'app.unpackedInto', values: { folder: basename(into) }, offers }])
}

function describeUnpacked({ written }: UnpackSummary): string {
  return written.length > 0 ? t('app.unpacked', { count: written.length }) : t('app.alreadyUnpacked')
}

async function showSummary(summary: UnpackSummary, source: string, update?: () => unknown): Promise<void> {
  const { written, differs, errors } = summary
  const kept: Notice = {
    severity: 'info',
    file: source,
    key: 'app.keptDiffering',
    values: {
      count: differs.length,
      names: differs
        .slice(0, 3)
        .map((file) => basename(file))
        .join(', '),
    },
    offers: update && [{ label: 'app.updateFromArchive', accept: update }],
  }
  report([...errors, ...(differs.length > 0 ? [kept] : [])], `unpack ${source}`)
  if (written.length > 0) showStatus(describeUnpacked(summary))
  await relistFiles()
}
