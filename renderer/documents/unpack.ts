import { partition, uniqBy } from 'es-toolkit'
import { basename, dirname } from 'pathe'
import { isWithin } from '#shared/base/paths'
import type { Replies, UnpackReport } from '#shared/ipc/requests'
import { t } from '#shared/messages/translate'
import { call, onMainEvent, runJob } from '../bridge/call'
import { attempt, report, showStatus, type Notice } from '../notices/notices'
import { isInWorkspace, relistFiles, workspaceFolder } from '../workspace/workspace'
import { offerOtherReadings } from './nameReadings'
import { useTabs } from './tabs'

/** A repainted archive may differ in thousands of files, and the first few say what to do. */
const MOST_WARNINGS = 20

/** By archive, for those that no `framefall.json` lists. */
const chosenEncodings = new Map<string, string>()

/** Brings the workspace's art into line with the archives that `framefall.json` lists. */
export async function unpackWorkspace(folder: string): Promise<void> {
  const unpacked = await runJob(t('app.unpacking', { name: basename(folder) }), 'unpackWorkspace', { folder })
  await showReport(unpacked, folder)
  for (const unsure of unpacked.unsure.filter(({ isNew }) => isNew)) {
    offerOtherReadings(unsure, async (encoding) => {
      await call('setArchiveEncoding', { folder, zip: unsure.zip, encoding })
      await unpackWorkspace(folder)
    })
  }
}

/** The same for the workspace that a document lies in, without opening it. */
export async function unpackForDocument(file: string): Promise<void> {
  const unpacked = await runJob(t('app.opening', { name: basename(file) }), 'unpackForDocument', { file })
  if (unpacked) await showReport(unpacked, file)
  for (const unsure of unpacked?.unsure ?? []) if (unsure.isNew) offerOtherReadings(unsure)
}

/** From now on, the art of whatever is open follows its archives. `restored` says when the last session's tabs are back. */
export function followArchives(restored: Promise<unknown>): void {
  const openFiles = (): string[] => useTabs.getState().tabs.flatMap(({ document }) => document.file ?? [])
  onMainEvent('archivesChanged', ({ folder }) => {
    const file = openFiles().find((each) => isWithin(folder, each))
    if (folder === workspaceFolder()) void attempt(() => unpackWorkspace(folder))
    else if (file !== undefined) void attempt(() => unpackForDocument(file))
  })
  void restored.then(async () => {
    const outside = openFiles().filter((file) => !isInWorkspace(file))
    for (const file of uniqBy(outside, (each) => dirname(each))) await attempt(() => unpackForDocument(file))
  })
}

/** Resolves to null when the archive was refused. `reopen` shows its art again under names that the user chose. */
export async function unpackArchive(
  zip: string,
  workspace: string | undefined,
  reopen: (folder: string, rename: () => Promise<string | undefined>) => Promise<void>,
  update = false,
): Promise<Replies['unpackArchive'] | null> {
  const request = { zip, workspace, update, encoding: chosenEncodings.get(zip) }
  const summary = await runJob(t('app.unpacking', { name: basename(zip) }), 'unpackArchive', request)
  await showReport(summary, zip, update ? undefined : () => unpackArchive(zip, workspace, reopen, true))
  for (const unsure of summary.unsure) {
    offerOtherReadings(unsure, (encoding) =>
      reopen(summary.named, async () => {
        chosenEncodings.set(zip, encoding)
        if (workspace !== undefined) await call('setArchiveEncoding', { folder: workspace, zip, encoding })
        return (await unpackArchive(zip, workspace, reopen, true))?.folder
      }),
    )
  }
  if (summary.errors.length === 0) showStatus(describeUnpacked(summary), summary.folder)
  return summary.errors.length > 0 ? null : summary
}

export function offerToKeepArchive(folder: string, zip: string, { into, named }: Replies['unpackArchive']): void {
  const offers: Notice['offers'] = [
    {
      label: isWithin(folder, zip) ? 'app.listArchive' : 'app.copyAndListArchive',
      accept: () => call('listArchive', { folder, zip, into, encoding: chosenEncodings.get(zip) }),
    },
    { label: 'app.ignoreInGit', accept: () => call('ignoreInGit', { folder, into: named }) },
  ]
  report([{ severity: 'info', file: zip, key: 'app.unpackedInto', values: { folder: basename(named) }, offers }])
}

function describeUnpacked({ written, removed }: UnpackReport): string {
  const unpacked = written.length > 0 ? [t('app.unpacked', { count: written.length })] : []
  const moved = removed.length > 0 ? [t('unpack.removed', { count: removed.length })] : []
  return [...unpacked, ...moved].join(' ') || t('app.alreadyUnpacked')
}

/** One notice stands for all the edited files, and for all that differ when there is an `update` to offer. */
async function showReport(unpacked: UnpackReport, source: string, update?: () => unknown): Promise<void> {
  const { written, removed, kept, errors } = unpacked
  const [differing, maybeOld] = partition(kept, ({ key }) => update !== undefined || key === 'unpack.kept')
  const names = differing.slice(0, 3).map(({ file }) => basename(file))
  const notice: Notice = {
    severity: 'info',
    file: source,
    key: 'app.keptDiffering',
    values: { count: differing.length, names: names.join(', ') },
    offers: update && [{ label: 'app.updateFromArchive', accept: update }],
  }
  report([...errors, ...maybeOld.slice(0, MOST_WARNINGS), ...(names.length > 0 ? [notice] : [])], `unpack ${source}`)
  if (written.length + removed.length === 0) return
  showStatus(describeUnpacked(unpacked))
  await relistFiles()
}
