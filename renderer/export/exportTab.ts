import { basename } from 'pathe'
import { t } from '#shared/messages/translate'
import { describeCounts, targetsOf } from '#shared/pipeline/export/exportJobs'
import type { NamedDocument } from '#shared/project/documents'
import { withSharedSettings } from '#shared/project/workspace/config'
import { runJob } from '../bridge/call'
import type { Tab } from '../documents/Tab'
import { readWorkspaceSettings } from '../documents/workspaceSettings'
import { attempt, report, showStatus } from '../notices/notices'
import { isInWorkspace, workspaceFolder } from '../workspace/workspace'
import { otherSprites } from './sharing'

/** Exports the document to each of its targets, as it stands in the window, saved or not. */
export async function exportTab(tab: Tab): Promise<void> {
  const targets = targetsOf(tab)
  const topic = `export ${tab.id}`
  showStatus('')
  await attempt(async () => {
    const others = otherSprites(tab).map((other) => other.document)
    const request = { document: await withItsSettings(tab), targets, others, opened: workspaceFolder() }
    const { summary, problems } = await runJob(t('app.exporting', { name: tab.document.name }), 'export', request)
    report(problems, topic)
    const folders = [...new Set(targets.map(({ folder }) => basename(folder)))].join(', ')
    const reachable = targets.find(({ folder }) => isInWorkspace(folder))
    if (summary) showStatus(t('export.done', { folders, counts: describeCounts(summary) }), reachable?.folder)
  }, topic)
}

export async function withItsSettings(tab: Tab): Promise<NamedDocument> {
  const settings = await readWorkspaceSettings(tab)
  return { ...tab.document, content: withSharedSettings(tab.content, settings) }
}
