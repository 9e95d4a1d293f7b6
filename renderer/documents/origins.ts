import { isEqual } from 'es-toolkit'
import { basename } from 'pathe'
import { create } from 'zustand'
import type { Imported } from '#shared/convert/format'
import { t } from '#shared/messages/translate'
import type { OpenDocument } from '#shared/project/openDocument'
import type { Origin, TabRecord } from '#shared/project/recovery/session'
import { runJob } from '../bridge/call'
import { answersFor } from './collisionAnswers'
import { reportNewLayouts } from './newLayouts'
import { Tab } from './Tab'
import { useTabs } from './tabs'

export function recordOf(document: OpenDocument): TabRecord {
  const { id, name, file } = document
  return { id, name, file, origin: file === null ? Tab.of(document)?.origin : undefined }
}

/** Those never saved, so that opening their source again goes to the work already begun. */
export function tabsImportedFrom(origin: Origin): Tab[] {
  return useTabs
    .getState()
    .tabs.filter((tab) => (tab.source.file === null || tab.source.saved === null) && isEqual(tab.origin, origin))
}

/** An image of the import that is under way, once that has taken a while. */
export const useOpeningArt = create<{ file?: string }>(() => ({}))

const SHOWN_AFTER_MS = 300

export async function showingArt(file: string | undefined, importing: Promise<Imported>): Promise<Imported> {
  const timer = setTimeout(() => useOpeningArt.setState({ file }), SHOWN_AFTER_MS)
  try {
    return await importing
  } finally {
    clearTimeout(timer)
    useOpeningArt.setState({ file: undefined })
  }
}

export async function importFrom(origin: Origin): Promise<Imported> {
  const [path = ''] = Object.values(origin).flat()
  const label = t('app.opening', { name: basename(path) })
  if ('file' in origin) {
    const imported = await runJob(label, 'importFile', { ...origin, ...(await answersFor(path)) })
    return { ...imported, problems: reportNewLayouts(imported.problems) }
  }
  return 'folder' in origin ? runJob(label, 'importFrameFolder', origin) : runJob(label, 'importFileList', origin)
}
