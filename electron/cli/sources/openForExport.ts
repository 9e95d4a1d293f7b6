import { toProblem, type Problem } from '#shared/base/problems'
import type { Imported, Refreshed } from '#shared/convert/format'
import { refreshDocument } from '#shared/pipeline/refresh/refreshDocument'
import type { NamedDocument } from '#shared/project/documents'
import { withSharedSettings } from '#shared/project/workspace/config'
import { readWorkspaceConfig, workspaceOf } from '../../io/workspace'
import { openSource, type SourceSettings } from './source'
import { EVERY_TIME, type Steps } from './steps'

/**
 * The sources' documents, up to date with the artist's files. Every source is tried, so that one run lists all that is
 * wrong. A document that is reached twice, alone and through its workspace, counts once.
 */
export async function openForExport(
  sources: string[],
  settings: SourceSettings,
  steps: Steps = EVERY_TIME,
): Promise<Imported> {
  const documents: NamedDocument[] = []
  const problems: Problem[] = []

  const refresh = (document: NamedDocument): Promise<Refreshed> =>
    steps.run(`refresh ${document.file}`, [document], () => refreshDocument(document, settings.host))

  async function open(source: string): Promise<void> {
    const opened = await steps.run(`open ${source}`, [], async () => {
      steps.dependOn([source, ...(await archivesOf(source))])
      return openSource(source, { ...settings, onUnpacked: (files) => steps.takeIn(files) })
    })
    problems.push(...opened.problems)
    if (opened.documents.length === 0) return
    const config = opened.workspace === null ? null : await readWorkspaceConfig(opened.workspace)
    for (const document of opened.documents) {
      const saved = document.file !== null
      if (saved && documents.some(({ file }) => file === document.file)) continue
      const current = saved ? await refresh(document) : { ...document, problems: [] }
      problems.push(...current.problems)
      documents.push({ ...document, content: config ? withSharedSettings(current.content, config) : current.content })
    }
  }

  for (const source of sources) await open(source).catch((error: unknown) => problems.push(toProblem(error, source)))
  return { documents, problems }
}

/** A framefall.json that cannot be read lists none; opening the source reports it. */
async function archivesOf(source: string): Promise<string[]> {
  const workspace = await workspaceOf(source)
  const config = workspace === null ? null : await readWorkspaceConfig(workspace).catch(() => null)
  return config?.archives.map(({ zip }) => zip) ?? []
}
