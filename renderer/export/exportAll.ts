import { basename } from 'pathe'
import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import type { ExportRun } from '#shared/pipeline/export/results'
import { t } from '#shared/messages/translate'
import { isDirty } from '#shared/project/openDocument'
import { call, runJob } from '../bridge/call'
import { documentStore } from '../documents/Tab'
import { attempt, report } from '../notices/notices'
import { useWorkspace } from '../workspace/workspace'
import { showOutcome } from './outcome'

const TOPIC = 'export all'

/** The workspaces that are exported on every save. It is each person's own choice, so it is not in framefall.json. */
export const useExportOnSave = create<{ folders: string[] }>()(
  persist(() => ({ folders: [] as string[] }), { name: 'exportOnSave' }),
)

export function setExportOnSave(folder: string, isOn: boolean): void {
  useExportOnSave.setState(({ folders }) => {
    const others = folders.filter((other) => other !== folder)
    return { folders: isOn ? [...others, folder] : others }
  })
}

/** Exports every saved document of the workspace, with its unsaved work. Resolves to whether any had a target. */
export async function exportAll(folder: string, replace = false): Promise<boolean> {
  const unsaved = documentStore.documents.flatMap((document) => {
    const { name, file } = document
    return file !== null && isDirty(document) ? { name, file, content: document.content } : []
  })
  const run = await runJob(t('app.exporting', { name: basename(folder) }), 'exportAll', { folder, unsaved, replace })
  show(run, folder)
  return run.summary !== null
}

/** Keeps the open workspace exported, for as long as its user wants that. */
export function followSaves(): void {
  let watched: string | undefined
  let watching: Promise<unknown> = Promise.resolve()

  function follow(): void {
    const wanted = useExportOnSave.getState().folders.find((folder) => folder === useWorkspace.getState().folder)
    if (wanted === watched) return
    watched = wanted
    // Also ends a watch that the page left behind when it crashed.
    const stopped = Promise.all([watching, call('stopWatchedExport', undefined)])
    // It never rejects, or one failure would stop every later watch from starting.
    watching = attempt(() => stopped.then(() => (wanted === undefined ? undefined : watch(wanted))), TOPIC)
  }

  async function watch(folder: string): Promise<void> {
    const label = t('app.exporting', { name: basename(folder) })
    const isWanted = (): boolean => watched === folder
    for (
      let isFirst = true;
      isWanted() && (isFirst || (await call('awaitOutdatedExport', undefined)));
      isFirst = false
    ) {
      await attempt(async () => {
        const run = await runJob(label, 'exportWatched', { folder })
        if (isWanted()) show(run, folder, { isQuiet: !isFirst })
      }, TOPIC)
    }
  }

  useWorkspace.subscribe(({ folder, movedFrom }, before) => {
    if (folder !== before.folder) report([], TOPIC)
    if (folder !== null && movedFrom === watched && watched !== undefined) {
      useExportOnSave.setState(({ folders }) => ({
        folders: folders.map((each) => (each === movedFrom ? folder : each)),
      }))
    }
    follow()
  })
  useExportOnSave.subscribe(follow)
}

function show({ summary, problems }: ExportRun, folder: string, options?: { isQuiet: boolean }): void {
  // The window has its own warning of what has moved, with a button.
  const run = { summary, problems: problems.filter(({ key }) => key !== 'move.found') }
  showOutcome(run, TOPIC, () => exportAll(folder, true), options)
}
