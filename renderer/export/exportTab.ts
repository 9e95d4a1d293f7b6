import { basename } from 'pathe'
import { Cancelled, toProblem } from '#shared/base/problems'
import { targetsOf } from '#shared/document/exportTarget'
import type { Argument } from '#shared/ipc/requests'
import { t } from '#shared/messages/translate'
import { describeCounts } from '#shared/pipeline/export/results'
import { referencesOf } from '#shared/project/documents'
import { runJob } from '../bridge/call'
import { resolvedDocuments, type Tab } from '../documents/Tab'
import { report, showStatus, type Offer } from '../notices/notices'
import { isInWorkspace, workspaceFolder } from '../workspace/workspace'

/** Exports the document to each of its targets, as it stands in the window, saved or not. */
export async function exportTab(tab: Tab, replace = false): Promise<void> {
  const targets = targetsOf(tab)
  const topic = `export ${tab.id}`
  showStatus('')
  try {
    const request = { ...requestFor(tab), targets, replace }
    const { summary, problems } = await runJob(t('app.exporting', { name: tab.document.name }), 'export', request)
    report(problems, topic)
    const folders = [...new Set(targets.map(({ folder }) => basename(folder)))].join(', ')
    const reachable = targets.find(({ folder }) => isInWorkspace(folder))
    if (summary) showStatus(t('export.done', { folders, counts: describeCounts(summary) }), reachable?.folder)
  } catch (error) {
    if (error instanceof Cancelled) return
    const problem = toProblem(error, '')
    const isReplaceable = problem.key === 'export.notOurs' || problem.key === 'export.edited'
    const offers: Offer[] = isReplaceable ? [{ label: 'export.replace', accept: () => exportTab(tab, true) }] : []
    report([{ ...problem, offers }], topic)
  }
}

export function requestFor(tab: Tab): Omit<Argument<'previewExport'>, 'target'> {
  const { document } = tab
  const open = resolvedDocuments().filter(({ content }) => content !== document.content)
  const named = new Set([document, ...open].flatMap(({ content }) => referencesOf(content).map(({ to }) => to)))
  // A map can be huge, and matters only if something leads to it.
  const others = open.filter(({ file, content }) => content.kind !== 'map' || (file !== null && named.has(file)))
  const [origin] = Object.values(tab.origin ?? {}).flat()
  return { document, origin: document.file === null ? origin : undefined, others, opened: workspaceFolder() }
}
