import pLimit from 'p-limit'
import { join } from 'pathe'
import { isSame } from '#shared/document/merge'
import type { Content } from '#shared/project/documents'
import {
  changedSettings,
  CONFIG_NAME,
  isConfigFile,
  reverseOf,
  type SettingsChange,
  type WorkspaceConfig,
} from '#shared/project/workspace/config'
import { call, onMainEvent } from '../bridge/call'
import { attempt, report } from '../notices/notices'
import { workspaceFolder } from '../workspace/workspace'
import { defineView, documentStore, type Edit, type Tab } from './Tab'
import { useTabs } from './tabs'

/** The `framefall.json` that applies to a tab: the nearest above its file, as on the command line. */
export const workspaceSettings = defineView<Content, WorkspaceConfig>(() => ({ archives: [] }))

/** So that changes reach the file in order, and a reading comes after those before it. */
const settingsLock = pLimit(1)
let unsavedChanges = 0

export async function readWorkspaceSettings(tab: Tab): Promise<WorkspaceConfig> {
  const path = tab.document.file ?? workspaceFolder()
  const settings = path === undefined ? { archives: [] } : await settingsLock(() => call('readSettings', { path }))
  if (unsavedChanges === 0) workspaceSettings(tab).setState(settings, true)
  return settings
}

/** One undo step of the tab, with an `edit` to its document if there is one. It is saved at once, and needs an open workspace. */
export function changeWorkspaceSettings<Of extends Content>(
  tab: Tab<Of>,
  change: SettingsChange,
  edit?: Edit<Of>,
): void {
  const [folder, before] = [workspaceFolder(), workspaceSettings(tab).getState()]
  const isChange = !isSame(changedSettings(before, change), before)
  if (folder === undefined || !(isChange || edit)) return
  const applying = (each: SettingsChange) => () => void attempt(() => apply(tab as Tab, folder, each))
  const outside = { undo: applying(reverseOf(before, change)), redo: applying(change) }
  outside.redo()
  const edits = edit ? [{ document: tab.source, edited: edit(tab.source.content as Of) }] : []
  documentStore.editTogether(tab.source, edits, [], { outside })
}

/** The tab shows it at once. Then every tab is given what the file holds, which after a failure is what it held. */
async function apply(tab: Tab, folder: string, change: SettingsChange): Promise<void> {
  workspaceSettings(tab).setState((settings) => changedSettings(settings, change), true)
  const path = tab.document.file ?? join(folder, CONFIG_NAME)
  unsavedChanges++
  try {
    await settingsLock(() => call('changeSettings', { path, folder, change }))
  } finally {
    if (--unsavedChanges === 0) await Promise.all(useTabs.getState().tabs.map(readWorkspaceSettings))
  }
}

export function followWorkspaceSettings(): void {
  function reread(): void {
    const { active } = useTabs.getState()
    if (!active) return
    void attempt(() => readWorkspaceSettings(active).then(() => report([], CONFIG_NAME)), CONFIG_NAME)
  }
  useTabs.subscribe(reread)
  onMainEvent('filesChanged', ({ paths }) => {
    if (paths.some((path) => isConfigFile(path) || path === workspaceFolder())) reread()
  })
}
