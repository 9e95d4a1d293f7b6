import { Share } from 'lucide-react'
import { formatsFor } from '#shared/pipeline/export/exportDocuments'
import { targetsOf } from '#shared/pipeline/export/exportJobs'
import type { Action } from '../actions/action'
import type { Tab } from '../documents/Tab'
import { showDialog } from '../ui/Dialog'
import { ExportPanel } from './ExportPanel'
import { exportTab } from './exportTab'

const isExportable = (tab: Tab): boolean => formatsFor(tab.content.kind).length > 0
const showPanel = (tab: Tab): void => showDialog((close) => <ExportPanel tab={tab} close={close} />)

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
