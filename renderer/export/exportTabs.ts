import { basename } from 'pathe'
import type { NamedDocument } from '#shared/documents/document'
import type { ExportFormat } from '#shared/formats/exportDocuments'
import type { ExportOptions } from '#shared/formats/exportOptions'
import { t } from '#shared/messages/translate'
import { withSharedSettings } from '#shared/workspace/config'
import { runJob } from '../bridge/call'
import type { Tab } from '../documents/Tab'
import { attempt, report, showStatus } from '../notices/notices'
import { readWorkspaceSettings } from '../workspace/settings'

/** Exports the documents as they stand in the window, saved or not. */
export async function exportTabs(
  tabs: Tab[],
  format: ExportFormat,
  folder: string,
  options: ExportOptions,
): Promise<void> {
  const label = t('app.exporting', { name: tabs.map((tab) => tab.document.name).join(', ') })
  showStatus('')
  await attempt(async () => {
    const documents = await Promise.all(tabs.map(withItsSettings))
    const { files, problems } = await runJob(label, 'export', { documents, format, folder, options })
    report(problems, 'export')
    showStatus(t('app.exported', { count: files.length, folder: basename(folder) }))
  }, 'export')
}

async function withItsSettings(tab: Tab): Promise<NamedDocument> {
  const settings = await readWorkspaceSettings(tab)
  return { ...tab.document, content: withSharedSettings(tab.content, settings) }
}
