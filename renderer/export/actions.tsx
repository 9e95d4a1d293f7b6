import { Share } from 'lucide-react'
import { join } from 'pathe'
import { targetsOf } from '#shared/document/exportTarget'
import { CONFIG_NAME } from '#shared/project/workspace/config'
import type { Action } from '../actions/action'
import { call } from '../bridge/call'
import { Tab, worldDocumentOf } from '../documents/Tab'
import { openTab } from '../documents/tabs'
import { showDialog } from '../ui/Dialog'
import { workspaceFolder } from '../workspace/workspace'
import { exportAll } from './exportAll'
import { exportTab } from './exportTab'

const isExportable = (tab: Tab): boolean => ['sprite', 'map', 'world'].includes(tab.content.kind)

export async function showExportPanel(tab: Tab): Promise<void> {
  // It lists the formats, whose code a launch should not wait for.
  const { ExportPanel } = await import('./ExportPanel')
  const world = worldDocumentOf(tab.content)
  const toWorld = world && (() => showExportPanel(openTab(world)))
  showDialog((close) => <ExportPanel key={tab.id} {...{ tab, close, toWorld }} />)
}

/** A room that has no targets of its own goes out with its world. */
async function exportAgain(tab: Tab): Promise<void> {
  if (await exportTab(tab)) return
  const world = worldDocumentOf(tab.content)
  if (!world || targetsOf(world).length === 0) return showExportPanel(tab)
  await exportTab(Tab.of(world) ?? openTab(world))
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
  run: exportAgain,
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
