import { Share } from 'lucide-react'
import { targetsOf } from '#shared/document/exportTarget'
import type { Action } from '../actions/action'
import type { Tab } from '../documents/Tab'
import { showDialog } from '../ui/Dialog'
import { exportTab } from './exportTab'

const isExportable = (tab: Tab): boolean => tab.content.kind !== 'tileset'

async function showPanel(tab: Tab): Promise<void> {
  // It lists the formats, whose code a launch should not wait for.
  const { ExportPanel } = await import('./ExportPanel')
  showDialog((close) => <ExportPanel tab={tab} close={close} />)
}

export const openExportPanel: Action<Tab> = {
  label: 'app.exportMenu',
  icon: Share,
  menu: 'file',
  separated: true,
  keys: ['Mod+Shift+E'],
  enabled: isExportable,
  run: showPanel,
}

export const repeatExport: Action<Tab> = {
  label: 'export.repeat',
  menu: 'file',
  keys: ['Mod+E'],
  enabled: isExportable,
  run: (tab) => (targetsOf(tab).length > 0 ? exportTab(tab) : showPanel(tab)),
}
