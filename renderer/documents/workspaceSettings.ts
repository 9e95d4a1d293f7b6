import type { Content } from '#shared/project/documents'
import { CONFIG_NAME, isConfigFile, type WorkspaceConfig } from '#shared/project/workspace/config'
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
