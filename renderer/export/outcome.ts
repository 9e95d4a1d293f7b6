import { basename } from 'pathe'
import { t, type MessageKey } from '#shared/messages/translate'
import { describeCounts, type ExportRun } from '#shared/pipeline/export/results'
import { report, showStatus } from '../notices/notices'
import { isInWorkspace } from '../workspace/workspace'

const REPLACEABLE: MessageKey[] = ['export.notOurs', 'export.edited']

/**
 * Lists an export's problems in place of the last one's, and says what it wrote. `replace` runs it again, overwriting.
 * With `isQuiet`, an export that wrote nothing leaves the status bar alone.
 */
export function showOutcome(
  { summary, problems }: ExportRun,
  topic: string,
  replace: () => unknown,
  { isQuiet = false } = {},
): void {
  const offers = [{ label: 'export.replace', accept: replace } as const]
  report(
    problems.map((problem) => (REPLACEABLE.includes(problem.key) ? { ...problem, offers } : problem)),
    topic,
  )
  if (isQuiet && !summary?.written.length) return
  if (!summary?.folders.length) return showStatus('')
  const folders = [...new Set(summary.folders.map((folder) => basename(folder)))].join(', ')
  showStatus(t('export.done', { folders, counts: describeCounts(summary) }), summary.folders.find(isInWorkspace))
}
