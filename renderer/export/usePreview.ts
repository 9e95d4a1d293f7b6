import { useEffect, useState } from 'react'
import { useStore } from 'zustand'
import { Cancelled, toProblem, type Problem } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import type { ExportPreview } from '#shared/pipeline/export/results'
import { call, runJob } from '../bridge/call'
import { useContent, type Tab } from '../documents/Tab'
import { readWorkspaceSettings, workspaceSettings } from '../documents/workspaceSettings'
import type { Draft } from './drafts'
import { requestFor } from './exportTab'
import { isInviting, joining } from './sharing'

/** Lets a held arrow key settle. */
const SETTLE_MS = 60

interface Outcome {
  preview?: ExportPreview
  problems: Problem[]
}

/** What exporting a draft would do. The last answer stays until the next is ready, and an outdated job is cancelled. */
export function usePreview(tab: Tab, draft: Draft | undefined): Outcome & { isBusy: boolean } {
  const content = useContent(tab)
  // As text, since each preview reads the settings anew.
  const settings = useStore(workspaceSettings(tab), (config) => JSON.stringify(config))
  const [shown, setShown] = useState<Outcome & { draft?: Draft }>({ problems: [] })

  useEffect(() => {
    if (!draft) return undefined
    const outdated = new AbortController()
    const timer = setTimeout(async () => {
      const outcome = await outcomeOf(tab, draft, outdated.signal)
      if (outdated.signal.aborted) release(outcome.preview)
      else setShown({ ...outcome, draft })
    }, SETTLE_MS)
    return () => {
      clearTimeout(timer)
      outdated.abort()
    }
  }, [tab, draft, content, settings])
  useEffect(() => () => release(shown.preview), [shown.preview])

  return draft ? { ...shown, isBusy: shown.draft !== draft } : { problems: [], isBusy: false }
}

async function outcomeOf(tab: Tab, draft: Draft, signal: AbortSignal): Promise<Outcome> {
  const { target } = draft
  const { folder } = target
  const request = requestFor(tab)
  const others = request.others.map((document) => {
    const isInvited = folder !== undefined && document.content.kind === 'sprite' && isInviting(tab, draft)
    return isInvited ? { ...document, content: joining(document.content, { ...target, folder }) } : document
  })
  try {
    await readWorkspaceSettings(tab)
    const preview = await runJob(t('export.packing'), 'previewExport', { ...request, target, others }, signal)
    return { preview, problems: preview.problems }
  } catch (error) {
    return { problems: error instanceof Cancelled ? [] : [toProblem(error, '')] }
  }
}

function release(preview: ExportPreview | undefined): void {
  if (preview) void call('releasePreview', { id: preview.id })
}
