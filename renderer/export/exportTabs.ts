import { basename } from 'pathe'
import type { ExportFormat } from '#shared/formats/exportDocuments'
import type { ExportOptions } from '#shared/formats/exporter'
import { t } from '#shared/messages/translate'
import { runJob } from '../bridge/call'
import type { Tab } from '../documents/Tab'
import { attempt, report, showStatus } from '../notices/notices'

/** Exports the documents as they stand in the window, saved or not. */
export async function exportTabs(
  tabs: Tab[],
  format: ExportFormat,
  folder: string,
  options: ExportOptions,
): Promise<void> {
  const documents = tabs.map((tab) => tab.document)
  const label = t('app.exporting', { name: documents.map(({ name }) => name).join(', ') })
  await attempt(async () => {
    const { files, problems } = await runJob(label, 'export', { documents, format, folder, options })
    report(problems, 'export')
    showStatus(t('app.exported', { count: files.length, folder: basename(folder) }))
  }, 'export')
}
