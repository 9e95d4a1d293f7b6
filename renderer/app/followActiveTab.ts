import { basename } from 'pathe'
import { useTabs } from '../documents/tabs'
import { showStatus } from '../notices/notices'
import { useWorkspace, workspaceFolder } from '../workspace/workspace'

/** The window's title names what is in front, and the status bar forgets what it said of the tab before. */
export function followActiveTab(): void {
  let stopHearingTab: (() => void) | undefined
  useWorkspace.subscribe(showTitle)
  useTabs.subscribe(({ active }, before) => {
    if (active === before.active) return
    if (before.active) showStatus('')
    stopHearingTab?.()
    stopHearingTab = active?.store.subscribe((now, earlier) => now.name !== earlier.name && showTitle())
    showTitle()
  })
}

function showTitle(): void {
  const parts = [useTabs.getState().active?.document.name, basename(workspaceFolder() ?? ''), 'Framefall']
  document.title = [...new Set(parts.filter(Boolean))].join(' – ')
}
