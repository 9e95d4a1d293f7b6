import { Share } from 'lucide-react'
import { join } from 'pathe'
import { CONFIG_NAME } from '#shared/project/workspace/config'
import type { Action } from '../actions/action'
import { call } from '../bridge/call'
import type { Tab } from '../documents/Tab'
import { showDialog } from '../ui/Dialog'
import { workspaceFolder } from '../workspace/workspace'
import { exportAll } from './exportAll'
import { exportTab } from './exportTab'

const isExportable = (tab: Tab): boolean => ['sprite', 'map', 'world'].includes(tab.content.kind)

export async function showExportPanel(tab: Tab): Promise<void> {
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
  run: showExportPanel,
}

export const repeatExport: Action<Tab> = {
  label: 'export.repeat',
  menu: 'file',
  keys: ['Mod+E'],
  enabled: isExportable,
  run: async (tab) => (await exportTab(tab)) || showExportPanel(tab),
}

async function showExportAll(folder: string): Promise<void> {
  const { ExportAllDialog } = await import('./ExportAllDialog')
  const settings = await call('readSettings', { path: join(folder, CONFIG_NAME) })
  showDialog((close) => <ExportAllDialog {...{ folder, settings, close }} />)
}

function onWorkspace(run: (folder: string) => unknown): Pick<Action, 'menu' | 'enabled' | 'run'> {
  return {
    menu: 'file',
    enabled: () => workspaceFolder() !== undefined,
    run() {
      const folder = workspaceFolder()
      return folder && run(folder)
    },
  }
}

export const EXPORT_ALL_ACTIONS: Action[] = [
  { label: 'export.all', separated: true, keys: ['Shift+F7'], ...onWorkspace(showExportAll) },
  {
    label: 'export.allAgain',
    keys: ['F7'],
    ...onWorkspace(async (folder) => (await exportAll(folder)) || showExportAll(folder)),
  },
]
