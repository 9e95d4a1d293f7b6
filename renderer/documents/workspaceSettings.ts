import { join } from 'pathe'
import type { Content } from '#shared/project/documents'
import { CONFIG_NAME, isConfigFile, type SettingsChange, type WorkspaceConfig } from '#shared/project/workspace/config'
import { call, onMainEvent } from '../bridge/call'
import { attempt, report } from '../notices/notices'
import { workspaceFolder } from '../workspace/workspace'
import { defineView, type Tab } from './Tab'
import { useTabs } from './tabs'

/** The `framefall.json` that applies to a tab: the nearest above its file, as on the command line. */
export const workspaceSettings = defineView<Content, WorkspaceConfig>(() => ({ archives: [] }))

export async function readWorkspaceSettings(tab: Tab): Promise<WorkspaceConfig> {
  const path = tab.document.file ?? workspaceFolder()
  const settings = path === undefined ? { archives: [] } : await call('readSettings', { path })
  workspaceSettings(tab).setState(settings, true)
  return settings
}

/** Saves it at once. It needs an open workspace. */
export async function changeWorkspaceSettings<Of extends Content>(tab: Tab<Of>, change: SettingsChange): Promise<void> {
  const folder = workspaceFolder()
  if (folder === undefined) return
  await call('changeSettings', { path: tab.document.file ?? join(folder, CONFIG_NAME), folder, change })
  await readWorkspaceSettings(tab as Tab)
}

export function followWorkspaceSettings(): void {
  function reread(): void {
    const { active } = useTabs.getState()
    if (!active) return
    void attempt(() => readWorkspaceSettings(active).then(() => report([], CONFIG_NAME)), CONFIG_NAME)
  }
  useTabs.subscribe(reread)
  onMainEvent('filesChanged', ({ paths }) => {
    if (paths.some(isConfigFile)) reread()
  })
}
