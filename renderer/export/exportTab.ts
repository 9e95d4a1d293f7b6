import { toProblem } from '#shared/base/problems'
import type { Argument } from '#shared/ipc/requests'
import { t } from '#shared/messages/translate'
import { referencesOf } from '#shared/project/documents'
import { runJob } from '../bridge/call'
import { resolvedDocuments, type Tab } from '../documents/Tab'
import { readWorkspaceSettings } from '../documents/workspaceSettings'
import { showStatus } from '../notices/notices'
import { workspaceFolder } from '../workspace/workspace'
import { showOutcome } from './outcome'

/** Exports the document as it stands in the window, saved or not. Resolves to false if it has no target. */
export async function exportTab(tab: Tab, replace = false): Promise<boolean> {
  // At once, or the last export's outcome would pass for this one's.
  showStatus('')
  // A launch should not wait for the formats' code.
  const { allTargetsOf } = await import('#shared/formats/formats')
  const targets = allTargetsOf(tab, (await readWorkspaceSettings(tab)).targets ?? [])
  if (targets.length === 0) return false
  const label = t('app.exporting', { name: tab.document.name })
  const run = await runJob(label, 'export', { ...requestFor(tab), targets, replace }).catch((error: unknown) => ({
    summary: null,
    problems: [toProblem(error, '')],
  }))
  showOutcome(run, `export ${tab.id}`, () => exportTab(tab, true))
  return true
}

export function requestFor(tab: Tab): Omit<Argument<'previewExport'>, 'target'> {
  const { document } = tab
  const open = resolvedDocuments().filter(({ content }) => content !== document.content)
  const named = new Set([document, ...open].flatMap(({ content }) => referencesOf(content).map(({ to }) => to)))
  // A map can be huge, and matters only if something leads to it.
  const others = open.filter(({ file, content }) => content.kind !== 'map' || (file !== null && named.has(file)))
  return { document, origin: document.file === null ? tab.firstOrigin : undefined, others, opened: workspaceFolder() }
}
